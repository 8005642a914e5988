"""Serves a cross-encoder on loopback, and prints its address once it is ready.

POST {"query": "...", "documents": ["..."]} returns {"results": [{"index": 0, "relevance_score": 1.5}]}.
"""

import argparse
import json
from http.server import BaseHTTPRequestHandler, HTTPServer

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

MAX_TOKENS = 320


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="cross-encoder/ms-marco-MiniLM-L6-v2")
    parser.add_argument("--port", type=int, default=8081, help="0 takes any free port")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--dtype", choices=["float32", "bfloat16"], default="float32")
    options = parser.parse_args()

    torch.set_num_threads(options.threads)
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    model = AutoModelForSequenceClassification.from_pretrained(options.model, dtype=options.dtype)

    # One pair at a time, since on a CPU padding costs more than a batch saves.
    def score_pair(query: str, document: str) -> float:
        pair = tokenizer([query], [document], truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
        with torch.inference_mode():
            return float(model(**pair).logits[0, 0])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            try:
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                query, documents = request["query"], request["documents"]
                if not all(isinstance(text, str) for text in [query] + documents):
                    raise TypeError
            except (KeyError, TypeError, ValueError):
                self.send_json(
                    400, {"error": 'Send JSON with "query", a string, and "documents", a list of strings.'}
                )
                return
            scores = [score_pair(query, document) for document in documents]
            self.send_json(
                200, {"results": [{"index": i, "relevance_score": s} for i, s in enumerate(scores)]}
            )

        def send_json(self, status: int, body: object) -> None:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
            """Suppresses the access log, so that only errors are printed."""

    with HTTPServer(("127.0.0.1", options.port), Handler) as server:
        print(f"http://127.0.0.1:{server.server_port}/rerank", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
