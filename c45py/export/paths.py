"""The way that each of many cases takes through a tree, as one line of text.

The cases go down together, so the work in Python grows with the nodes and not with the cases.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from c45py.data.sparse import Values, as_dense, take_columns
from c45py.engine.layout import CONTINUOUS, LEAF, NO_BRANCH, SUBSET
from c45py.tree.descent import first_share
from c45py.tree.importances import tested_attributes
from c45py.tree.tree import Tree
from c45py.tree.walk import Node, branch_conditions
from c45py.wording import count_of, printable

MOST_PATHS = 5
"""A divided case can reach every leaf, so only its heaviest paths are spelled out."""

# Why a test divided a case. A path's reasons are the digits of one number, with the root's test lowest.
_REASONS = ("", " (unknown)", " (no branch holds its value)", " (near the threshold)")
_UNKNOWN, _UNHELD, _NEAR = 1, 2, 3
_BITS_PER_REASON = 2


class _Parts(NamedTuple):
    """What arrives at a node. Each array has an entry for each case that does."""

    cases: Any
    weights: Any
    reasons: Any

    def where(self, chosen: Any) -> _Parts:
        return _Parts(self.cases[chosen], self.weights[chosen], self.reasons[chosen])


class _Paths(NamedTuple):
    """Each case's heaviest paths. The first three arrays have a row of `MOST_PATHS` for each case."""

    weights: Any
    leaves: Any
    reasons: Any
    counts: Any
    """How many paths each case takes in all."""
    totals: Any
    """The weight of all those."""


def path_texts(tree: Tree, values: Values) -> list[str]:
    """Each case's conditions. A divided case has several paths, each with its share and its leaf's class."""
    paths = _heaviest_paths(tree, values)
    wording = _PathWording(tree)
    is_whole = (paths.counts == 1) & (paths.reasons[:, 0] == 0)
    texts = np.empty(len(values), object)
    texts[is_whole] = [wording.conditions(leaf, 0) for leaf in paths.leaves[is_whole, 0].tolist()]

    divided = _Paths(*(array[~is_whole] for array in paths))
    heaviest_first = np.lexsort((divided.leaves, -divided.weights))
    weights, leaves, reasons = (
        np.take_along_axis(array, heaviest_first, axis=1).tolist()
        for array in (divided.weights, divided.leaves, divided.reasons)
    )
    cases = zip(weights, leaves, reasons, divided.counts.tolist(), divided.totals.tolist(), strict=True)
    texts[~is_whole] = [wording.divided(*case) for case in cases]
    return list(texts)


def _heaviest_paths(tree: Tree, values: Values) -> _Paths:
    shape = (len(values), MOST_PATHS)
    paths = _Paths(
        weights=np.zeros(shape),
        leaves=np.zeros(shape, np.int32),
        reasons=np.zeros(shape, object),
        counts=np.zeros(len(values), np.int32),
        totals=np.zeros(len(values)),
    )
    for leaf, parts in _arrivals(tree, values):
        paths.counts[parts.cases] += 1
        paths.totals[parts.cases] += parts.weights
        # This path takes the place of a case's lightest so far, if it is heavier.
        lightest = paths.weights[parts.cases].argmin(axis=1)
        is_heavier = parts.weights > paths.weights[parts.cases, lightest]
        places = (parts.cases[is_heavier], lightest[is_heavier])
        paths.weights[places] = parts.weights[is_heavier]
        paths.leaves[places] = leaf
        paths.reasons[places] = parts.reasons[is_heavier]
    return paths


def _arrivals(tree: Tree, values: Values) -> Iterator[tuple[int, _Parts]]:
    """Each leaf that some of the cases reach, with what arrives there."""
    count = len(values)
    tested = sorted(tested_attributes(tree))
    columns = dict(zip(tested, as_dense(take_columns(values, np.array(tested, np.intp))).T, strict=True))
    waiting = [(0, 0, _Parts(np.arange(count), np.ones(count, np.float32), np.zeros(count, object)))]
    while waiting:
        index, depth, parts = waiting.pop()
        node = tree.nodes[index]
        if node["kind"] == LEAF:
            yield index, parts
            continue
        cells = columns[node["attribute"]][parts.cases]
        for branch, arriving in reversed(list(_divide(tree, node, depth, cells, parts))):
            if len(arriving.cases):
                waiting.append((branch, depth + 1, arriving))


def _divide(tree: Tree, node: Any, depth: int, cells: Any, parts: _Parts) -> Iterator[tuple[int, _Parts]]:
    """What `take_branches` does for one case, for all the cases at a test."""
    unknown = np.isnan(cells)
    reasons = np.where(unknown, _UNKNOWN, 0)
    if node["kind"] == CONTINUOUS:
        bounds = node[["lower", "threshold", "upper"]].item()
        firsts = (cells <= node["lower"]).astype(np.float32)
        near = (cells > node["lower"]) & ((cells <= node["threshold"]) | (cells < node["upper"]))
        firsts[near] = [first_share(cell, *bounds) for cell in cells[near].tolist()]
        reasons[near] = _NEAR
        shares = iter([firsts, 1 - firsts])
        shared = unknown
    else:
        taken = np.where(unknown, 0, cells).astype(np.int32)
        if node["kind"] == SUBSET:
            taken = tree.subsets[node["subset"] + taken]
            reasons[(taken == NO_BRANCH) & ~unknown] = _UNHELD
        shares = (taken == branch for branch in range(node["n_branches"]))
        shared = reasons > 0
    if (divided := reasons > 0).any():
        parts.reasons[divided] += reasons[divided].astype(object) << depth * _BITS_PER_REASON
    for branch, share in enumerate(shares, int(node["first_branch"])):
        weights = parts.weights * share
        weights[shared] = parts.weights[shared] * tree.nodes["items"][branch] / (node["items"] or np.inf)
        yield branch, parts._replace(weights=weights).where(weights > 0)


class _PathWording:
    """Words each path once, since many cases share it."""

    def __init__(self, tree: Tree) -> None:
        self._parents = [0, *np.repeat(np.arange(len(tree)), tree.nodes["n_branches"]).tolist()]
        self._firsts = tree.nodes["first_branch"].tolist()
        self._branches = cache(lambda index: [str(condition) for condition in branch_conditions(tree, index)])
        self._outcome = cache(lambda leaf: printable(Node(tree, leaf).prediction))
        self.conditions = cache(self._conditions)

    def divided(
        self, weights: list[float], leaves: list[int], reasons: list[int], count: int, total: float
    ) -> str:
        paths = [
            f"{weight:.1%}: {self.conditions(leaf, why)} -> {self._outcome(leaf)}"
            for weight, leaf, why in zip(weights[:count], leaves, reasons, strict=False)
        ]
        if count > MOST_PATHS:
            paths.append(f"{max(0, total - sum(weights)):.1%}: {count_of(count - MOST_PATHS, 'more path')}")
        return "; ".join(paths)

    def _conditions(self, index: int, reasons: int) -> str:
        steps = []
        while index:
            parent = self._parents[index]
            steps.append(self._branches(parent)[index - self._firsts[parent]])
            index = parent
        steps.reverse()
        depth = 0
        while reasons:
            reasons, reason = divmod(reasons, len(_REASONS))
            steps[depth] += _REASONS[reason]
            depth += 1
        return " and ".join(steps) or "every case"
