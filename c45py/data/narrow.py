"""Warns of continuous attributes that C4.5 can never split."""

from __future__ import annotations

import numpy as np

from c45py.data.schema import Attribute
from c45py.data.table import Floats
from c45py.notices import Notify, warning
from c45py.wording import quoted_list

_LEAST_GAP = 1e-5  # A cut needs two neighbouring values that are further apart.
_BLOCK_CELLS = 2**20


def warn_of_narrow_attributes(attributes: tuple[Attribute, ...], values: Floats, notify: Notify) -> None:
    """One warning for those that have several distinct values, all within 0.00001 of each other."""
    suspects = np.flatnonzero([attribute.kind == "continuous" for attribute in attributes])
    low, high = np.full((2, len(suspects)), np.nan)
    # The first few rows clear nearly every column, and only the others are read further.
    start, rows = 0, 16
    while start < len(values) and len(suspects):
        block = values[start : start + rows, suspects]
        low, high = np.fmin(low, np.fmin.reduce(block)), np.fmax(high, np.fmax.reduce(block))
        narrow = ~(low < high - _LEAST_GAP)
        suspects, low, high = suspects[narrow], low[narrow], high[narrow]
        start, rows = start + rows, min(8 * rows, _BLOCK_CELLS // max(len(suspects), 1))
    if names := [attributes[column].name for column in suspects[low < high]]:
        notify(
            warning(
                f"the values of {quoted_list(names)} all lie within 0.00001, so C4.5 can never split them."
                " Multiply them by a large number."
            )
        )
