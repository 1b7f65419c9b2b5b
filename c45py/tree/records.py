"""A node as a dictionary of plain numbers: the form that JSON, exported Python and explanations share.

Classes, attributes, values and other nodes are given by position.
"""

from __future__ import annotations

from typing import Any

from c45py.data.table import Floats
from c45py.data.value_text import shortest
from c45py.engine.layout import CONTINUOUS, DISCRETE, LEAF, SUBSET
from c45py.tree.tree import Tree

TESTS = {DISCRETE: "discrete", CONTINUOUS: "continuous", SUBSET: "subset"}


def node_record(tree: Tree, index: int) -> dict[str, Any]:
    """All of node `index`, with a weight for every class."""
    label, items, errors = _summary(tree, index)
    class_weights: list[float] = [0] * len(tree.schema.classes)
    for position, weight in held_classes(tree.class_weights[index]).items():
        class_weights[position] = weight
    return {
        "class": label,
        "cases": items,
        "errors": errors,
        "class_weights": class_weights,
        **_test_record(tree, index),
    }


def descent_record(tree: Tree, index: int) -> dict[str, Any]:
    """As much of node `index` as `descend` needs. A leaf lists only the classes that it holds."""
    label, items, _ = _summary(tree, index)
    test = _test_record(tree, index)
    if test:
        return {"cases": items, **test}
    class_weights = held_classes(tree.class_weights[index]) if items else {}
    return {"class": label, "cases": items, "class_weights": class_weights}


def held_classes(class_weights: Floats) -> dict[int, float]:
    """The weight of each class that has some. Of many classes, a node deep in a tree holds few."""
    (positions,) = (class_weights != 0).nonzero()
    return dict(zip(positions.tolist(), map(shortest, class_weights[positions].tolist()), strict=True))


def _summary(tree: Tree, index: int) -> tuple[int, float, float]:
    """A node's class, its weight and its errors."""
    _, label, _, _, _, _, items, errors, _, _, _ = tree.nodes.item(index)
    return label, shortest(items), shortest(errors)


def _test_record(tree: Tree, index: int) -> dict[str, Any]:
    """The part of a node's record that says what it tests. A leaf's is empty."""
    kind, _, attribute, first, count, subset, _, _, *bounds = tree.nodes.item(index)
    if kind == LEAF:
        return {}
    record = {"test": TESTS[kind], "attribute": attribute, "branches": list(range(first, first + count))}
    if kind == CONTINUOUS:
        record.update(zip(("threshold", "lower", "upper"), map(shortest, bounds), strict=True))
    if kind == SUBSET:
        n_values = len(tree.schema.attributes[attribute].values)
        record["groups"] = tree.subsets[subset : subset + n_values].tolist()
    return record
