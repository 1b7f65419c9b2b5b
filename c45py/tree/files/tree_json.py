"""A tree with its schema, as versioned JSON. docs/api.md describes the format."""

from __future__ import annotations

import math
import os
from typing import Any

import numpy as np

from c45py.data.cells import float32
from c45py.data.files.json_fields import field, list_field, position_field, require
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
            if schema.costs:
                record = _with_weighted_counts(record)
            nodes.append(_node(record, schema, len(records), subsets))
            by_class = list_field(record, "class_weights", int, float, length=len(schema.classes))
            weights.append([_weight(weight) for weight in by_class])
        except ValueError as fault:
            raise InputError(f"node {index} is damaged: {fault}", "Save the tree again.") from None
    return Arrays(np.array(nodes, NODE), np.array(weights, np.float32), np.array(subsets, np.int16))


def _with_weighted_counts(record: dict[str, Any]) -> dict[str, Any]:
    weighted = field(record, "weighted", dict)
    return {**record, **{key: weighted.get(key) for key in _COUNTS}}


def _node(record: dict[str, Any], schema: Schema, n_nodes: int, subsets: list[int]) -> tuple[float, ...]:
    """The fields of a `NODE`. A subset test's map joins `subsets`."""
    label = position_field(record, "class", len(schema.classes))
    counts = (_weight(field(record, "cases", int, float)), _number(field(record, "errors", int, float)))
    if "test" not in record:
        return (LEAF, label, 0, 0, 0, 0, *counts, 0, 0, 0)
    test = field(record, "test", str)
    require(test in _KINDS, "its test is not " + ", ".join(_KINDS))
    kind = _KINDS[test]
    attribute = position_field(record, "attribute", len(schema.attributes))
    first, count = _branches(record, n_nodes)
    bounds = _bounds(record) if kind == CONTINUOUS else (0, 0, 0)
    start = len(subsets) if kind == SUBSET else 0
    if kind == SUBSET:
        groups = list_field(record, "groups", int, length=len(schema.attributes[attribute].values))
        require(
            all(NO_BRANCH <= group < min(count, len(groups)) for group in groups), "a group is out of range"
        )
        subsets += groups
    return (kind, label, attribute, first, count, start, *counts, *bounds)


def _branches(record: dict[str, Any], n_nodes: int) -> tuple[int, int]:
    """The position of a test's first branch, and how many it has."""
    branches = list_field(record, "branches", int)
    require(branches, "it has no branches")
    first, count = branches[0], len(branches)
    require(0 <= first <= n_nodes - count, "a branch is out of range")
    require(branches == list(range(first, first + count)), "its branches are not consecutive nodes")
    return first, count


def _bounds(record: dict[str, Any]) -> tuple[float, float, float]:
    threshold, lower, upper = (
        _number(field(record, key, int, float)) for key in ("threshold", "lower", "upper")
    )
    require(lower <= threshold <= upper, "its threshold is outside its bounds")
    return threshold, lower, upper


def _number(value: float) -> float:
    number = float32(value)
    require(math.isfinite(number), "a number is too large")
    return number


def _weight(value: float) -> float:
    weight = _number(value)
    require(weight >= 0, "a weight is negative")
    return weight
