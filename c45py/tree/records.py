"""A node as a dictionary of plain numbers: the form that JSON, exported Python and walking share."""

from __future__ import annotations

from typing import Any

from c45py.data.value_text import shortest as shortest
from c45py.engine.layout import CONTINUOUS, DISCRETE, LEAF, SUBSET
from c45py.tree.tree import Tree

TESTS = {DISCRETE: "discrete", CONTINUOUS: "continuous", SUBSET: "subset"}


def node_record(tree: Tree, index: int) -> dict[str, Any]:
    """Node `index`. Classes, attributes, values and other nodes are given by position."""
    _, label, *_, items, errors, _, _, _ = tree.nodes[index].item()
    return {
        "class": label,
        "cases": shortest(items),
        "errors": shortest(errors),
        "class_weights": [shortest(weight) for weight in tree.class_weights[index].tolist()],
        **node_test(tree, index),
    }


def node_test(tree: Tree, index: int) -> dict[str, Any]:
    """The part of a node's record that says what it tests. A leaf's is empty."""
    kind, _, attribute, first, count, subset, _, _, *bounds = tree.nodes[index].item()
    if kind == LEAF:
        return {}
    record = {"test": TESTS[kind], "attribute": attribute, "branches": list(range(first, first + count))}
    if kind == CONTINUOUS:
        record.update(zip(("threshold", "lower", "upper"), map(shortest, bounds), strict=True))
    if kind == SUBSET:
        record["groups"] = tree.subsets[
            subset : subset + len(tree.schema.attributes[attribute].values)
        ].tolist()
    return record
