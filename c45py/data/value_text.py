"""Words a threshold or a value of a continuous attribute. Nothing else does.

There are three styles: Release 8's, an exact one, and one that is rounded for reading. In each of them a
date, a time, a duration or an ordered level prints as what it is.

A threshold may lie between two days, seconds or levels. It then prints as the lower of the two, since
``<=`` and ``>`` divide the cases there in just the same way.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache, partial

import numpy as np

from c45py.data.cells import EXACT_IN_FLOAT32, float32
from c45py.data.schema import Attribute

PlainValue = float | str | date | datetime | time | timedelta
"""A number, the name of a level or of a discrete value, or one of Python's types for dates and times."""
TextStyle = Callable[[Attribute, float], str]
"""`classic_text` or `exact_text`, for code that serves both Release 8's reports and ours."""

_EPOCH = datetime(1970, 1, 1)
_MINUTE = 60
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR
_FIRST_SECOND = int((datetime(1, 1, 1) - _EPOCH).total_seconds())
_LAST_SECOND = int((datetime(9999, 12, 31, 23, 59, 59) - _EPOCH).total_seconds())
_LONGEST_DURATION = timedelta.max.days * _DAY
_EXPECTED = {
    "date": "a date such as 2023-05-04",
    "timestamp": "a date and a time such as 2023-05-04T08:45",
    "time": "a time such as 08:45",
    "duration": "a duration such as 01:03:00",
    "level": "one of its levels",
}
_DIGITS_FOR_READING = 4
_DIGITS_OF_FLOAT32 = 9
_SHARE_OF_GAP = 1 / 4  # Rounding for reading may move a threshold by this much of the way to its neighbour.


def classic_text(attribute: Attribute, number: float, number_format: str = "g") -> str:
    """`number` as Release 8 prints it: to six digits, unless `number_format` is another of printf's."""
    return classic_wording(attribute, number_format)(number)


def classic_wording(attribute: Attribute, number_format: str = "g") -> Callable[[float], str]:
    """The function that gives `classic_text` for one attribute's numbers.

    For plain numbers it is the format's own ``%`` operator, which is fast since it runs no Python code.
    """
    if attribute.notation.is_numeric:
        return f"%{number_format}".__mod__
    return partial(exact_text, attribute)


def exact_text(attribute: Attribute, number: float) -> str:
    """The shortest text that is read back as `number`."""
    return plain_text(plain_value(attribute, number))


def midpoint_text(attribute: Attribute, number: float) -> str:
    """The text of a number that lies halfway between two values: 2.45, and not 2.4499998.

    Halving a sum may leave an error in float32's last bit. So six digits serve if they are that close.
    """
    six_digits = float32(float(f"{number:g}"))
    last_bit = np.spacing(np.float32(abs(number)))
    is_as_good = abs(six_digits - number) <= last_bit
    return classic_text(attribute, number) if is_as_good else exact_text(attribute, number)


def rounded_text(attribute: Attribute, number: float, others: Sequence[float] = ()) -> str:
    """`number` for a picture or a page: four digits, or a timestamp to the minute.

    It keeps more where less would mislead. Rounding never takes it past a whole number, nor close to one of
    the `others`, which are the model's thresholds on this attribute, in ascending order.
    """
    leeway = _distance_to_nearest(float32(number), others) * _SHARE_OF_GAP
    value = plain_value(attribute, number)
    if isinstance(value, datetime):
        if value.second < leeway:
            value = value.replace(second=0)
        return plain_text(value).replace("T", " ")
    if isinstance(value, timedelta):
        return plain_text(timedelta(seconds=_rounded(value.total_seconds(), leeway)))
    if isinstance(value, (int, float)):
        return plain_text(_rounded(value, leeway)).removesuffix(".0")
    return plain_text(value)


def plain_value(attribute: Attribute, number: float) -> PlainValue:
    """What `number` stands for: a number, a date, a datetime, a time, a timedelta, or a name."""
    if attribute.values:
        return attribute.values[int(number)]
    notation = attribute.notation
    if notation.measure == "level":
        return notation.levels[_whole(number, 0, len(notation.levels) - 1)]
    if notation.measure == "date":
        days = _whole(number, _FIRST_SECOND // _DAY, _LAST_SECOND // _DAY)
        return _EPOCH.date() + timedelta(days=days)
    if notation.measure == "timestamp":
        seconds = _roundest_second(number, notation.origin)
        return _EPOCH + timedelta(seconds=_whole(seconds, _FIRST_SECOND, _LAST_SECOND))
    if notation.measure == "time":
        return (_EPOCH + timedelta(seconds=_whole(number, 0, _DAY - 1))).time()
    if notation.measure == "duration":
        return _duration(number)
    return shortest(number)


def plain_text(value: PlainValue) -> str:
    """The text of a `plain_value`. A time of day shows its seconds only if it has some."""
    if isinstance(value, (datetime, time)):
        return value.isoformat(timespec="seconds" if value.second else "minutes")
    if isinstance(value, timedelta):
        return _duration_text(value)
    return str(value)


def expected_text(attribute: Attribute) -> str:
    """What a message asks for in place of a bad value of a continuous attribute."""
    return _EXPECTED.get(attribute.notation.measure, "a number")


def coding_text(attribute: Attribute) -> str:
    """What the numbers of a date, a time or a level count, for a file that can hold only the numbers."""
    notation = attribute.notation
    if notation.measure == "level":
        return ", ".join(f"{position} for {level}" for position, level in enumerate(notation.levels))
    if notation.is_moment:
        unit = "days" if notation.measure == "date" else "seconds"
        return f"{unit} since {exact_text(attribute, 0)}"
    return "seconds since midnight" if notation.measure == "time" else "seconds"


def upper_bound(attribute: Attribute, number: float) -> float:
    """The number to print for the upper bound of a soft threshold.

    Values below that bound take both branches. So a bound that lies between two days, seconds or levels is
    rounded up, where a threshold is rounded down.
    """
    if attribute.notation.measure in ("date", "timestamp", "time", "level") and math.isfinite(number):
        return math.ceil(number)
    return number


@lru_cache(maxsize=4096)  # The counts of a tree's nodes repeat a great deal.
def shortest(number: float) -> float:
    """The number with the fewest digits that is `number` in float32: 0.1, not 0.10000000149."""
    number = float32(number)
    if number.is_integer() and abs(number) <= EXACT_IN_FLOAT32:
        return int(number)
    short = float(str(np.float32(number)))
    # Rounding twice, through float64, misses for a very few numbers.
    return short if float32(short) == number else number


def _whole(number: float, lowest: int, highest: int) -> int:
    """`number` rounded down, and kept within these limits. Only a damaged model has one outside them."""
    return math.floor(min(max(number, lowest), highest))


def _roundest_second(number: float, origin: int) -> float:
    """The seconds that ``origin + number`` stands for: a whole day, hour or minute, if one fits.

    Far from the origin, one float32 stands for several seconds. The roundest of them is the likeliest to have
    been in the data.
    """
    seconds = origin + number
    if math.isfinite(seconds):
        for unit in (_DAY, _HOUR, _MINUTE):
            candidate = round(seconds / unit) * unit
            if float32(candidate - origin) == number:
                return candidate
    return seconds


def _duration(number: float) -> timedelta:
    """The length of time that a float32 of seconds stands for, kept within what a timedelta can hold."""
    seconds = _roundest_second(number, origin=0) if float(number).is_integer() else shortest(number)
    return timedelta(seconds=min(max(seconds, -_LONGEST_DURATION), _LONGEST_DURATION))


def _duration_text(duration: timedelta) -> str:
    """A duration as in 26:03:00 or -00:00:01.5. The hours go on past 24."""
    sign = "-" if duration < timedelta(0) else ""
    length = abs(duration)
    hours, rest = divmod(length // timedelta(seconds=1), _HOUR)
    minutes, seconds = divmod(rest, _MINUTE)
    fraction = f".{length.microseconds:06}".rstrip(".0") if length.microseconds else ""
    return f"{sign}{hours:02}:{minutes:02}:{seconds:02}{fraction}"


def _distance_to_nearest(number: float, others: Sequence[float]) -> float:
    """How far `number` is from the nearest of the sorted `others` that differs from it."""
    from bisect import bisect_left, bisect_right  # Only pictures need it, and every command loads this file.

    below = bisect_left(others, number) - 1
    above = bisect_right(others, number)
    distances = [abs(others[at] - number) for at in (below, above) if 0 <= at < len(others)]
    return min(distances, default=math.inf)


def _rounded(number: float, leeway: float) -> float:
    """`number` with as few digits as keep it within `leeway`, and between the same two whole numbers."""
    if not math.isfinite(number):
        return number
    for digits in range(_DIGITS_FOR_READING, _DIGITS_OF_FLOAT32):
        rounded = float(f"{number:.{digits}g}")
        same_side = math.floor(rounded) == math.floor(number) and math.ceil(rounded) == math.ceil(number)
        if same_side and abs(rounded - number) < leeway:
            return rounded
    return number
