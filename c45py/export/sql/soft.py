"""The stretches of values in which a continuous test shares a case between its branches by one formula."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from c45py.export.sql.syntax import highest_at_most, lowest_at_least

_SOFT_MARGIN = 0.001  # As in `first_share`, which exported Python copies, so that it can name no constant.


class Slope(NamedTuple):
    """Up to the value `last`, the first branch gets ``base - 0.5 * (value - origin) / span`` of a case."""

    last: float
    base: float
    origin: float
    span: float


class Sharing(NamedTuple):
    """The pieces of `first_share`, with bounds that hold for a float64."""

    start: float
    """Up to here, the first branch gets the whole case."""
    slopes: list[Slope]
    """A hard threshold has none."""

    @property
    def end(self) -> float:
        """Above this, the second branch gets the whole case."""
        return self.slopes[-1].last if self.slopes else self.start


def sharing(test: Any) -> Sharing:
    """`test` is the node record of a continuous test."""
    lower, threshold, upper = test[["lower", "threshold", "upper"]].item()
    below_upper = math.nextafter(lowest_at_least(upper), -math.inf)
    found = Sharing(highest_at_most(lower), [])
    for slope in (
        Slope(highest_at_most(threshold), 1, lower, threshold - lower + _SOFT_MARGIN),
        Slope(below_upper, 0.5, threshold, upper - threshold + _SOFT_MARGIN),
    ):
        if slope.last > found.end:
            found.slopes.append(slope)
    return found
