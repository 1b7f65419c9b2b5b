"""A tree's predictions for new cases. Unlike the classic evaluation, they honour soft thresholds."""

from __future__ import annotations

import numpy as np

from c45py.data.sparse import Values
from c45py.data.table import Integers
from c45py.tree.tree import Tree
from c45py.tree.winner import winning_class

Doubles = np.ndarray[tuple[int, ...], np.dtype[np.float64]]


def predictions(tree: Tree, values: Values, jobs: int | None = 1) -> Integers:
    """Each row's class: the first with the highest probability."""
    if np.array_equal(tree.nodes["lower"], tree.nodes["upper"]):
        return tree.classify(values, jobs)
    classes: Integers = winning_class(tree.class_sums(values, jobs=jobs)).astype(np.int32)
    return classes


def probabilities(tree: Tree, values: Values, jobs: int | None = 1) -> Doubles:
    """Each row's class sums, scaled to add up to 1."""
    sums = tree.class_sums(values, jobs=jobs).astype(np.float64)
    totals = np.einsum("ij->i", sums)
    if not totals.all():  # No leaf gave any weight, so the classes tie.
        sums[totals == 0] = 1
        totals = sums.sum(axis=1)
    sums /= totals[:, None]
    return sums
