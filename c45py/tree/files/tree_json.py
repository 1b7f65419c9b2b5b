"""A tree with its schema, as versioned JSON. docs/api.md describes the format."""

from __future__ import annotations

import math
import os
from typing import Any

import numpy as np

from c45py.data.cells import float32
from c45py.data.files.json_file import decode_document, encode_document
from c45py.data.files.schema_json import LATEST_VERSION, schema_from_json, schema_to_json, schema_version
from c45py.data.schema import Schema
from c45py.data.value_text import shortest
from c45py.engine.layout import CONTINUOUS, LEAF, NO_BRANCH, NODE, SUBSET, Arrays
from c45py.errors import InputError
from c45py.tree.counts import true_nodes
from c45py.tree.records import TESTS, node_record
from c45py.tree.tree import Tree

_FORMAT = "c45py tree"
_COUNTS = ("cases", "errors", "class_weights")
_KINDS = {name: kind for kind, name in TESTS.items()}


def encode_json(tree: Tree) -> bytes:
    nodes = [node_record(tree, index) for index in range(len(tree))]
    if tree.schema.costs:
        _put_true_counts_first(nodes, true_nodes(tree))
    fields = {"schema": schema_to_json(tree.schema), "nodes": nodes}
    return encode_document(_FORMAT, schema_version(tree.schema), fields)


def _put_true_counts_first(records: list[dict[str, Any]], true: Arrays) -> None:
    """The weighted counts, which decide, move to "weighted". The true ones are there for readers."""
    for record, node, counts in zip(records, true.nodes, true.class_weights.tolist(), strict=True):
        record["weighted"] = {key: record[key] for key in _COUNTS}
        record["cases"] = shortest(float(node["items"]))
        record["errors"] = shortest(float(node["errors"]))
        record["class_weights"] = [shortest(count) for count in counts]


def decode_json(content: bytes, path: str | os.PathLike[str]) -> Tree:
    """The tree that `encode_json` wrote. Anything else raises an `InputError` that names `path`."""
    document = decode_document(content, _FORMAT, LATEST_VERSION, path)
    schema = schema_from_json(document.get("schema"), path)
    try:
        return Tree(schema, _arrays(document.get("nodes"), schema))
    except InputError as error:
        raise InputError(error.cause, error.remedy, path) from None


def _arrays(records: object, schema: Schema) -> Arrays:
    if not isinstance(records, list) or not records:
        raise InputError("the tree has no list of nodes", "Save it again.")
    nodes, weights = [], []
    subsets: list[int] = []
    for index, record in enumerate(records):
        try:
            if not isinstance(record, dict):
                raise ValueError("it is not a JSON object")
            if schema.costs:
                record = _with_weighted_counts(record)
            nodes.append(_node(record, schema, len(records), subsets))
            weights.append([_weight(w) for w in _list(record, "class_weights", len(schema.classes))])
        except ValueError as fault:
            raise InputError(f"node {index} is damaged: {fault}", "Save the tree again.") from None
    return Arrays(np.array(nodes, NODE), np.array(weights, np.float32), np.array(subsets, np.int16))


def _with_weighted_counts(record: dict[str, Any]) -> dict[str, Any]:
    weighted = record.get("weighted")
    if not isinstance(weighted, dict):
        raise ValueError('the tree has costs, and the node has no "weighted" counts')
    return {**record, **{key: weighted.get(key) for key in _COUNTS}}


def _node(record: dict[str, Any], schema: Schema, n_nodes: int, subsets: list[int]) -> tuple[float, ...]:
    """The fields of a `NODE`. A subset test's map joins `subsets`."""
    label = _position(record.get("class"), "class", len(schema.classes))
    counts = (_weight(record.get("cases")), _number(record.get("errors")))
    if "test" not in record:
        return (LEAF, label, 0, 0, 0, 0, *counts, 0, 0, 0)
    if not isinstance(record["test"], str) or record["test"] not in _KINDS:
        raise ValueError("its test is not " + ", ".join(_KINDS))
    kind = _KINDS[record["test"]]
    attribute = _position(record.get("attribute"), "attribute", len(schema.attributes))
    first, count = _branches(record.get("branches"), n_nodes)
    bounds = [
        _number(record.get(key)) if kind == CONTINUOUS else 0 for key in ("threshold", "lower", "upper")
    ]
    if not bounds[1] <= bounds[0] <= bounds[2]:
        raise ValueError("its threshold is outside its bounds")
    start = len(subsets) if kind == SUBSET else 0
    if kind == SUBSET:
        groups = _list(record, "groups", len(schema.attributes[attribute].values))
        subsets += [_position(group, "group", min(count, len(groups)), NO_BRANCH) for group in groups]
    return (kind, label, attribute, first, count, start, *counts, *bounds)


def _branches(branches: object, n_nodes: int) -> tuple[int, int]:
    if not isinstance(branches, list) or not branches:
        raise ValueError("it has no branches")
    positions = [_position(branch, "branch", n_nodes) for branch in branches]
    if positions != list(range(positions[0], positions[0] + len(positions))):
        raise ValueError("its branches are not consecutive nodes")
    return positions[0], len(positions)


def _list(record: dict[str, Any], key: str, length: int) -> list[object]:
    items = record.get(key)
    if not isinstance(items, list) or len(items) != length:
        raise ValueError(f'"{key}" is not a list of {length}')
    return items


def _position(value: object, what: str, end: int, start: int = 0) -> int:
    if type(value) is not int or not start <= value < end:
        raise ValueError(f"its {what} is missing or out of range")
    return value


def _number(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not math.isfinite(float32(value)):
        raise ValueError("a number is missing or too large")
    return float32(value)


def _weight(value: object) -> float:
    if (weight := _number(value)) < 0:
        raise ValueError("a weight is negative")
    return weight
