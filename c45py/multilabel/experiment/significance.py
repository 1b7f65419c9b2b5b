"""Whether two learners differ over several data sets."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from c45py.multilabel.experiment.design import Design
from c45py.multilabel.experiment.results import Result
from c45py.multilabel.measures import MEASURES

# Two means that are equal on paper may differ in their last bits, which is no difference to rank.
_DECIMALS = 12


class SignedRankTest(NamedTuple):
    lead: int
    """1 if the signed ranks favour the second learner, -1 if the first, and 0 if neither."""
    p: float
    holm_p: float


class Comparison(NamedTuple):
    """The two learners under one method at one level of noise. Its measures are corrected together."""

    method: str
    noise: float
    datasets: int
    verdicts: dict[str, SignedRankTest]

    @property
    def lowest_holm_p(self) -> float:
        """What the first measure would get if one learner won on every data set."""
        return min(1.0, len(self.verdicts) * 2 * 0.5**self.datasets)


def compare_learners(results: Sequence[Result], design: Design) -> list[Comparison]:
    comparisons = []
    for method in design.methods:
        for noise in design.noise:
            chosen = [result for result in results if (result.method, result.noise) == (method, noise)]
            first, second = ([r for r in chosen if r.options == options] for options in design.learners)
            comparisons.append(Comparison(method, noise, len(first), signed_rank_verdicts(first, second)))
    return comparisons


def signed_rank_verdicts(first: Sequence[Result], second: Sequence[Result]) -> dict[str, SignedRankTest]:
    """Wilcoxon's two-sided test of each measure, on two learners' results for the same data sets."""
    tests = [
        _signed_rank([measure.sign * (b.mean(key) - a.mean(key)) for a, b in zip(first, second, strict=True)])
        for key, measure in MEASURES.items()
    ]
    corrected = holm([p for _, p in tests])
    return {key: SignedRankTest(*test, p) for key, test, p in zip(MEASURES, tests, corrected, strict=True)}


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down correction: the k-th smallest of n is multiplied by n - k + 1, and none falls."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for smaller, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - smaller) * p_values[at])
        corrected[at] = min(1.0, highest)
    return corrected


def _signed_rank(gains: Sequence[float]) -> tuple[int, float]:
    """The side that the signed ranks favour, and the exact two-sided p.

    SciPy's p is not used: where gains tie, it is one of several approximations, by SciPy's version.
    """
    rounded = np.array([round(gain, _DECIMALS) for gain in gains], np.float64)
    differences = rounded[(rounded != 0) & ~np.isnan(rounded)]
    ranks = _doubled_ranks(np.abs(differences))
    for_second = int(ranks[differences > 0].sum())
    for_first = int(ranks[differences < 0].sum())
    one_tail = _chance_of_sum_up_to(min(for_first, for_second), ranks.tolist())
    return int(np.sign(for_second - for_first)), min(1.0, 2 * one_tail)


def _doubled_ranks(sizes: np.ndarray) -> np.ndarray:
    """Twice each size's rank from 1. Equal sizes share their mean rank, which doubling makes whole."""
    ordered = np.sort(sizes)
    lowest = ordered.searchsorted(sizes, "left") + 1
    highest = ordered.searchsorted(sizes, "right")
    doubled: np.ndarray = lowest + highest
    return doubled


def _chance_of_sum_up_to(limit: int, ranks: Sequence[int]) -> float:
    """The chance that `ranks` add up to at most `limit`, if a fair coin decides whether each one counts."""
    chances = np.zeros(limit + 1)
    chances[0] = 1
    for rank in ranks:
        if_counted = np.concatenate([np.zeros(rank), chances])[: limit + 1]
        chances = (chances + if_counted) / 2
    return math.fsum(chances)
