"""The settings of one fit."""

from __future__ import annotations

import math
import numbers
from dataclasses import dataclass

import numpy as np

from c45py.errors import OptionError

# name: whether it is whole, lowest, highest
RANGES: dict[str, tuple[bool, float, float]] = {
    "min_cases": (True, 1, 2**31 - 1),
    "confidence": (False, 0.001, 100),
    "trials": (True, 1, 10_000),
    "window": (True, 1, 2**31 - 1),
    "increment": (True, 1, 2**31 - 1),
    "credal_s": (False, math.ulp(0), 1e15),
    "seed": (True, 0, 2**63 - 1),
}
_OPTIONAL = ("min_cases", "trials", "window", "increment")


@dataclass(frozen=True)
class Options:
    """How to learn a tree. The defaults are Release 8's."""

    gain: bool = False
    """Choose tests by gain, not by gain ratio (``-g``)."""
    subsets: bool = False
    """Test discrete attributes by groups of values (``-s``)."""
    min_cases: int | None = None
    """A test needs two branches with this many cases (``-m``). None is 2, or 1 with `textbook`."""
    confidence: float = 25.0
    """The pruning confidence in percent (``-c``). Lower prunes more."""
    soft_thresholds: bool = False
    """Soften the thresholds of continuous tests (``-p``)."""
    trials: int | None = None
    """Windowing's number of trees (``-t``). This, `window` or `increment` switches windowing on."""
    window: int | None = None
    """The first window's size (``-w``)."""
    increment: int | None = None
    """The most cases that join the window in a cycle (``-i``)."""
    credal: bool = False
    """Use Credal C4.5's gain (``-C``)."""
    credal_s: float = 1.0
    """The s of the imprecise Dirichlet model."""
    textbook: bool = False
    """Grow the tree that courses describe: plain gain, midpoints, no pruning."""
    midpoints: bool = False
    """Put thresholds midway between values, not at a value of the training data."""
    prune: bool = True
    """Prune the grown tree."""
    keep_min_cases: bool = False
    """Keep `min_cases` where Release 8 slips to 1 under `subsets`."""
    seed: int = 0
    """Breaks `textbook`'s ties between attributes."""

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            if value is None and name in _OPTIONAL:
                continue
            checked = check_number(name, value, *RANGES[name]) if name in RANGES else check_flag(name, value)
            object.__setattr__(self, name, checked)

    @property
    def min_cases_or_default(self) -> int:
        return self.min_cases or (1 if self.textbook else 2)

    @property
    def windowing(self) -> bool:
        return (self.trials, self.window, self.increment) != (None, None, None)


def check_flag(name: str, value: object) -> bool:
    if not isinstance(value, (bool, np.bool_)):
        raise OptionError(f"{name} is {value!r}", "Give True or False.")
    return bool(value)


def check_number(name: str, value: object, whole: bool, lowest: float, highest: float) -> float:
    """`value` as a plain int or float, or an `OptionError` that states the range."""
    if isinstance(value, numbers.Integral if whole else numbers.Real) and not isinstance(value, bool):
        number = int(value) if isinstance(value, numbers.Integral) else float(value)
        if lowest <= number <= highest:
            return number if whole else float(number)
    raise OptionError(f"{name} is {value!r}", f"Give {describe_range(whole, lowest, highest)}.")


def describe_range(whole: bool, lowest: float, highest: float) -> str:
    if whole:
        return f"a whole number from {lowest:,} to {highest:,}"
    start = "above 0 and up" if 0 < lowest < 1e-300 else f"from {lowest:g}"
    return f"a number {start} to {highest:g}"
