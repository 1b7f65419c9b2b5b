"""The 16 measures of a multi-label prediction. ecc45(1) defines them."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from c45py.multilabel.data import THRESHOLD, UNKNOWN, Confidences, Labels
from c45py.notices import Notice, warning
from c45py.wording import count_of

_Array = np.ndarray[Any, np.dtype[Any]]


class Measure(NamedTuple):
    title: str
    higher_is_better: bool

    @property
    def better(self) -> str:
        return "higher" if self.higher_is_better else "lower"

    @property
    def sign(self) -> int:
        """A figure times this is higher when it is better."""
        return 1 if self.higher_is_better else -1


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
LABEL_MEASURES = ("hamming_loss", "precision", "recall", "f1")


class LabelFigures(NamedTuple):
    """Arrays with an entry for each label."""

    cases: _Array
    """How many cases have it."""
    idle: _Array
    """Whether no case has it and none is given it. Its precision, recall and F1 are then 1."""
    measures: dict[str, _Array]


def measurable(labels: Labels) -> _Array:
    """Which cases the measures count: those whose labels are all known."""
    return np.asarray((labels != UNKNOWN).all(axis=1))


def unknown_labels_warning(labels: Labels) -> Notice | None:
    if left_out := int((~measurable(labels)).sum()):
        return warning(f"the measures leave out {count_of(left_out, 'case')} with an unknown label.")
    return None


def measure(labels: Labels, confidences: Confidences, threshold: float = THRESHOLD) -> dict[str, float]:
    """Every measure, in the order of `MEASURES`. One that has no case to count is NaN."""
    counted = measurable(labels)
    if not counted.any():
        return dict.fromkeys(MEASURES, math.nan)
    truth, confidences = labels[counted] == 1, confidences[counted]
    found = _set_measures(truth, confidences >= threshold) | _ranking_measures(truth, confidences)
    return {key: _mean(found[key]) for key in MEASURES}


def measure_labels(labels: Labels, confidences: Confidences, threshold: float = THRESHOLD) -> LabelFigures:
    """Each label's part in Hamming loss and the macro measures. NaN if there is no case to count."""
    counted = measurable(labels)
    truth, predicted = labels[counted] == 1, confidences[counted] >= threshold
    if not len(truth):
        none = np.zeros(labels.shape[1], np.int64)
        return LabelFigures(none, none > 0, dict.fromkeys(LABEL_MEASURES, none + math.nan))
    found = _ratios(truth, predicted, axis=0) | {"hamming_loss": (truth != predicted).mean(axis=0)}
    idle = ~(truth | predicted).any(axis=0)
    return LabelFigures(truth.sum(axis=0), idle, {key: found[key] for key in LABEL_MEASURES})


def _set_measures(truth: _Array, predicted: _Array) -> dict[str, _Array]:
    wrong = truth != predicted
    found = {"subset_accuracy": ~wrong.any(axis=1), "hamming_loss": wrong.sum(axis=1) / truth.shape[1]}
    for prefix, axis in (("", 1), ("macro_", 0), ("micro_", None)):
        found |= {prefix + key: ratio for key, ratio in _ratios(truth, predicted, axis).items()}
    return found


def _ratios(truth: _Array, predicted: _Array, axis: int | None) -> dict[str, _Array]:
    outcomes = (truth & predicted, ~truth & predicted, truth & ~predicted)
    tp, fp, fn = (np.atleast_1d(outcome.sum(axis=axis)) for outcome in outcomes)
    return {
        key: np.where(tp + fp + fn == 0, 1.0, above / np.maximum(below, 1))
        for key, above, below in (
            ("accuracy", tp, tp + fp + fn),
            ("precision", tp, tp + fp),
            ("recall", tp, tp + fn),
            ("f1", 2 * tp, 2 * tp + fp + fn),
        )
    }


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
