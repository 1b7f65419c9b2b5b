"""The area under each class's ROC curve."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from c45py.data.table import Integers
from c45py.learn.evaluation import Counts
from c45py.tree.probabilities import Doubles


class Scores(NamedTuple):
    """Some cases' probabilities, without the zeros, which are nearly all of them if classes are many."""

    cases: Integers
    classes: Integers
    probabilities: Doubles


class Pairs(NamedTuple):
    """For each class, how a model ranked the pairs of a case that has the class and a case that has not."""

    pairs: Counts
    points: Counts
    """2 for each pair in which the case that has the class scores higher, and 1 for each tie."""


def scores_of(probabilities: Doubles, first_case: int) -> Scores:
    """`probabilities` are those of the cases from `first_case` on."""
    rows, classes = np.nonzero(probabilities)
    return Scores(rows.astype(np.int32) + first_case, classes.astype(np.int32), probabilities[rows, classes])


def ranked_pairs(scores: Scores, actual: Integers, class_count: int) -> Pairs:
    """`scores` are one model's, for the cases whose classes are `actual`."""
    members = np.bincount(actual, minlength=class_count).astype(np.int64)
    pairs = members * (len(actual) - members)
    has_the_class = actual[scores.cases] == scores.classes
    starts = np.concatenate([[0], np.bincount(scores.classes, minlength=class_count).cumsum()])
    by_class = np.argsort(scores.classes, kind="stable")
    points = np.zeros(class_count, np.int64)
    for label in np.flatnonzero(pairs).tolist():
        entries = by_class[starts[label] : starts[label + 1]]
        positives = int(members[label])
        points[label] = _points(
            scores.probabilities[entries], has_the_class[entries], positives, len(actual) - positives
        )
    return Pairs(pairs, points)


def roc_areas(rankings: Sequence[Pairs]) -> list[float]:
    """For each class, the chance that a case of it scores higher than a case of another. A tie is half.

    Cases are compared only within one of the `rankings`. Two folds' models differ in their base rates, and
    comparing across them would measure that.
    """
    pairs = np.sum([ranking.pairs for ranking in rankings], axis=0).tolist()
    points = np.sum([ranking.points for ranking in rankings], axis=0).tolist()
    return [won / (2 * count) if count else math.nan for won, count in zip(points, pairs, strict=True)]


def _points(scores: Doubles, is_positive: np.ndarray, positives: int, negatives: int) -> int:
    """The cases that `scores` leaves out have the score 0."""
    positive, negative = np.sort(scores[is_positive]), np.sort(scores[~is_positive])
    # Counting the lower scores, and then the lower or equal ones, gives a win 2 points and a tie 1.
    points = int(
        negative.searchsorted(positive, "left").sum() + negative.searchsorted(positive, "right").sum()
    )
    positives_at_zero = positives - len(positive)
    negatives_at_zero = negatives - len(negative)
    return points + (2 * len(positive) + positives_at_zero) * negatives_at_zero
