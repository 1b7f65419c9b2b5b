"""A tree's predictions for new cases. Unlike the classic evaluation, they honour soft thresholds."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from c45py.data.sparse import Values
from c45py.data.table import Floats, Integers
from c45py.tree.tree import Tree
from c45py.tree.winner import winning_class

Doubles = np.ndarray[tuple[int, ...], np.dtype[np.float64]]


def predictions(tree: Tree, values: Values, jobs: int | None = 1) -> Integers:
    """Each row's class: the first with the highest probability or, under costs, the least expected cost."""
    if not tree.is_soft:
        return tree.classify(values, jobs)
    return _heaviest_classes(tree.class_sums(values, jobs=jobs))


def probabilities(tree: Tree, values: Values, jobs: int | None = 1) -> Doubles:
    """Each row's probability for each class. Under costs, the highest need not be the predicted class's."""
    return true_probabilities(tree.class_sums(values, jobs=jobs), tree.schema.costs)


def predictions_and_probabilities(
    tree: Tree, values: Values, jobs: int | None = 1
) -> tuple[Integers, Doubles]:
    """Both, from one descent of the tree."""
    sums = tree.class_sums(values, jobs=jobs)
    return _heaviest_classes(sums), true_probabilities(sums, tree.schema.costs)


def true_probabilities(class_sums: Floats | Doubles, costs: Sequence[float]) -> Doubles:
    """Rows of class sums, with the `costs` that weight them taken out, and scaled to add up to 1."""
    sums = class_sums.astype(np.float64)
    if costs:
        sums /= costs
    totals = np.einsum("ij->i", sums)
    if not totals.all():  # No leaf gave any weight, so the classes tie.
        sums[totals == 0] = 1
        totals = sums.sum(axis=1)
    sums /= totals[:, None]
    return sums


def _heaviest_classes(class_sums: Floats) -> Integers:
    """The sums are weighted by the costs, so the heaviest class is the dearest to miss."""
    classes: Integers = winning_class(class_sums).astype(np.int32)
    return classes
