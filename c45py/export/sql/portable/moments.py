"""Turns a date, a timestamp, a time or a duration into the number that the engine sees.

The databases share no function for dates, but each casts its own types to ISO text. So this cuts up that
text, with SUBSTR and LTRIM, and does the calendar's arithmetic itself.
"""

from __future__ import annotations

from c45py.data.dates import SECONDS_IN_A_DAY
from c45py.data.schema import Notation

_SIGNED_DIGITS = "'+-0123456789'"
_DAYS_BEFORE_1970 = 719_469  # From the last day of February in the year 0.
_MARGIN = " " * 8


def is_readable(text: str, notation: Notation) -> str:
    """Whether `text`, in lower case, has the shape that `moment_number` reads."""
    if notation.is_moment:
        shapes = ("____-__-__", "____-__-____:__%", "____-__-_____:__%")
        return " OR ".join(f"{text} LIKE '{shape}'" for shape in shapes)
    has_no_months = f"{text} NOT LIKE '%mon%' AND {text} NOT LIKE '%year%'"
    return f"({text} LIKE '%_:__%' OR {text} LIKE '% day%') AND {has_no_months}"


def moment_number(text: str, notation: Notation) -> str:
    """A subquery that gives the number for `text`, which is in lower case. Other shapes give NULL."""
    steps = [f"CASE WHEN {is_readable(text, notation)} THEN {text} END AS iso"]
    if notation.is_moment:
        steps += _calendar_steps()
    else:
        steps += _stopwatch_steps()
    steps += _clock_steps()
    steps += _closing_steps(notation)
    query = f"SELECT {steps[0]}"
    for number, columns in enumerate(steps[1:], 1):
        query = f"SELECT {columns}\n{_MARGIN}FROM ({query}) AS step{number}"
    return f"({query})"


def _calendar_steps() -> list[str]:
    """Gives ``days`` since 1970, and the ``clock``. Years start in March, so that leap days come last."""
    year, month, day = (
        _whole(f"SUBSTR(iso, {start}, {length})") for start, length in ((1, 4), (6, 2), (9, 2))
    )
    leap_days = f"{_quotient('y', 4)} - {_quotient('y', 100)} + {_quotient('y', 400)}"
    return [
        f"{year} - CASE WHEN {month} < 3 THEN 1 ELSE 0 END AS y, ({month} + 9) % 12 AS m, {day} AS d, "
        "SUBSTR(iso, 12) AS clock",
        f"365 * y + {leap_days} + {_quotient('(153 * m + 2)', 5)} + d - {_DAYS_BEFORE_1970} AS days, clock",
    ]


def _stopwatch_steps() -> list[str]:
    """Gives the ``days`` and the ``clock`` of a text such as 1 day 02:03:00."""
    rest = f"LTRIM(iso, {_SIGNED_DIGITS})"
    return [
        f"CASE WHEN iso LIKE '% day%' THEN CAST({_before('iso', rest)} AS BIGINT) ELSE 0 END AS days, "
        f"CASE WHEN iso LIKE '% day%' THEN LTRIM({rest}, ' days,') ELSE iso END AS clock"
    ]


def _clock_steps() -> list[str]:
    """Gives ``days``, ``sign``, the ``minutes`` in all, and the texts ``seconds`` and ``zone``."""
    hours = _whole(f"LTRIM({_before('clock', 'rest')}, '+-')")
    of_the_day = (
        f"CASE WHEN rest LIKE '%pm%' THEN {hours} % 12 + 12 WHEN rest LIKE '%am%' THEN {hours} % 12 "
        f"ELSE {hours} END"
    )
    after_seconds = "LTRIM(SUBSTR(rest, 5), '0123456789.')"
    has_seconds = "SUBSTR(rest, 4, 1) = ':'"
    return [
        f"days, clock, LTRIM(clock, {_SIGNED_DIGITS}) AS rest",
        "days, CASE WHEN clock LIKE '-%' THEN -1 ELSE 1 END AS sign, "
        f"{of_the_day} * 60 + {_whole('SUBSTR(rest, 2, 2)')} AS minutes, "
        f"CASE WHEN {has_seconds} THEN {_before('SUBSTR(rest, 5)', after_seconds)} ELSE '' END AS seconds, "
        "REPLACE(LTRIM(rest, ':0123456789. apmutcgz'), ':', '') AS zone",
    ]


def _closing_steps(notation: Notation) -> list[str]:
    """As `moment_number` and `clock_number` in `c45py.data.notations` do."""
    midnight = f"days * {SECONDS_IN_A_DAY}"
    if notation.measure == "duration":
        return [f"{midnight} + sign * (minutes * 60 + CAST('0' || seconds AS DOUBLE PRECISION))"]
    on_the_clock = f"{midnight} + sign * (minutes * 60 + {_whole('SUBSTR(seconds, 1, 2)')})"
    if notation.measure == "time":
        return [on_the_clock]
    ahead = f"({_whole('SUBSTR(zone, 2, 2)')} * 3600 + {_whole('SUBSTR(zone, 4, 2)')} * 60)"
    moment = f"{on_the_clock} - CASE WHEN zone LIKE '-%' THEN -1 ELSE 1 END * {ahead}"
    if notation.measure == "timestamp":
        return [f"{moment} - ({notation.origin})"]
    # The remainder of a negative number is negative, so the days are counted from long before.
    return [
        f"{moment} + CAST({_DAYS_BEFORE_1970} AS BIGINT) * {SECONDS_IN_A_DAY} AS moment",
        f"{_quotient('moment', SECONDS_IN_A_DAY)} - {_DAYS_BEFORE_1970}",
    ]


def _whole(digits: str) -> str:
    """The number that some digits spell, or 0 if there are none."""
    return f"CAST('0' || {digits} AS BIGINT)"


def _before(text: str, ending: str) -> str:
    return f"SUBSTR({text}, 1, LENGTH({text}) - LENGTH({ending}))"


def _quotient(dividend: str, divisor: int) -> str:
    """Rounded down, whether or not the database divides whole numbers exactly."""
    return f"({dividend} - {dividend} % {divisor}) / {divisor}"
