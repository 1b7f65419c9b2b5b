"""When a class counts as rare."""

from __future__ import annotations

from typing import Any

import numpy as np

# A class is rare if the commonest has at least this many times its cases.
_RARE = 3


def rare_class(counts: np.ndarray[Any, Any]) -> int | None:
    """The rarest class that has cases, if it is rare. `counts` has each class's cases, or their weight."""
    rarest = int(np.where(counts > 0, counts, np.inf).argmin())
    return rarest if _RARE * counts[rarest] <= counts.max() else None
