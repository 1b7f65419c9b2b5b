"""Classifies a case by a tree, dividing it among the branches as its answers say."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from c45py.consult.answers import (
    NEARLY_CERTAIN,
    NEGLIGIBLE,
    Answer,
    Chances,
    Interval,
    Steps,
    without_overflow,
)
from c45py.data.cells import float32
from c45py.engine.layout import DISCRETE, LEAF, NO_BRANCH
from c45py.tree.descent import portion
from c45py.tree.tree import Tree

_EPSILON = 0.001


class Visit(NamedTuple):
    node: int
    weight: float
    """How much of the case arrived."""
    answer: Answer | None
    """The answer at the test above."""


class TreeVerdict(NamedTuple):
    certainties: list[float]
    """For each class, how much of the case it gets."""
    lowest: list[float]
    """For each class, what it gets if all the errors expected at its leaves go to other classes."""
    visits: list[Visit]
    """From the root, depth first."""


def classify_by_tree(tree: Tree, answer_at: Callable[[int, int], Answer | None]) -> TreeVerdict:
    """``answer_at(attribute, node)`` is called at each test that the case reaches."""
    certainties = np.zeros(len(tree.schema.classes), np.float32)
    lowest = [0.0] * len(certainties)
    visits = []
    waiting = [Visit(0, 1.0, None)]
    while waiting:
        visit = waiting.pop()
        visits.append(visit)
        node = tree.nodes[visit.node]
        weight = visit.weight
        label = int(node["label"])
        items = float(node["items"])
        if node["kind"] != LEAF:
            answer = answer_at(int(node["attribute"]), visit.node)
            first = int(node["first_branch"])
            parts = _divide(tree, node, answer, weight)
            waiting.extend(Visit(first + branch, part, answer) for branch, part in reversed(parts))
        elif items:
            certainties += np.float32(weight) * tree.class_weights[visit.node] / node["items"]
            accuracy = float32(1 - float32(float(node["errors"]) / items))
            lowest[label] = float32(lowest[label] + float32(weight * accuracy))
        else:
            certainties[label] += np.float32(weight)
    return TreeVerdict(certainties.tolist(), lowest, visits)


def _divide(tree: Tree, test: np.void, answer: Answer | None, weight: float) -> list[tuple[int, float]]:
    """The branches that the case takes, in order, each with its part of `weight`."""
    if answer is None:
        branches = tree.nodes["items"][test["first_branch"] :][: test["n_branches"]].tolist()
        return [(at, portion(weight, items, float(test["items"]))) for at, items in enumerate(branches)]
    if isinstance(answer, Chances):
        shares = _discrete_shares(tree, test, answer)
    else:
        shares = _continuous_shares(test, answer)
    return [(at, float32(weight * share)) for at, share in enumerate(shares) if share > 0]


def _continuous_shares(test: np.void, answer: Interval | Steps) -> list[float]:
    bounds = [float(test[name]) for name in ("lower", "threshold", "upper")]
    if isinstance(answer, Steps):
        first = answer.first_share(*bounds)
    else:
        first = _first_share(*without_overflow(*answer, *bounds))
    return [first if first > NEGLIGIBLE else 0.0, float32(1 - first) if first < NEARLY_CERTAIN else 0.0]


def _discrete_shares(tree: Tree, test: np.void, answer: Chances) -> list[float]:
    if test["kind"] == DISCRETE:
        return list(answer.of_value)
    shares = [0.0] * int(test["n_branches"])
    groups = tree.subsets[test["subset"] :][: len(answer.of_value)].tolist()
    for branch, chance in zip(groups, answer.of_value, strict=True):
        if branch != NO_BRANCH:
            shares[branch] = float32(shares[branch] + chance)
    return shares


def _first_share(low: float, high: float, lower: float, threshold: float, upper: float) -> float:
    """The mean, from `low` to `high`, of a weight that falls from 1 at `lower` to 0 at `upper`."""
    if high <= lower:
        return 1.0
    if low > upper:
        return 0.0
    if low != high:
        from_low, from_high = (_area_beyond(end, lower, threshold, upper) for end in (low, high))
        return float32(float32(from_low - from_high) / float32(high - low))
    # Prediction has the same curve, but Release 8's interview rounds these differences to float32.
    if low <= threshold:
        return float32(1 - 0.5 * float32(low - lower) / (float32(threshold - lower) + _EPSILON))
    if low < upper:
        return float32(0.5 - 0.5 * float32(low - threshold) / (float32(upper - threshold) + _EPSILON))
    return 0.0


def _area_beyond(place: float, lower: float, threshold: float, upper: float) -> float:
    """The area under that weight to the right of `place`. The weight is a half at the threshold."""
    area = float32(_EPSILON)
    if place < lower:
        area, place = float32(area + float32(lower - place)), lower
    if place < threshold:
        width = float32(threshold - place)
        rise = float32(width / (float32(threshold - lower) + _EPSILON))
        area, place = float32(area + (0.5 * width + 0.25 * rise * width)), threshold
    if place < upper:
        width = float32(upper - place)
        rise = float32(width / (float32(upper - threshold) + _EPSILON))
        area = float32(area + 0.25 * width * rise)
    return area
