"""The area under each class's ROC curve."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from c45py.data.table import Integers
from c45py.tree.probabilities import Doubles


class Scores(NamedTuple):
    """Some cases' probabilities, without the zeros, which are nearly all of them if classes are many."""

    classes: Integers
    probabilities: Doubles
    is_actual: np.ndarray[tuple[int, ...], np.dtype[np.bool_]]
    """Whether the case has the class that the probability is for."""


def scores_of(probabilities: Doubles, actual: Integers) -> Scores:
    rows, classes = np.nonzero(probabilities)
    return Scores(classes.astype(np.int32), probabilities[rows, classes], actual[rows] == classes)


def roc_areas(parts: Sequence[Scores], actual: Integers, class_count: int) -> list[float]:
    """For each class, the chance that a case of it scores higher than a case of another. A tie is half.

    `parts` together cover the cases whose classes are `actual`.
    """
    classes, probabilities, is_actual = map(np.concatenate, zip(*parts, strict=True))
    ends = np.bincount(classes, minlength=class_count).cumsum()
    entries_by_class = np.split(np.argsort(classes, kind="stable"), ends[:-1])
    members = np.bincount(actual, minlength=class_count).tolist()
    return [
        _area(probabilities[entries], is_actual[entries], positives, len(actual) - positives)
        for entries, positives in zip(entries_by_class, members, strict=True)
    ]


def _area(scores: Doubles, is_positive: np.ndarray, positives: int, negatives: int) -> float:
    """The cases that `scores` leaves out have the score 0."""
    if not (positives and negatives):
        return math.nan
    positive, negative = np.sort(scores[is_positive]), np.sort(scores[~is_positive])
    # Counting the lower scores, and then the lower or equal ones, gives a win 2 points and a tie 1.
    points = int(
        negative.searchsorted(positive, "left").sum() + negative.searchsorted(positive, "right").sum()
    )
    positives_at_zero, negatives_at_zero = positives - len(positive), negatives - len(negative)
    points += (2 * len(positive) + positives_at_zero) * negatives_at_zero
    return points / (2 * positives * negatives)
