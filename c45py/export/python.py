"""A tree as a Python module that needs only the standard library."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from typing import Any

from c45py.data import cells
from c45py.data.column_names import NameFinder
from c45py.data.schema import Schema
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

'''
IMPORTS = """\
from __future__ import annotations

import functools
import math
import numbers
import re
import struct
import unicodedata
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any
"""
_FUNCTIONS = '''\
def predict(case: Mapping[str, Any]) -> str:
    """The most probable class, the first on a tie."""
    return CLASSES[winning_class(list(predict_proba(case).values()))]


def predict_proba(case: Mapping[str, Any]) -> dict[str, float]:
    """Each class's probability."""
    values = read_values(case)
    sums = [0.0] * len(CLASSES)
    for index, weight in descend(NODES.__getitem__, values):
        if "test" not in NODES[index]:
            sums = [float32(a + b) for a, b in zip(sums, leaf_votes(NODES[index], weight))]
    total = sum(sums)
    return {name: part / total if total else 1 / len(sums) for name, part in zip(CLASSES, sums)}
'''
_READING = '''\
def read_values(case: Mapping[str, Any]) -> list[float]:
    """A number for each of ATTRIBUTES: its value, or that value's position. NaN is unknown."""
    cells = list(case.values())
    finder = NameFinder([str(key) for key in case], COLUMNS)
    row = []
    for name, values in ATTRIBUTES:
        if (at := finder.find(name)) is None:
            raise KeyError(name)
        cell = cells[at]
        number = cell_number(cell) if values is None else read_discrete(name, cell, values)
        if number is None or math.isinf(float32(number)):
            remedy = "Give a number, or None for unknown."
            raise ValueError(f"{name!r} is continuous, but holds {cell!r}. {remedy}")
        row.append(float32(number))
    return row


def read_discrete(name: str, cell: Any, values: tuple[str, ...]) -> float:
    position, way = match_value(cell, value_positions(values))
    if way == "unseen":
        warnings.warn(f"{cell!r} of {name!r} was not seen in training, so it is read as unknown.")
    elif way == "letter case" and isinstance(cell, str):
        warnings.warn(f"{cell!r} of {name!r} is in another letter case, read as {values[int(position)]!r}.")
    return position
'''
_COPIED: tuple[Any, ...] = (
    winning_class,
    descent.descend,
    descent.take_branches,
    descent.first_share,
    descent.portion,
    descent.leaf_votes,
)


def python_text(tree: Tree) -> str:
    """The source of a module whose ``predict`` and ``predict_proba`` answer as `tree` does."""
    copied = [inspect.getsource(function) for function in _COPIED]
    return "\n\n".join([_HEAD + IMPORTS, _FUNCTIONS, _tables(tree), *copied, cell_rules_source()])


def cell_rules_source() -> str:
    """``read_values(case)``, with the very rules by which the package finds a column and reads a cell."""
    rules = inspect.getsource(cells).partition("from typing import Any\n\n")[2]
    return "\n\n".join([_READING, inspect.getsource(NameFinder), rules])


def attributes_source(schema: Schema, columns: Iterable[int]) -> str:
    """The tables that ``read_values`` needs, for these columns in this order."""
    tested = [schema.attributes[column] for column in columns]
    lines = "".join(f"    ({attribute.name!r}, {attribute.values or None!r}),\n" for attribute in tested)
    near = {cells.folded(attribute.name) for attribute in tested}
    names = [attribute.name for attribute in schema.attributes if cells.folded(attribute.name) in near]
    return (
        "# The attributes that are tested. A discrete one lists its values.\n"
        f"ATTRIBUTES: list[tuple[str, tuple[str, ...] | None]] = [\n{lines}]\n\n"
        "# These names are never taken for another spelling of each other.\n"
        f"COLUMNS: list[str] = {names!r}\n\n"
    )


def _tables(tree: Tree) -> str:
    tested: dict[int, int] = {}
    nodes = [
        _node_line(tree, node, tested) for node in sorted(Node(tree).walk(), key=lambda node: node.index)
    ]
    return (
        f"CLASSES = {list(tree.schema.classes)!r}\n\n{attributes_source(tree.schema, tested)}"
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
