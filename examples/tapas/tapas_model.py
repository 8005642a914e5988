"""Answers with TAPAS, and adds a confidence to the pipeline's result."""

import tempfile
from collections import defaultdict
from http import HTTPStatus
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from protocol import Json, RequestError
from transformers import TapasConfig, TapasForQuestionAnswering, TapasTokenizer, pipeline


def load_model(name: str | None) -> Any:
    """Loads the pipeline of the model `name`, or of random weights if `name` is None."""
    model, tokenizer = load_untrained() if name is None else (name, name)
    return pipeline("table-question-answering", model=model, tokenizer=tokenizer)


def load_untrained() -> tuple[Any, Any]:
    """Random weights behind the real tokenizer, to check shapes and limits where TAPAS is unavailable."""
    vocabulary = Path(hf_hub_download("google-bert/bert-base-uncased", "vocab.txt")).read_text("utf-8")
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "vocab.txt")
        path.write_text(vocabulary.replace("[unused0]", "[EMPTY]"), "utf-8")
        tokenizer = TapasTokenizer(str(path))
    torch.manual_seed(0)
    config = TapasConfig(
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
        num_aggregation_labels=4,
        aggregation_labels={0: "NONE", 1: "SUM", 2: "AVERAGE", 3: "COUNT"},
        no_aggregation_label_index=0,
    )
    return TapasForQuestionAnswering(config).eval(), tokenizer


def answer_question(tapas: Any, table: Any, question: str, truncate: bool) -> Json:
    """Rejects an oversized `table` unless `truncate` is set; the pipeline would truncate it silently."""
    config, limit = tapas.model.config, tapas.tokenizer.model_max_length
    # Index 0 is the question's and the header's, and the model clamps larger indexes to the last.
    rows, columns = config.max_num_rows - 1, config.max_num_columns - 1
    try:
        inputs = tapas.preprocess({"table": table, "query": question}, truncation=truncate)
    except ValueError as error:
        raise RequestError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"{error}. Send a smaller table.") from error
    tokens = inputs["input_ids"].shape[1]
    if tokens > limit or (not truncate and (table.shape[0] > rows or table.shape[1] > columns)):
        raise RequestError(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            f"This is {tokens} tokens, {table.shape[0]} rows and {table.shape[1]} columns, and the model "
            f"reads {limit}, {rows} and {columns}. Lower maxTokens, or set parameters.truncation.",
        )
    outputs = tapas.forward(inputs)
    result: Json = tapas.postprocess(outputs)
    return {**result, "confidence": compute_confidence(result, outputs, config), "tokens": tokens}


def compute_confidence(result: Json, outputs: Json, config: Any) -> float:
    """The least certain choice for or against a cell, times the probability of the aggregator."""
    if not result["coordinates"]:
        return 0.0
    probabilities_by_cell: dict[tuple[int, int], list[float]] = defaultdict(list)
    types = outputs["model_inputs"]["token_type_ids"][0].tolist()
    probabilities = outputs["outputs"].logits[0].sigmoid().tolist()
    for (_, column, row, *_), probability in zip(types, probabilities, strict=True):
        if row > 0 and column > 0:
            probabilities_by_cell[row, column].append(probability)
    cell_confidence = min(max(mean, 1 - mean) for mean in map(fmean, probabilities_by_cell.values()))
    if "aggregator" not in result:
        return cell_confidence

    # One cell is its own sum and its own average.
    equivalent_aggregators = {result["aggregator"]}
    if len(result["coordinates"]) == 1 and "COUNT" not in equivalent_aggregators:
        equivalent_aggregators = {"NONE", "SUM", "AVERAGE"}
    aggregator_probabilities: list[float] = outputs["outputs"].logits_aggregation[0].softmax(0).tolist()
    aggregator_confidence = sum(
        probability
        for index, probability in enumerate(aggregator_probabilities)
        if config.aggregation_labels[index] in equivalent_aggregators
    )
    return cell_confidence * min(aggregator_confidence, 1.0)
