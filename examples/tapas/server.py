"""A table-QA model over HTTP, in the Hugging Face table-question-answering shape, with a confidence."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

import extractive_model
import tapas_model
from protocol import Json, RequestError, parse_request

MAX_BODY_BYTES = 1_000_000
TAPAS_MODEL = "google/tapas-base-finetuned-wtq"
EXTRACTIVE_MODEL = "distilbert/distilbert-base-cased-distilled-squad"


def run_server(answer_question: Callable[[Any, str, bool], Json], host: str, port: int) -> None:
    class Handler(BaseHTTPRequestHandler):
        timeout = 30

        def do_POST(self) -> None:
            try:
                length = self.headers.get("Content-Length", "")
                if not length.isdecimal() or int(length) > MAX_BODY_BYTES:
                    raise RequestError(
                        HTTPStatus.BAD_REQUEST, f"Send a Content-Length up to {MAX_BODY_BYTES}."
                    )
                status, reply = (
                    HTTPStatus.OK,
                    answer_question(*parse_request(self.rfile.read(int(length)))),
                )
            except RequestError as error:
                status, reply = error.status, {"error": str(error)}
            body = json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer((host, port), Handler) as server:
        print(f"Listening on http://{host}:{server.server_port}", flush=True)
        server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help=f"a name or a directory (default: {TAPAS_MODEL})")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--extractive", action="store_true", help=f"a span model (default: {EXTRACTIVE_MODEL})")
    mode.add_argument("--untrained", action="store_true", help="TAPAS with random weights, for tests")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8765, help="0 takes a free one")
    options = parser.parse_args()
    name = options.model or (EXTRACTIVE_MODEL if options.extractive else TAPAS_MODEL)
    try:
        if options.extractive:
            answer_question = partial(extractive_model.answer_question, extractive_model.load_model(name))
        else:
            tapas = tapas_model.load_model(None if options.untrained else name)
            answer_question = partial(tapas_model.answer_question, tapas)
    except OSError as error:
        parser.exit(1, f"Cannot load {name}. Give --model a directory that holds it.\n{error}\n")
    run_server(answer_question, options.host, options.port)


if __name__ == "__main__":
    main()
