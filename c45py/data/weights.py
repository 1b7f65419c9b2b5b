"""Checks the cases' starting weights."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from c45py.data.table import Floats
from c45py.errors import InputError

MOST_WEIGHT = 1e15
"""The most that the weights of all the cases may add up to."""
_TINY = 1e-20


def checked_weights(weights: Any, rows: int, name: str) -> Floats | None:
    """The weights of `rows` cases as float32, or an error that names the parameter or column `name`."""
    if weights is None:
        return None
    numbers = _one_for_each_case(weights, rows, name)
    if not rows:  # Whoever reads the cases says that there are none.
        return numbers.astype(np.float32)
    _check_range(numbers, name)
    # Small weights are scaled up to average 1 anyway, and tiny ones would vanish in float32 first.
    heaviest = numbers.max()
    scaled = numbers / heaviest if heaviest < _TINY else numbers
    rounded: Floats = np.abs(scaled).astype(np.float32)  # A weight of -0 becomes 0.
    return rounded


def _check_range(weights: np.ndarray[Any, np.dtype[np.float64]], name: str) -> None:
    """Refuses a weight that is negative or NaN, and weights that add up to too much or to nothing."""
    is_usable = weights >= 0
    if not is_usable.all():
        row = int(is_usable.argmin())
        raise InputError(f"{name} is {weights[row]} in row {row}", "Give weights that are 0 or more.")
    heaviest = weights.max()
    if heaviest > MOST_WEIGHT or weights.sum() > MOST_WEIGHT:  # The first keeps the sum from overflowing.
        raise InputError(f"{name} adds up to more than {MOST_WEIGHT:g}", "Scale the weights down.")
    if heaviest == 0:
        raise InputError(f"{name} is zero for every case", "Give at least one case a weight above zero.")


def _one_for_each_case(weights: Any, rows: int, name: str) -> np.ndarray[Any, np.dtype[np.float64]]:
    """`weights` as `rows` numbers. A single number serves for every case."""
    try:
        given = np.asarray(weights)
        may_be_numbers = given.dtype.kind in "biufO"  # Booleans, integers, unsigned, floats or objects.
        if may_be_numbers and given.shape in ((), (rows,)):
            return np.broadcast_to(np.asarray(given, np.float64), rows)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} is not a list of {rows:,} numbers", "Give each case one weight.")


def check_some_weight(total: float) -> None:
    """Refuse cases whose weights add up to nothing, since there is then nothing to learn from."""
    if not total:
        raise InputError("every case's weight is zero", "Give at least one case a weight above zero.")


def joined_weights(parts: Sequence[tuple[Floats | None, int]]) -> Floats | None:
    """The weights of several sets of cases in turn, or None if no set has any.

    Each part is a set's weights, where None means 1 for each case, and its number of cases.
    """
    if all(weights is None for weights, _ in parts):
        return None
    return np.concatenate(
        [np.ones(cases, np.float32) if weights is None else weights for weights, cases in parts]
    )
