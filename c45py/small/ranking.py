"""Spends the leaves that are left over on tests that change no prediction, but rank the cases better.

Pessimistic pruning drops nearly all such tests, so without them a rare class would get a single leaf.
"""

from __future__ import annotations

import heapq
import itertools
import math

import numpy as np
from numpy.typing import NDArray

from c45py.small.dividing import divided, recounted
from c45py.small.draft import Draft
from c45py.small.growing import best_stumps
from c45py.small.parts import Parts
from c45py.small.steps import Place, make_exact
from c45py.threads import stop_if_abandoned

_COLUMNS_TRIED = 3


class _Subtree:
    """A draft's node with its cases. A leaf's `draft` is replaced when it gets a test."""

    def __init__(self, draft: Draft, cases: Parts, depth: int) -> None:
        self.draft = draft
        self.cases = cases
        self.depth = depth
        self.branches: list[_Subtree] = []

    def open(self) -> list[_Subtree]:
        """Make the subtrees all the way down, and return the leaves."""
        if self.draft.leaves == 1:
            return [self]
        pairs = zip(self.draft.branches(), divided(self.draft, self.cases), strict=True)
        self.branches = [_Subtree(draft, cases, self.depth - 1) for draft, cases in pairs]
        del self.cases  # Only the leaves' are needed, and they may be millions.
        return [leaf for branch in self.branches for leaf in branch.open()]

    def whole(self) -> Draft:
        if not self.branches:
            return self.draft
        return self.draft.with_branches(*(branch.whole() for branch in self.branches))


def with_ranking_tests(draft: Draft, place: Place, leaves: int) -> Draft:
    """Add such tests, the one that gains most first, until the draft has `leaves` or none is left."""
    root = _Subtree(draft, place.cases, place.depth)
    offers: list[tuple[float, int, _Subtree, Draft]] = []
    numbers = itertools.count()
    new_leaves = root.open()
    for _ in range(leaves - draft.leaves):
        for leaf in new_leaves:
            if offer := _best_offer(leaf):
                worth, stump = offer
                heapq.heappush(offers, (-worth, next(numbers), leaf, stump))
        if not offers:
            break
        _, _, leaf, stump = heapq.heappop(offers)
        leaf.draft = stump
        new_leaves = leaf.open()
    return root.whole()


def _best_offer(leaf: _Subtree) -> tuple[float, Draft] | None:
    """The best test that keeps the leaf's class and gains more than its choice costs, with its surplus."""
    stop_if_abandoned()
    if leaf.depth == 0:
        return None
    objective = leaf.draft.objective
    for uncounted in best_stumps(objective, leaf.cases, _COLUMNS_TRIED):
        stump = recounted(uncounted, leaf.cases)
        if stump.leaves == 1:
            continue
        left, right = (branch.root_class_weights for branch in stump.branches())
        gain = _entropy(left + right) - _entropy(left) - _entropy(right)
        choice = objective.case_weight * (stump.root_log_tests + math.log(objective.table.n_columns))
        if gain > choice and left.argmax() == right.argmax():
            return gain - choice, make_exact(stump, Place(leaf.cases, 1, 1))
    return None


def _entropy(class_weights: NDArray[np.float64]) -> float:
    """In nats, times the weight."""
    present = class_weights[class_weights > 0]
    return float(present @ np.log(present.sum() / present))
