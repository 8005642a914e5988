"""Parses a request in the Hugging Face table-question-answering shape."""

import json
from http import HTTPStatus
from typing import Any

import pandas as pd

Json = dict[str, Any]


class RequestError(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def parse_request(body: bytes) -> tuple[Any, str, bool]:
    try:
        request = json.loads(body)
        inputs = request["inputs"]
        table, question = inputs["table"], inputs.get("question", inputs.get("query"))
        texts = [question, *(cell for cells in table.values() for cell in cells)]
        frame = pd.DataFrame(table)
        if not frame.empty and question and all(isinstance(text, str) for text in texts):
            return frame, question, request.get("parameters", {}).get("truncation") is True
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    shape = '{"inputs": {"question": "...", "table": {"column": ["text", ...]}}}'
    raise RequestError(HTTPStatus.BAD_REQUEST, f"Send {shape}, with columns of one length.")
