"""The 16 measures of a multi-label prediction. ecc45(1) defines them."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from c45py.multilabel.data import THRESHOLD, UNKNOWN, Confidences, Labels

_Array = np.ndarray[Any, np.dtype[Any]]


class Measure(NamedTuple):
    title: str
    higher_is_better: bool

    @property
    def better(self) -> str:
        return "higher" if self.higher_is_better else "lower"


MEASURES = {
    "subset_accuracy": Measure("Subset accuracy", True),
    "hamming_loss": Measure("Hamming loss", False),
    "accuracy": Measure("Accuracy", True),
    "precision": Measure("Precision", True),
    "recall": Measure("Recall", True),
    "f1": Measure("F1", True),
    "macro_precision": Measure("Macro precision", True),
    "macro_recall": Measure("Macro recall", True),
    "macro_f1": Measure("Macro F1", True),
    "micro_precision": Measure("Micro precision", True),
    "micro_recall": Measure("Micro recall", True),
    "micro_f1": Measure("Micro F1", True),
    "one_error": Measure("One-error", False),
    "coverage": Measure("Coverage", False),
    "ranking_loss": Measure("Ranking loss", False),
    "average_precision": Measure("Average precision", True),
}


def measurable(labels: Labels) -> _Array:
    """Which cases the measures count: those whose labels are all known."""
    return np.asarray((labels != UNKNOWN).all(axis=1))


def measure(labels: Labels, confidences: Confidences) -> dict[str, float]:
    """Every measure, in the order of `MEASURES`. One that has no case to count is NaN."""
    counted = measurable(labels)
    if not counted.any():
        return dict.fromkeys(MEASURES, math.nan)
    truth, confidences = labels[counted] == 1, confidences[counted]
    found = _set_measures(truth, confidences >= THRESHOLD) | _ranking_measures(truth, confidences)
    return {key: _mean(found[key]) for key in MEASURES}


def _set_measures(truth: _Array, predicted: _Array) -> dict[str, _Array]:
    wrong = truth != predicted
    found = {"subset_accuracy": ~wrong.any(axis=1), "hamming_loss": wrong.sum(axis=1) / truth.shape[1]}
    outcomes = (truth & predicted, ~truth & predicted, truth & ~predicted)
    for prefix, axis in (("", 1), ("macro_", 0), ("micro_", None)):
        tp, fp, fn = (np.atleast_1d(outcome.sum(axis=axis)) for outcome in outcomes)
        nothing = tp + fp + fn == 0
        for key, above, below in (
            ("accuracy", tp, tp + fp + fn),
            ("precision", tp, tp + fp),
            ("recall", tp, tp + fn),
            ("f1", 2 * tp, 2 * tp + fp + fn),
        ):
            found[prefix + key] = np.where(nothing, 1.0, above / np.maximum(below, 1))
    return found


def _ranking_measures(truth: _Array, confidences: Confidences) -> dict[str, _Array]:
    order = np.argsort(-confidences, axis=1)
    truth = np.take_along_axis(truth, order, axis=1)
    rank = _ranks(np.take_along_axis(confidences, order, axis=1))
    true_so_far = np.take_along_axis(truth.cumsum(axis=1), rank - 1, axis=1)
    false_so_far = rank - true_so_far
    on = truth.sum(axis=1)
    pairs = on * (truth.shape[1] - on)
    # Tied labels share their terms, so the order that the sort left them in must not reach the sum.
    precisions = np.sort(truth * true_so_far / rank, axis=1).cumsum(axis=1)[:, -1]
    return {
        "one_error": false_so_far[:, 0] > 0,
        "coverage": (truth * (rank - 1)).max(axis=1),
        "ranking_loss": (truth * false_so_far).sum(axis=1) / np.maximum(pairs, 1),
        "average_precision": precisions[on > 0] / on[on > 0],
    }


def _ranks(descending: _Array) -> _Array:
    """For each entry, how many of its row are at least as high: the place where its run of ties ends."""
    width = descending.shape[1]
    ends = np.full(descending.shape, width)
    ends[:, :-1] = np.where(descending[:, :-1] != descending[:, 1:], np.arange(1, width), width)
    return np.minimum.accumulate(ends[:, ::-1], axis=1)[:, ::-1]


def _mean(terms: _Array) -> float:
    # An exact sum gives the same last digit on every processor.
    return math.fsum(terms.tolist()) / len(terms) if len(terms) else math.nan
