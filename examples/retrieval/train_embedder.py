"""Fine-tunes a sentence embedder on question-table triples, and saves it for `loadEmbedder`.

Each line of TRIPLES is {"question": "...", "positive": PASSAGE, "negatives": [PASSAGE, ...]}, and a
PASSAGE is {"id": "the table's id", "text": "..."}.
"""

import argparse
import json
import math
import random
import sys
from collections import defaultdict
from itertools import batched
from pathlib import Path
from typing import Any, NamedTuple

import torch
from sentence_transformers import SentenceTransformer, util
from transformers import get_linear_schedule_with_warmup

SIMILARITY_SCALE = 20
WARMUP_RATIO = 0.1
# The limit of Transformers.js for the base model, so that both models read the same text.
MAX_INFERENCE_TOKENS = 512


class Passage(NamedTuple):
    table_id: str
    text: str


class Triple(NamedTuple):
    question: str
    positive: Passage
    negatives: list[Passage]


def parse_triple(line: str) -> Triple:
    record = json.loads(line)
    positive, *negatives = (
        Passage(passage["id"], passage["text"]) for passage in [record["positive"], *record["negatives"]]
    )
    texts = [record["question"], *positive, *(text for passage in negatives for text in passage)]
    if not all(isinstance(text, str) for text in texts):
        raise TypeError("question, id and text must be strings")
    return Triple(record["question"], positive, negatives)


def read_triples(path: Path) -> list[Triple]:
    triples = []
    with path.open(encoding="utf-8") as lines:
        for line_number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    triples.append(parse_triple(line))
            except (KeyError, TypeError, ValueError) as error:
                raise ValueError(f"Line {line_number} of {path} is not a triple: {error!r}.") from error
    if len({triple.positive.table_id for triple in triples}) < 2:
        raise ValueError(f"{path} must contain questions about at least 2 tables.")
    return triples


def embed_texts(model: Any, texts: list[str]) -> Any:
    return model(util.batch_to_device(model.preprocess(texts), model.device))["sentence_embedding"]


def compute_loss(model: Any, groups: tuple[list[Triple], ...]) -> Any:
    """Contrastive loss over the batch's positives and one mined negative for each of `groups`.

    The questions of a group share a positive, which is encoded once. MultipleNegativesRankingLoss would
    encode it once per question, and would treat another passage of the same table as a negative.
    """
    triples = [triple for group in groups for triple in group]
    candidates = [[passage for triple in group for passage in triple.negatives] for group in groups]
    negatives = [random.choice(passages) for passages in candidates if passages]
    passages = list(dict.fromkeys([triple.positive for triple in triples] + negatives))
    scores = SIMILARITY_SCALE * util.cos_sim(
        embed_texts(model, [triple.question for triple in triples]),
        embed_texts(model, [passage.text for passage in passages]),
    )
    is_false_negative = [
        [passage != positive and passage.table_id == positive.table_id for passage in passages]
        for _, positive, _ in triples
    ]
    scores = scores.masked_fill(torch.tensor(is_false_negative, device=scores.device), -math.inf)
    targets = torch.tensor([passages.index(triple.positive) for triple in triples], device=scores.device)
    return torch.nn.functional.cross_entropy(scores, targets)


def train_model(model: Any, triples: list[Triple], options: argparse.Namespace) -> None:
    triples_by_positive: dict[Passage, list[Triple]] = defaultdict(list)
    for triple in triples:
        triples_by_positive[triple.positive].append(triple)
    groups = list(triples_by_positive.values())
    step_count = options.epochs * math.ceil(len(groups) / options.batch_size)

    model.max_seq_length = options.max_tokens
    # A few thousand questions cover too little of the vocabulary to train its vectors.
    model[0].auto_model.get_input_embeddings().requires_grad_(False)
    optimizer = torch.optim.AdamW(model.parameters(), lr=options.learning_rate)
    scheduler = get_linear_schedule_with_warmup(optimizer, int(step_count * WARMUP_RATIO), step_count)
    model.train()
    for _ in range(options.epochs):
        random.shuffle(groups)
        for batch in batched(groups, options.batch_size, strict=False):
            loss = compute_loss(model, batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            scheduler.step()
            optimizer.zero_grad()
            print(f"Step {scheduler.last_epoch} of {step_count}: loss {loss.item():.3f}", file=sys.stderr)


def save_model(model: Any, output_directory: Path) -> None:
    """Writes the sentence-transformers files, and onnx/model.onnx for Transformers.js."""
    model.max_seq_length = MAX_INFERENCE_TOKENS
    model.eval().cpu().save(str(output_directory), create_model_card=False)
    inputs = dict(model.tokenizer(["An example.", "A longer example."], padding=True, return_tensors="pt"))
    (output_directory / "onnx").mkdir(exist_ok=True)
    torch.onnx.export(
        model[0].auto_model,
        f=output_directory / "onnx/model.onnx",
        kwargs=inputs,
        output_names=["last_hidden_state"],
        dynamic_shapes={name: {0: "batch", 1: "sequence"} for name in inputs},
        external_data=False,
        verbose=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("triples", type=Path, metavar="TRIPLES")
    parser.add_argument("output_directory", type=Path, metavar="OUTPUT_DIRECTORY")
    parser.add_argument("--model", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--batch-size", type=int, default=24, help="distinct positives per step")
    parser.add_argument("--learning-rate", type=float, default=1e-4)
    parser.add_argument("--max-tokens", type=int, default=128, help="tokens of a passage during training")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in ["epochs", "batch_size", "learning_rate", "max_tokens"]:
        if not getattr(options, name) > 0:
            parser.error(f"--{name.replace('_', '-')} must be positive, not {getattr(options, name)}.")
    try:
        triples = read_triples(options.triples)
        options.output_directory.mkdir(parents=True, exist_ok=True)
        if any(options.output_directory.iterdir()):
            raise ValueError(f"OUTPUT_DIRECTORY ({options.output_directory}) must be empty or new.")
    except (OSError, ValueError) as error:
        parser.error(str(error))

    random.seed(options.seed)
    torch.manual_seed(options.seed)
    model = SentenceTransformer(options.model)
    train_model(model, triples, options)
    save_model(model, options.output_directory)


if __name__ == "__main__":
    main()
