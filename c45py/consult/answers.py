"""What a user knows of one attribute. Every number is a float32, and an unknown answer is None."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from c45py.data.cells import float32
from c45py.data.schema import Attribute
from c45py.data.value_text import TextStyle, classic_text
from c45py.tree.descent import first_share
from c45py.wording import printable

NEGLIGIBLE, NEARLY_CERTAIN = 0.01, 0.99
"""Release 8 takes a probability below the first for 0, and one above the second for 1."""


class Interval(NamedTuple):
    """A continuous value that is equally likely to lie anywhere from `low` to `high`."""

    low: float
    high: float


class Steps(NamedTuple):
    """A date or a level that is equally likely to be each of those from `low` to `high`, both included."""

    low: int
    high: int

    def first_share(self, lower: float, threshold: float, upper: float) -> float:
        """How much of the case takes the first branch of a test. A hard threshold is its own bounds."""
        last_wholly_below = max(min(self.high, math.floor(lower)), self.low - 1)
        near_threshold = range(last_wholly_below + 1, min(self.high, math.floor(upper)) + 1)
        wholly_below = last_wholly_below - self.low + 1
        partly_below = sum(first_share(step, lower, threshold, upper) for step in near_threshold)
        return float32((wholly_below + partly_below) / (self.high - self.low + 1))


class Chances(NamedTuple):
    """The probability of each of a discrete attribute's values."""

    of_value: tuple[float, ...]


Answer = Interval | Steps | Chances


def is_spread(answer: Answer | None) -> bool:
    """Whether it is a range, or gives several values a chance."""
    if isinstance(answer, Chances):
        return sum(chance > 0 for chance in answer.of_value) > 1
    return answer is not None and answer.low < answer.high


def total(numbers: Iterable[float], start: float = 0.0) -> float:
    """The sum in float32, rounded at each step."""
    for number in numbers:
        start = float32(start + number)
    return start


def without_overflow(*places: float) -> tuple[float, ...]:
    """These places on a line, shrunk together if float32 could not hold the distances between them."""
    too_far = math.isinf(float32(max(places) - min(places)))
    return tuple(place / 4 for place in places) if too_far else places


def answer_text(answer: Answer, attribute: Attribute, style: TextStyle = classic_text) -> str:
    """An answer as it might have been typed."""
    if not isinstance(answer, Chances):
        is_range = answer.high > answer.low + NEGLIGIBLE
        ends = [answer.low, answer.high] if is_range else [answer.low]
        return printable(" - ".join(style(attribute, end) for end in ends))
    return ", ".join(
        printable(value) + (f": {chance:.2f}" if chance < NEARLY_CERTAIN else "")
        for value, chance in zip(attribute.values, answer.of_value, strict=True)
        if chance > NEGLIGIBLE
    )
