"""Reads one cell as a moment, or as a length of time.

Exported Python holds a copy of everything below the imports, so this needs only the standard library.
"""

from __future__ import annotations

import datetime
import functools
import re
from typing import Any

from c45py.data.cells import value_name

SECONDS_IN_A_DAY = 86_400
EPOCH = datetime.datetime(1970, 1, 1)
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
ISO_DAY = re.compile("([0-9]{4})-([0-9]{2})-([0-9]{2})")
# A day of the week that opens a text, such as Thu, Thurs. or Thursday.
WEEKDAY = r"(?i)^(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b\.?"
# The ending of 1st, 2nd, 3rd or 4th.
ORDINAL_ENDING = r"(?i)(?<=[0-9])(st|nd|rd|th)\b"
# A word that is long enough to name a month, and any period that shortens it.
LONG_WORD = r"([A-Za-z]{3,})\.?"
# Such as 8:45, 08:45:30.5, 8:45 PM or 08:45:30+01:00.
CLOCK = re.compile(
    r"(?P<hours>[0-9]{1,2}):(?P<minutes>[0-5][0-9])(?::(?P<seconds>[0-5][0-9](?:[.,][0-9]+)?))?"
    r"(?: ?(?P<half>[AaPp])\.?[Mm]\.?)?"
    r"(?: ?(?:Z|UTC|GMT))?"
    r"(?: ?(?P<zone_sign>[+-])(?P<zone_hours>[01][0-9])(?::?(?P<zone_minutes>[0-5][0-9]))?)?"
)
# Any spelling of a day and then a clock, such as 2023-05-04T08:45 or May 4, 2023 at 8:45 PM.
DAY_AND_CLOCK = re.compile("(?P<day>.{1,60}?)(?:T|,? +|,? at )" + CLOCK.pattern)
# Such as 26:03:00, or as pandas and Python write it: 1 days 02:03:00, and 1 day, 2:03:00.
STOPWATCH = re.compile(
    r"(?:(?P<days>-?[0-9]{1,9}) days?,? )?"
    r"(?P<sign>[+-])?(?P<hours>[0-9]{1,9}):(?P<minutes>[0-5][0-9])(?::(?P<seconds>[0-5][0-9](?:[.,][0-9]+)?))?"
)
WHOLE_DAYS = re.compile("(?P<days>-?[0-9]{1,9}) days?")
# Such as PT26H3M or P1DT2H3M0.5S.
ISO_DURATION = re.compile(
    r"(?P<sign>-)?P(?=.)(?:(?P<days>-?[0-9]{1,9})D)?"
    r"(?:T(?=.)(?:(?P<hours>[0-9]{1,9})H)?(?:(?P<minutes>[0-9]{1,9})M)?"
    r"(?:(?P<seconds>[0-9]{1,12}(?:[.,][0-9]+)?)S)?)?"
)


def cell_moment(cell: Any, pattern: str = "") -> int | None:
    """The whole seconds from 1970-01-01 00:00 UTC to a date or a timestamp, or None if it is neither.

    Text is read by the ``strptime`` `pattern`, or else as ISO. A moment with no time zone counts as UTC.
    """
    if type(cell).__name__ == "datetime64":
        cell = cell.astype("datetime64[s]").item()
    if isinstance(cell, datetime.date):
        return seconds_since_epoch(cell)
    text = value_name(cell)
    if pattern_has_clock(pattern):
        moment = parse_by_pattern(text, pattern)
        if moment is not None:
            return seconds_since_epoch(moment)
    return moment_of_text(text, pattern)


def cell_seconds(cell: Any, pattern: str = "") -> float | None:
    """The seconds of a duration, or from midnight to a time of day. None if the cell is neither."""
    if type(cell).__name__ == "timedelta64":
        cell = cell.astype("timedelta64[us]").item()
    if isinstance(cell, datetime.timedelta):
        return cell.total_seconds()
    if isinstance(cell, datetime.time):
        return seconds_since_midnight(cell)
    text = value_name(cell)
    moment = parse_by_pattern(text, pattern) if pattern else None
    if moment is not None:
        return seconds_since_midnight(moment.time())
    seconds = time_of_text(text)
    return duration_of_text(text) if seconds is None else seconds


def time_of_text(text: str) -> float | None:
    """The seconds since midnight in a text such as 8:45 PM, or None if it is no time of day."""
    clock = CLOCK.fullmatch(text)
    if clock is None:
        return None
    # In 08:00-09:00, what looks like a time zone is the end of a range.
    is_range = clock["zone_sign"] == "-" and not clock["seconds"]
    return None if is_range else clock_seconds(clock)


def seconds_since_epoch(moment: datetime.date) -> int:
    """The whole seconds from 1970-01-01 00:00 UTC to a date's midnight, or to a datetime."""
    seconds = (moment.toordinal() - EPOCH.toordinal()) * SECONDS_IN_A_DAY
    if not isinstance(moment, datetime.datetime):
        return seconds
    zone = moment.utcoffset() or datetime.timedelta()
    return seconds + int(seconds_since_midnight(moment.time())) - int(zone.total_seconds())


def seconds_since_midnight(time: datetime.time) -> float:
    """The seconds from midnight to what the clock shows, in whichever zone it is."""
    return time.hour * 3600 + time.minute * 60 + time.second + time.microsecond / 1e6


def moment_of_text(text: str, pattern: str) -> int | None:
    """The seconds since 1970 in a text such as 4/5/2023 or 4/5/2023 08:45+01:00, or None if it has none.

    The day is written by `pattern`, or else as ISO. The time of day and the zone are optional.
    """
    day_and_clock = DAY_AND_CLOCK.fullmatch(text)
    if day_and_clock is None:
        return midnight_of_text(text, pattern)
    midnight = midnight_of_text(day_and_clock["day"], pattern)
    seconds = clock_seconds(day_and_clock)
    if midnight is None or seconds is None:
        return None
    return midnight + int(seconds) - zone_seconds(day_and_clock)


@functools.lru_cache(maxsize=2**14)
def midnight_of_text(text: str, pattern: str) -> int | None:
    """The seconds since 1970 of a day that is written by `pattern` or as ISO. None if it is neither."""
    day = parse_by_pattern(text, pattern) if pattern else None
    if day is not None:
        return seconds_since_epoch(day)
    iso = ISO_DAY.fullmatch(text)
    if iso is None:
        return None
    try:
        return seconds_since_epoch(datetime.date(*map(int, iso.groups())))
    except ValueError:
        return None


def clock_seconds(clock: re.Match[str]) -> float | None:
    """The seconds since midnight in a match of `CLOCK`, or None if no clock shows that hour."""
    hours = int(clock["hours"])
    if clock["half"]:  # The A of AM, or the P of PM.
        if hours > 12:
            return None
        is_afternoon = clock["half"] in "Pp"
        hours = hours % 12 + (12 if is_afternoon else 0)
    if hours > 23:
        return None
    seconds = float((clock["seconds"] or "0").replace(",", "."))
    return hours * 3600 + int(clock["minutes"]) * 60 + seconds


def zone_seconds(clock: re.Match[str]) -> int:
    """How many seconds the zone in a match of `CLOCK` is ahead of UTC. 0 if it has no zone."""
    if not clock["zone_sign"]:
        return 0
    seconds = int(clock["zone_hours"]) * 3600 + int(clock["zone_minutes"] or 0) * 60
    return -seconds if clock["zone_sign"] == "-" else seconds


def duration_of_text(text: str) -> float | None:
    """The seconds in a text such as 26:03:00, 1 day, 2:03:00 or PT26H3M, or None if it is no duration."""
    found = STOPWATCH.fullmatch(text) or WHOLE_DAYS.fullmatch(text) or ISO_DURATION.fullmatch(text)
    if found is None:
        return None
    parts = found.groupdict(default="0")
    seconds = int(parts.get("days", 0)) * SECONDS_IN_A_DAY
    seconds += int(parts.get("hours", 0)) * 3600 + int(parts.get("minutes", 0)) * 60
    total = seconds + float(parts.get("seconds", "0").replace(",", "."))
    return -total if parts.get("sign") == "-" else total


@functools.lru_cache(maxsize=64)
def pattern_has_clock(pattern: str) -> bool:
    """Whether a ``strptime`` pattern reads a time of day."""
    # Hours of 24 or of 12, minutes, seconds, and the locale's time, alone or with its date.
    return re.search("%[HIMSXc]", pattern) is not None


def parse_by_pattern(text: str, pattern: str) -> datetime.datetime | None:
    """What ``strptime`` makes of the text, or None. Months have their English names in every locale."""
    reads_month_names = re.search("%[bB]", pattern) is not None
    if reads_month_names:
        text = with_numbered_months(text)
        pattern = pattern_for_numbered_months(pattern)
    try:
        moment = datetime.datetime.strptime(text, pattern)
    except (ValueError, re.error):
        return None
    # strptime needs no leading zeros, and so would find a date in a number such as 120115.
    lacks_digits = text.isdigit() and len(text) != len(EPOCH.strftime(pattern))
    return None if lacks_digits else moment


def pattern_for_numbered_months(pattern: str) -> str:
    """Rewrites "%a, %b %d %Y" as "<%m> %d %Y", which reads the texts that `with_numbered_months` gives."""
    numbered = re.sub(r"%[bB]\.?", "<%m>", pattern)
    weekday_or_comma = "%[aA]|,"
    return re.sub(weekday_or_comma, " ", numbered).strip()


def with_numbered_months(text: str) -> str:
    """Rewrites "Thu, May 4th, 2023" as "<5> 4 2023": no weekday, commas or ordinals, and a numbered month."""
    text = re.sub(WEEKDAY, "", text).replace(",", " ")
    text = re.sub(ORDINAL_ENDING, "", text)
    text = re.sub(LONG_WORD, numbered_month, text)
    return " ".join(text.split())


def numbered_month(word: re.Match[str]) -> str:
    """Turns a month's name, whole or shortened, into its number in angle brackets. Other words stay."""
    name = word[1].lower()
    for number, month in enumerate(MONTHS, start=1):
        if name in (month, month[:3]) or (name, month) == ("sept", "september"):
            return f"<{number}>"
    return word[0]
