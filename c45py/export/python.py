"""A tree as a Python module that needs only the standard library."""

from __future__ import annotations

import inspect

from c45py.data import cells
from c45py.tree import descent
from c45py.tree.records import node_record
from c45py.tree.tree import Tree
from c45py.tree.walk import Node
from c45py.tree.winner import winning_class
from c45py.wording import printable

# A table and a loop, not nested ifs: an unknown value takes every branch, and Python limits nesting.
_HEAD = '''\
"""A C4.5 decision tree, exported by c45py. It needs only the standard library.

Call predict(case) or predict_proba(case). A case maps attribute names to values, with None for
unknown. It needs the attributes in ATTRIBUTES, and may have others.
"""

from __future__ import annotations

import math
import numbers
import re
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any


def predict(case: Mapping[str, Any]) -> str:
    """The most probable class, the first on a tie."""
    return CLASSES[winning_class(list(predict_proba(case).values()))]


def predict_proba(case: Mapping[str, Any]) -> dict[str, float]:
    """Each class's probability."""
    values = [read_value(name, case[name], positions) for name, positions in ATTRIBUTES]
    sums = [0.0] * len(CLASSES)
    for index, weight in descend(NODES.__getitem__, values):
        if "test" not in NODES[index]:
            sums = [float32(a + b) for a, b in zip(sums, leaf_votes(NODES[index], weight))]
    total = sum(sums)
    return {name: part / total if total else 1 / len(sums) for name, part in zip(CLASSES, sums)}


def read_value(name: str, cell: Any, positions: dict[Any, int] | None) -> float:
    if positions is not None:
        return value_position(cell, positions)
    number = cell_number(cell)
    if number is None or math.isinf(float32(number)):
        raise ValueError(f"{name!r} is continuous, but holds {cell!r}. Give a number, or None for unknown.")
    return float32(number)
'''
_COPIED = (
    winning_class,
    descent.descend,
    descent.take_branches,
    descent.first_share,
    descent.portion,
    descent.leaf_votes,
    cells.float32,
    cells.is_missing,
    cells.cell_text,
    cells.cell_number,
    cells.value_position,
)


def python_text(tree: Tree) -> str:
    """The source of a module whose ``predict`` and ``predict_proba`` answer as `tree` does."""
    return "\n\n".join([_HEAD, _tables(tree), *(inspect.getsource(function) for function in _COPIED)])


def _tables(tree: Tree) -> str:
    tested: dict[int, int] = {}
    nodes = [
        _node_line(tree, node, tested) for node in sorted(Node(tree).walk(), key=lambda node: node.index)
    ]
    attributes = []
    for column in tested:
        attribute = tree.schema.attributes[column]
        positions = cells.value_positions(attribute.values)
        attributes.append(f"    ({attribute.name!r}, {positions or None!r}),\n")
    return (
        f"CLASSES = {list(tree.schema.classes)!r}\n\n"
        "# The attributes that the tree tests. A discrete one lists its values.\n"
        f"ATTRIBUTES: list[tuple[str, dict[Any, int] | None]] = [\n{''.join(attributes)}]\n\n"
        "# The root comes first. Classes, attributes and branches are given by position.\n"
        f"NODES: list[dict[str, Any]] = [\n{''.join(nodes)}]\n"
    )


def _node_line(tree: Tree, node: Node, tested: dict[int, int]) -> str:
    """`tested` numbers the attributes as they are met."""
    record = node_record(tree, node.index)
    del record["errors"]
    if not node.is_leaf:
        del record["class"], record["class_weights"]
        record["attribute"] = tested.setdefault(record["attribute"], len(tested))
    outcome = node.prediction if node.attribute is None else f"test {node.attribute}"
    return f"    # {node.index}: {node.condition or 'every case'} -> {printable(outcome)}\n    {record!r},\n"
