"""When a class counts as rare."""

from __future__ import annotations

from typing import Any

import numpy as np

# A class is rare if the commonest has at least this many times its cases.
_TIMES_AS_COMMON = 3


def rare_class(counts: np.ndarray[Any, Any]) -> int | None:
    """The rarest class that has cases, if it is rare. `counts` has each class's cases, or their weight."""
    rarest = int(np.where(counts > 0, counts, np.inf).argmin())
    is_rare = _TIMES_AS_COMMON * counts[rarest] <= counts.max()
    return rarest if is_rare else None
