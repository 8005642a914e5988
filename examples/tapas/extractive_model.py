"""A stand-in for TAPAS: an extractive QA model that selects one cell and never aggregates.

TAPAS encodes a cell's column in an embedding. This model has none, so each row becomes a sentence that
repeats the column names. The input limit counts each name once, as TAPAS does, and the sentences are read
in as many passes as they need.
"""

from http import HTTPStatus
from itertools import accumulate
from typing import Any, NamedTuple

import torch
from protocol import Json, RequestError
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

MAX_TOKENS = 512
# [CLS] and [SEP] in the limit; a pass has a second [SEP].
SPECIAL_TOKEN_COUNT = 2
EMPTY_TEXTS = {"", "n/a"}

Coordinate = tuple[int, int]


class Reader(NamedTuple):
    model: Any
    tokenizer: Any


class Token(NamedTuple):
    id: int
    # None in a column name or a separator.
    coordinate: Coordinate | None = None


def load_model(name: str) -> Reader:
    return Reader(AutoModelForQuestionAnswering.from_pretrained(name), AutoTokenizer.from_pretrained(name))


def encode_text(reader: Reader, text: str, coordinate: Coordinate | None = None) -> list[Token]:
    ids = reader.tokenizer.encode(text, add_special_tokens=False, verbose=False)
    return [Token(token_id, coordinate) for token_id in ids]


def encode_row(reader: Reader, table: Any, row: int) -> list[Token]:
    """Encodes "Region is East, Sales is 12." without the empty cells."""
    tokens: list[Token] = []
    for column, (name, text) in enumerate(table.iloc[row].items()):
        if text.strip().lower() not in EMPTY_TEXTS:
            tokens += encode_text(reader, f"{', ' if tokens else ''}{name} is")
            tokens += encode_text(reader, text, (row, column))
    return tokens and tokens + encode_text(reader, ".")


def pack_rows(rows: list[list[Token]], capacity: int) -> list[list[Token]]:
    """Packs `rows` into contexts of at most `capacity` tokens. Only a longer row is split."""
    contexts: list[list[Token]] = []
    for row in rows:
        for start in range(0, len(row), capacity):
            part = row[start : start + capacity]
            if not contexts or len(contexts[-1]) + len(part) > capacity:
                contexts.append([])
            contexts[-1] += part
    return contexts


def score_cells(reader: Reader, question: list[Token], context: list[Token]) -> dict[Coordinate, float]:
    """Returns, for each cell in `context`, the highest start logit plus end logit of a span inside it."""
    start, separator = Token(reader.tokenizer.cls_token_id), Token(reader.tokenizer.sep_token_id)
    tokens = [start, *question, separator, *context, separator]
    with torch.inference_mode():
        outputs = reader.model(input_ids=torch.tensor([[token.id for token in tokens]]))
    start_scores: dict[Coordinate, float] = {}
    scores: dict[Coordinate, float] = {}
    logits = zip(tokens, outputs.start_logits[0].tolist(), outputs.end_logits[0].tolist(), strict=True)
    for (_, coordinate), start_logit, end_logit in logits:
        if coordinate is not None:
            start_scores[coordinate] = max(start_scores.get(coordinate, -torch.inf), start_logit)
            scores[coordinate] = max(scores.get(coordinate, -torch.inf), start_scores[coordinate] + end_logit)
    return scores


def answer_question(reader: Reader, table: Any, question: str, truncate: bool) -> Json:
    """Rejects an oversized `table` unless `truncate` is set, which drops its last rows."""
    question_tokens = encode_text(reader, question)
    # The running token count after the header and after each row.
    token_counts = list(
        accumulate(
            (len(encode_text(reader, " ".join(texts))) for texts in [table.columns, *table.values]),
            initial=len(question_tokens) + SPECIAL_TOKEN_COUNT,
        )
    )[1:]
    row_count = sum(count <= MAX_TOKENS for count in token_counts[1:])
    capacity = MAX_TOKENS - len(question_tokens) - SPECIAL_TOKEN_COUNT - 1
    if row_count == 0 or capacity < 1 or (row_count < len(table) and not truncate):
        raise RequestError(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            f"This is {token_counts[-1]} tokens, and the model reads {MAX_TOKENS}. "
            "Lower maxTokens, or set parameters.truncation.",
        )

    scores: dict[Coordinate, float] = {}
    for context in pack_rows([encode_row(reader, table, row) for row in range(row_count)], capacity):
        for coordinate, score in score_cells(reader, question_tokens, context).items():
            scores[coordinate] = max(scores.get(coordinate, score), score)
    coordinates = sorted(scores, key=scores.__getitem__)[-1:]
    cells = [table.iat[coordinate] for coordinate in coordinates]
    return {
        "answer": "".join(cells),
        "coordinates": coordinates,
        "cells": cells,
        "aggregator": "NONE",
        "confidence": max(torch.tensor(list(scores.values())).softmax(0).tolist(), default=0.0),
        "tokens": token_counts[row_count],
    }
