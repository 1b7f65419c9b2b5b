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
    """`name` is the parameter or the column that gave them."""
    if weights is None:
        return None
    try:
        given = np.asarray(weights)
        checked = np.asarray(given, np.float64) if given.dtype.kind in "biufO" else None
    except (TypeError, ValueError, OverflowError):
        checked = None
    if checked is None or checked.shape not in ((), (rows,)):
        raise InputError(f"{name} is not a list of {rows:,} numbers", "Give each case one weight.")
    checked = np.broadcast_to(checked, rows)
    if not (checked >= 0).all():
        at = int((checked >= 0).argmin())
        raise InputError(f"{name} is {checked[at]} in row {at}", "Give weights that are 0 or more.")
    if checked.max() > MOST_WEIGHT or checked.sum() > MOST_WEIGHT:
        raise InputError(f"{name} adds up to more than {MOST_WEIGHT:g}", "Scale the weights down.")
    if not checked.any():
        raise InputError(f"{name} is zero for every case", "Give at least one case a weight above zero.")
    # Small weights are scaled up to average 1 anyway, and these would vanish in float32 first.
    scaled = checked / checked.max() if checked.max() < _TINY else checked
    return np.abs(scaled).astype(np.float32)


def check_some_weight(total: float) -> None:
    """Refuse cases whose weights add up to nothing, since there is then nothing to learn from."""
    if not total:
        raise InputError("every case's weight is zero", "Give at least one case a weight above zero.")


def joined_weights(parts: Sequence[tuple[Floats | None, int]]) -> Floats | None:
    """The weights of several sets of cases in turn. Each part is a set's weights, and its number of cases."""
    if all(weights is None for weights, _ in parts):
        return None
    return np.concatenate(
        [np.ones(cases, np.float32) if weights is None else weights for weights, cases in parts]
    )
