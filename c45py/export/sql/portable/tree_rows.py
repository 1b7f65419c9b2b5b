"""A tree as rows of constants: its branches, its groups of values, and its leaves' classes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from c45py.engine.layout import CONTINUOUS, LEAF, NO_BRANCH, SUBSET
from c45py.export.sql.soft import sharing
from c45py.export.sql.syntax import number_literal
from c45py.tree.tree import Tree
from c45py.tree.walk import branch_conditions
from c45py.wording import excerpt

START = -1
"""Where every case is before its first step, which leads to the root."""

# SQLite misjudges the length of a list past 32,767 rows, and then joins it with no index.
_MOST_ROWS = 20_000

Row = tuple[list[float | None], str]
"""Its numbers, and a comment."""


class _Stretch(NamedTuple):
    """The values above `low` and up to `high`, which take a branch alike. None is no bound."""

    low: float | None
    high: float | None
    slope: tuple[float, ...] = (0, 0, 0, 0)
    """Within a soft threshold's bounds: the branch's side, and the base, origin and span of its share."""


def values_table(name: str, columns: list[str], rows: list[Row]) -> str:
    # The lists are of one length, since PostgreSQL would take a short one's column of NULLs for text.
    length = math.ceil(len(rows) / math.ceil(len(rows) / _MOST_ROWS))
    lists = [_values(rows[at : at + length]) for at in range(0, len(rows), length)]
    if len(lists) > 1:
        lists = [f"SELECT * FROM ({each}) AS some_rows" for each in lists]
    return f"{name} ({', '.join(columns)}) AS ({' UNION ALL '.join(lists)})"


def _values(rows: list[Row]) -> str:
    lines = []
    for at, (numbers, comment) in enumerate(rows, 1):
        cells = ", ".join("NULL" if number is None else number_literal(number) for number in numbers)
        comma = "," if at < len(rows) else ""
        remark = f"  -- {excerpt(comment)}" if comment else ""
        lines.append(f"  ({cells}){comma}{remark}\n")
    return f"VALUES\n{''.join(lines)}"


def branch_rows(tree: Tree, soft: bool) -> Iterator[Row]:
    """Parent, node, the node's attribute, low, high, part and whole; and if `soft`, the slope."""
    nodes = tree.nodes
    attributes = np.where(nodes["kind"] == LEAF, -1, nodes["attribute"]).tolist()
    items = nodes["items"].tolist()
    yield [START, 0, attributes[0], 0, 0, 1, 1, *(_Stretch(0, 0).slope if soft else ())], "every case"
    for parent in np.flatnonzero(nodes["kind"] != LEAF).tolist():
        for branch, condition in enumerate(branch_conditions(tree, parent)):
            node = int(nodes["first_branch"][parent]) + branch
            part = items[node] if items[parent] else 0
            for low, high, slope in _stretches(nodes[parent], branch):
                numbers = [
                    parent,
                    node,
                    attributes[node],
                    low,
                    high,
                    part,
                    items[parent],
                    *(slope if soft else ()),
                ]
                yield numbers, str(condition)
                part = 0  # An unknown value takes a branch only once.


def subset_rows(tree: Tree) -> Iterator[Row]:
    """Test, value and branch. A value that no branch holds has NULL."""
    for test in np.flatnonzero(tree.nodes["kind"] == SUBSET).tolist():
        start, count = tree.nodes["subset"][test], tree.arity[tree.nodes["attribute"][test]]
        for value, branch in enumerate(tree.subsets[start : start + count].tolist()):
            yield [test, value, None if branch == NO_BRANCH else branch], ""


def leaf_rows(tree: Tree) -> Iterator[Row]:
    """Node, its turn in adding up, class, part and whole. A leaf with no cases has its own class alone."""
    waiting, turn = [0], 0
    while waiting:
        index = waiting.pop()
        node = tree.nodes[index]
        waiting.extend(reversed(range(node["first_branch"], node["first_branch"] + node["n_branches"])))
        if node["kind"] != LEAF:
            continue
        turn += 1
        weights = tree.class_weights[index]
        if node["items"] and weights.any():
            for label in np.flatnonzero(weights).tolist():
                part, whole = float(weights[label]), float(node["items"])
                yield [index, turn, label, part, whole], tree.schema.classes[label]
        else:
            label = int(node["label"])
            yield [index, turn, label, 0 if node["items"] else 1, 1], tree.schema.classes[label]


def _stretches(test: Any, branch: int) -> list[_Stretch]:
    """For a continuous test, these are the pieces of `first_share`."""
    if test["kind"] != CONTINUOUS:
        return [_Stretch(branch - 1, branch)]
    shared = sharing(test)
    start = end = shared.start
    sloping = []
    for last, *slope in shared.slopes:
        sloping.append(_Stretch(end, last, (branch, *slope)))
        end = last
    return [*sloping, _Stretch(end, None)] if branch else [_Stretch(None, start), *sloping]
