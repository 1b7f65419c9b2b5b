"""What each leaf adds to each class's probability."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from c45py.export.sql.plain.branches import SqlTree
from c45py.tree.probabilities import Doubles

# A probability is off by at most this much, if totals that differ by less are taken to be equal.
_NEGLIGIBLE = 4e-7


class LeafVotes(NamedTuple):
    by_class: list[dict[int, float]]
    """For each class, the vote of each leaf that gives it any."""
    totals: dict[int, float] | None
    """Each leaf's votes for all classes, whose sum divides each class's. None where that sum is always 1."""
    may_be_nothing: bool
    """Whether some case gets no vote at all."""


def leaf_votes(sql_tree: SqlTree) -> LeafVotes:
    """Costs make the totals differ from leaf to leaf. So can the rounding of many fractional cases."""
    tree = sql_tree.tree
    leaves = np.flatnonzero(tree.nodes["n_branches"] == 0)
    items = tree.nodes["items"][leaves].astype(np.float64)
    votes = tree.class_weights[leaves].astype(np.float64)
    empty = np.flatnonzero(items == 0)
    votes[empty] = 0
    votes[empty, tree.nodes["label"][leaves[empty]]] = 1
    items[empty] = 1
    votes /= items[:, None]
    if tree.schema.costs:
        votes /= tree.schema.costs
    totals = _by_leaf(leaves, votes.sum(axis=1))
    lowest, highest = _range_of_total(sql_tree, totals)
    has_uneven_totals = lowest <= highest * (1 - _NEGLIGIBLE)
    if not has_uneven_totals:
        votes /= votes.sum(axis=1, keepdims=True)
    by_class = [_by_leaf(leaves, column) for column in votes.T]
    return LeafVotes(by_class, totals if has_uneven_totals else None, may_be_nothing=lowest == 0)


def _by_leaf(leaves: np.ndarray[tuple[int, ...], np.dtype[np.intp]], numbers: Doubles) -> dict[int, float]:
    given = np.flatnonzero(numbers)
    return dict(zip(leaves[given].tolist(), numbers[given].tolist(), strict=True))


def _range_of_total(sql_tree: SqlTree, totals: dict[int, float]) -> tuple[float, float]:
    """The least and the most that a case can get for all classes together."""
    lowest = totals.copy()
    highest = totals.copy()
    for index, test in reversed(sql_tree.tests.items()):
        for bounds, extreme in ((lowest, min), (highest, max)):
            known = [bounds.get(node, 0.0) for node in test.nodes]
            unknown = sum(share * total for share, total in zip(test.shares, known, strict=True))
            bounds[index] = extreme(unknown, *known)
    return lowest.get(0, 0.0), highest.get(0, 0.0)
