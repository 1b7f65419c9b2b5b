"""95% intervals for a rate: of a test set, and of a cross-validation."""

from __future__ import annotations

import math

import numpy as np

from c45py.data.table import Integers

Interval = tuple[float, float]
Flags = np.ndarray[tuple[int, ...], np.dtype[np.bool_]]

_DEVIATE_95 = 1.959963984540054
# Student's t for the fewest degrees of freedom, where the series below is too far out.
_EXACT_T_95 = {1: 12.7062, 2: 4.3027, 3: 3.1824}


def wilson_interval(rate: float, cases: float) -> Interval:
    """Wilson's 95% score interval for a rate that was seen in so many cases."""
    if not cases:
        return math.nan, math.nan
    spread = _DEVIATE_95**2 / cases
    centre = (rate + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4) / (1 + spread)
    # Rounding must not put the rate outside its own interval, at 0 or 1.
    return min(rate, max(centre - margin, 0.0)), max(rate, min(centre + margin, 1.0))


def grouped_interval(outcomes: Flags, groups: Integers) -> Interval:
    """The interval for the share of test cases whose outcome is true. It takes two groups to give one."""
    if not len(outcomes):
        return math.nan, math.nan
    return wilson_interval(float(outcomes.mean()), effective_cases(np.atleast_2d(outcomes), groups))


def cross_validated_interval(wrong: Flags, groups: Integers | None, folds: int) -> Interval:
    """The interval for the error rate. `wrong` has a row for each repeat and a column for each case.

    The folds learn from much the same cases, so their errors are not independent. Nadeau and Bengio's
    correction allows for that: it multiplies the variance by 1 / repeats + folds / (folds - 1).
    """
    inflation = 1 / len(wrong) + folds / (folds - 1)
    return wilson_interval(float(wrong.mean()), effective_cases(wrong, groups) / inflation)


def effective_cases(wrong: Flags, groups: Integers | None) -> float:
    """How many independent cases would tell the error rate as well as these do, by Korn and Graubard.

    The cases of a group tend to be wrong together, and few groups tell little of how much groups vary.
    """
    cases, rate = wrong.shape[1], float(wrong.mean())
    if groups is None:
        return cases
    _, group_of, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if len(sizes) == 1:
        return 0
    if rate in (0, 1):
        # Nothing shows how alike a group's cases are, so each group is taken to be right or wrong as one.
        effective = cases**2 / float(np.square(sizes, dtype=np.float64).sum())
    else:
        squares = [np.square(np.bincount(group_of, each) - each.mean() * sizes).sum() for each in wrong]
        variance = float(np.mean(squares)) / cases**2 * len(sizes) / (len(sizes) - 1)
        effective = min(cases, rate * (1 - rate) / variance) if variance else cases
    return effective * (_DEVIATE_95 / student_deviate(len(sizes) - 1)) ** 2


def student_deviate(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to three decimals, by its series in 1 / `freedom`."""
    if freedom in _EXACT_T_95:
        return _EXACT_T_95[freedom]
    z = _DEVIATE_95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + math.fsum(term / freedom**power for power, term in enumerate(terms, start=1))
