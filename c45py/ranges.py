"""The values that a parameter may take. The commands and the library check against the same ones."""

from __future__ import annotations

import numbers
from typing import NamedTuple

import numpy as np

from c45py.errors import OptionError

LARGEST_INT32 = 2**31 - 1


class Range(NamedTuple):
    whole: bool
    lowest: float
    highest: float

    def __str__(self) -> str:
        if self.whole:
            return f"a whole number from {self.lowest:,} to {self.highest:,}"
        start = "above 0 and up" if 0 < self.lowest < 1e-30 else f"from {self.lowest:g}"
        return f"a number {start} to {self.highest:g}"

    def check(self, name: str, value: object) -> float:
        """A library argument as a plain int or float, or an `OptionError` that states the range."""
        if isinstance(value, numbers.Integral if self.whole else numbers.Real) and not isinstance(
            value, bool
        ):
            number = int(value) if isinstance(value, numbers.Integral) else float(value)
            if self.lowest <= number <= self.highest:
                return number if self.whole else float(number)
        raise OptionError(f"{name} is {value!r}", f"Give {self}.")

    def parse(self, text: str) -> float:
        """A typed number, or a `ValueError` that states the range."""
        try:
            return self.check("", int(text) if self.whole else float(text))
        except ValueError:
            raise ValueError(str(self)) from None


class RangeOrWord(NamedTuple):
    """A number in a range, or one word, such as "auto"."""

    numbers: Range
    word: str

    def __str__(self) -> str:
        return f"{self.word}, or {self.numbers}"

    def check(self, name: str, value: object) -> float | str:
        if isinstance(value, str) and value == self.word:
            return self.word
        try:
            return self.numbers.check(name, value)
        except OptionError:
            raise OptionError(f"{name} is {value!r}", f"Give {self.word!r}, or {self.numbers}.") from None

    def parse(self, text: str) -> float | str:
        try:
            return text if text == self.word else self.numbers.parse(text)
        except ValueError:
            raise ValueError(str(self)) from None


JOBS = Range(True, 1, 4096)
SEED = Range(True, 0, 2**63 - 1)
FOLDS = Range(True, 2, LARGEST_INT32)
REPEATS = Range(True, 1, 1_000)
PERCENT = Range(False, 0, 100)
COUNT = Range(True, 0, LARGEST_INT32)
POSITIVE_COUNT = Range(True, 1, LARGEST_INT32)


def check_flag(name: str, value: object) -> bool:
    if not isinstance(value, (bool, np.bool_)):
        raise OptionError(f"{name} is {value!r}", "Give True or False.")
    return bool(value)


def check_jobs(jobs: object) -> int | None:
    """None stands for every core."""
    return None if jobs is None else int(JOBS.check("jobs", jobs))
