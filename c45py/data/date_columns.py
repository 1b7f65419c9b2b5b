"""Finds the one spelling that fits a whole column of dates, timestamps, times or durations."""

from __future__ import annotations

import datetime
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from c45py.data import dates
from c45py.data.cells import EXACT_IN_FLOAT32, float32, is_numpy_time, value_name
from c45py.data.dates import SECONDS_IN_A_DAY, cell_moment, cell_seconds
from c45py.data.notations import clock_number, moment_number, unknown_seconds
from c45py.data.schema import Notation
from c45py.data.shapes import shown
from c45py.data.survey import Entry, TemporalCells
from c45py.phrases import Phrase, parameter

Seconds = np.ndarray[Any, np.dtype[Any]]

_CELLS_SAMPLED = 20
_SAMPLING_STEP = 100
_MONTH_NAMES = (*dates.MONTHS, *(month[:3] for month in dates.MONTHS), "sept")
_MONTH = rf"({'|'.join(_MONTH_NAMES)})\.?"
# Loosely, any date that one of `_PATTERNS` might read, and some that none does.
_LIKE_A_DATE = (
    # Perhaps a weekday. Then one of four families:
    r"(?i)((mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?("
    # 2023-05-04, 2023/5/4 or 4.5.23, where \4 and \5 repeat the first separator;
    r"[0-9]{4}-\d\d-\d\d|[12]\d{3}([-/.])\d\d?\4\d\d?|\d\d?([-/.])\d\d?\5(\d\d|[12]\d{3})"
    # 2023-05, 05/2023 or 2023年5月4日;
    r"|(1[5-9]|2[01])\d\d[-/](0\d|1[0-2])|(0\d|1[0-2])/(19|20)\d\d|\d{4}年\d+月(\d+日)?"
    # 4th May 2023, May 4, 2023 or May-23;
    rf"|(\d{{1,4}}(st|nd|rd|th|\.)?[-/ ]?)?{_MONTH},?[-/ ]?\d{{1,4}}(st|nd|rd|th)?(,?[- ]\d\d(\d\d)?)?"
    # 2023 May.
    rf"|[12]\d{{3}}[- ]{_MONTH}"
    # Last, perhaps a time of day.
    r")((T|,? +|,? at )\d\d?:\d\d.*)?"
)
# These read the day alone. A time of day may follow any of them.
_PATTERNS = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%Y-%b-%d", "%Y %b %d"),
    *("%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y", "%m.%d.%Y"),
    *("%d/%m/%y", "%m/%d/%y", "%d-%m-%y", "%m-%d-%y", "%d.%m.%y", "%m.%d.%y"),
    *("%d %b %Y", "%d. %b %Y", "%d-%b-%Y", "%d/%b/%Y", "%d%b%Y", "%b %d %Y", "%b-%d-%Y"),
    *("%d %b %y", "%d-%b-%y", "%d/%b/%y", "%d%b%y", "%b %d %y"),
    *("%Y-%m", "%Y/%m", "%m/%Y", "%Y年%m月", "%b %Y", "%b-%Y", "%Y %b", "%Y-%b"),
)
_FIRST_DAY = dates.seconds_since_epoch(datetime.date.min)
_LAST_DAY = dates.seconds_since_epoch(datetime.date.max)
_FAR_FUTURE = dates.seconds_since_epoch(datetime.date(2050, 1, 1))
# The label of a row of totals, such as Total, Grand total or Sum:.
_TOTAL = r"(?i)(grand |sub-?)?totals?:?|sum:?"
_EARLY_MORNING = 6 * 3600
_NOON = 12 * 3600
_DATE_FORMAT = parameter("date_format")
_GIVE_PATTERN = "Give their pattern with " + _DATE_FORMAT


class DateFinding(NamedTuple):
    """What a column that looks like dates or times turned out to be."""

    notation: Notation | None
    """None if its cells cannot all be read, or not without a guess."""
    evidence: Entry | None = None
    """If there is no notation, a cell that shows why."""
    obstacle: str = ""
    """If there is no notation, the reason. In a message it follows "it holds dates, but"."""
    remedy: str | Phrase = ""
    seconds: Seconds | None = None
    """If `notation` was found by reading entries, the seconds that it reads in each of them."""


def find_dates(
    entries: Sequence[Entry], date_format: str, unknown: tuple[str, ...] = ()
) -> DateFinding | None:
    """How a column is read as dates or times, or why it cannot be. None if it does not look like them.

    `entries` are its known cells. The user's `date_format`, if there is one, is tried first.
    """
    if not entries:
        return None
    if date_format:
        finding = find_by_pattern(entries, date_format, unknown)
        if finding is not None:
            return finding
    sample = entries[:_CELLS_SAMPLED]
    are_mostly_dates = 2 * sum(looks_like_date(entry.cell) for entry in sample) > len(sample)
    if are_mostly_dates:
        return _find_moments(entries, unknown)
    are_mostly_clocks = 2 * sum(looks_like_clock(entry.cell) for entry in sample) > len(sample)
    if are_mostly_clocks:
        return _find_clocks(entries)
    return None


def looks_like_date(cell: Any) -> bool:
    """Whether `cell` is a date or a timestamp, or has the form of one."""
    if isinstance(cell, datetime.date) or type(cell).__name__ == "datetime64":
        return True
    return re.fullmatch(_LIKE_A_DATE, value_name(cell)) is not None


def looks_like_clock(cell: Any) -> bool:
    """Whether `cell` is a time of day or a duration."""
    return cell_seconds(cell) is not None


def is_temporal_object(cell: Any) -> bool:
    """Whether `cell` is of one of Python's, numpy's or pandas' types for dates and times."""
    is_pythons = isinstance(cell, (datetime.date, datetime.time, datetime.timedelta))
    return is_pythons or is_numpy_time(cell) or type(cell).__name__ == "Period"


def find_by_pattern(
    entries: Sequence[Entry], pattern: str, unknown: tuple[str, ...] = ()
) -> DateFinding | None:
    """How the user's `pattern` reads all these cells as dates or times, or None if it cannot."""
    if not _fits_some(entries, pattern):
        return None
    are_moments = reads_a_day(pattern)
    seconds = _read_all(entries, cell_moment if are_moments else cell_seconds, pattern)
    if seconds is None:
        return None
    if are_moments:
        return DateFinding(_moment_notation(seconds, pattern, unknown), seconds=seconds)
    reads_hours = re.search("%[HI]", pattern) is not None
    is_time = reads_hours and _are_whole(seconds)
    return DateFinding(Notation("time" if is_time else "duration", pattern), seconds=seconds)


def fits_pattern(cell: Any, pattern: str) -> bool:
    """Whether `pattern` reads the cell, or the day with which it starts. There is no falling back on ISO."""
    text = value_name(cell)
    day_and_clock = dates.DAY_AND_CLOCK.fullmatch(text)
    texts = [text, day_and_clock["day"]] if day_and_clock else [text]
    return any(dates.parse_by_pattern(each, pattern) is not None for each in texts)


def reads_a_day(pattern: str) -> bool:
    """Whether a ``strptime`` pattern reads more than a time of day."""
    # The directives for a year, a month, a day of the month or of the year, and the locale's date.
    return re.search("%[YyGmbBdjcx]", pattern) is not None


def in_doubtful_century(entries: Sequence[Entry], notation: Notation) -> Entry | None:
    """The first cell whose year of two digits is read as 2050 or later, though it is likelier to be past."""
    has_short_years = "%y" in notation.pattern
    if not has_short_years or notation.latest is None:
        return None
    if notation.latest < moment_number(_FAR_FUTURE, notation):
        return None
    for entry in entries:
        moment = cell_moment(entry.cell, notation.pattern)
        if moment is not None and moment >= _FAR_FUTURE:
            return entry
    return None


def temporal_notation(temporal: TemporalCells, unknown: tuple[str, ...]) -> Notation:
    """The notation of moments or durations that the source has read by itself."""
    _, seconds = _known_seconds(temporal)
    if temporal.are_moments:
        return _moment_notation(seconds, pattern="", unknown=unknown)
    return Notation("time" if temporal.is_time_of_day and _are_whole(seconds) else "duration")


def temporal_numbers(temporal: TemporalCells, notation: Notation) -> tuple[Any, Seconds]:
    """A mask of the rows that hold a moment or a duration, and those rows' numbers under `notation`.

    One that the user has named as unknown, such as 9999-12-31, gets NaN.
    """
    is_known, seconds = _known_seconds(temporal)
    to_number = moment_number if temporal.are_moments else clock_number
    numbers = to_number(seconds, notation)
    if notation.unknown:
        stand_ins = unknown_seconds(notation.unknown, notation.pattern, are_clocks=not temporal.are_moments)
        numbers = np.where(np.isin(seconds, stand_ins), np.nan, numbers)
    return is_known, numbers


def _known_seconds(temporal: TemporalCells) -> tuple[Any, Seconds]:
    """A mask of the rows that hold a moment or a duration, and their seconds: since 1970, or in length."""
    is_known = ~np.isnat(temporal.cells)
    known = temporal.cells if is_known.all() else temporal.cells[is_known]
    if temporal.are_moments:
        return is_known, known.astype("datetime64[s]", copy=False).view(np.int64)
    microseconds = known.astype("timedelta64[us]", copy=False).view(np.int64)
    return is_known, microseconds / 1e6


def _find_moments(entries: Sequence[Entry], unknown: tuple[str, ...]) -> DateFinding:
    """Finds the one spelling of dates that fits all the cells, ISO or one of `_PATTERNS`, or says why not."""
    seconds = _read_all(entries, cell_moment, pattern="")
    if seconds is not None:
        return DateFinding(_moment_notation(seconds, pattern="", unknown=unknown), seconds=seconds)
    fitting = dict(_fitting_patterns(entries))
    if not fitting:
        return _misfit_among_dates(entries)
    if len(fitting) > 1:
        remedy = "Say which comes first with " + _DATE_FORMAT + f", such as {' or '.join(fitting)}"
        return DateFinding(None, entries[0], "their days and months cannot be told apart", remedy)
    pattern, seconds = fitting.popitem()
    doubt = _other_reading(entries, pattern, seconds)
    return doubt or DateFinding(_moment_notation(seconds, pattern, unknown), seconds=seconds)


def _other_reading(entries: Sequence[Entry], pattern: str, seconds: Seconds) -> DateFinding | None:
    """The finding for cells that `pattern` reads as these `seconds`, if they may well mean something else."""
    example = entries[0]
    if _may_start_with_year(entries, pattern, seconds):
        return DateFinding(None, example, "their days and years cannot be told apart", _GIVE_PATTERN)
    if all(_is_season(entry.cell) for entry in entries):
        remedy = "If they are months, give %Y-%m with " + _DATE_FORMAT
        return DateFinding(None, example, "they may be pairs of years", remedy)
    if _may_be_versions(entries, pattern):
        remedy = "If not, give %m.%d.%y with " + _DATE_FORMAT
        return DateFinding(None, example, "they may be version numbers", remedy)
    return None


def _fitting_patterns(entries: Sequence[Entry]) -> Iterator[tuple[str, Seconds]]:
    """Each of `_PATTERNS` that reads all the cells, with the seconds that it reads in them."""
    # Every pattern also reads ISO, but a mixture of ISO and another spelling is not to be trusted. A
    # spreadsheet leaves one when it converts only the dates that it can read month first, and so exchanges
    # their days and months.
    has_iso = any(_starts_as_iso(entry.cell) for entry in entries)
    patterns = ["%Y-%m-%d"] if has_iso else _PATTERNS
    # In a sorted column, a wrong pattern may fit a long way. Cells from all over rule it out sooner.
    scattered = entries[::_SAMPLING_STEP]
    for pattern in patterns:
        if _read_all(scattered, cell_moment, pattern) is None:
            continue
        seconds = _read_all(entries, cell_moment, pattern)
        if seconds is not None:
            yield pattern, seconds


def _starts_as_iso(cell: Any) -> bool:
    """Whether a cell of a column of dates starts with a day in ISO form, as every date object's text does."""
    return dates.ISO_DAY.match(value_name(cell)) is not None


def _misfit_among_dates(entries: Sequence[Entry]) -> DateFinding:
    """The finding for dates that no pattern fits. It names the cell at which the best pattern stops."""
    runs = [_fitting_run(entries, pattern) for pattern in _PATTERNS if _fits_some(entries, pattern)]
    if not runs:
        return DateFinding(None, entries[0], "their spelling is not known", _GIVE_PATTERN)
    first_misfit = min(max(runs), len(entries) - 1)  # A run reaches the end if just a clock is wrong.
    return _misfit(entries[first_misfit])


def _fits_some(entries: Sequence[Entry], pattern: str) -> bool:
    """Whether `pattern` itself reads one of the first cells."""
    return any(fits_pattern(entry.cell, pattern) for entry in entries[:_CELLS_SAMPLED])


def _fitting_run(entries: Sequence[Entry], pattern: str) -> int:
    """How many cells `pattern` reads before the first that it cannot."""
    misfits = (at for at, entry in enumerate(entries) if not fits_pattern(entry.cell, pattern))
    return next(misfits, len(entries))


def _misfit(entry: Entry) -> DateFinding:
    """The finding for a column in which this cell spoils the dates or times."""
    if re.fullmatch(_TOTAL, value_name(entry.cell)):
        return DateFinding(None, entry, f"also {shown(entry)}", "Delete its row, if that holds totals")
    remedy = "Correct it, name it with " + parameter("unknown") + " if it stands for a missing value"
    remedy += ", give their pattern with " + _DATE_FORMAT
    return DateFinding(None, entry, f"{shown(entry)} is not written as the others are", remedy)


def _may_start_with_year(entries: Sequence[Entry], pattern: str, seconds: Seconds) -> bool:
    """Whether dates such as 23/05/17, which `pattern` reads with the year last, may have the year first.

    They may if that reads them all too, and they then span less time than the pattern's `seconds` do.
    """
    if not pattern.endswith("%y") or pattern.startswith("%b"):
        return False
    middle = pattern[2:-2]  # Without its first and last directives, such as /%m/.
    year_first = "%y" + middle.replace("%d", "%m") + "%d"
    other_seconds = _read_all(entries, cell_moment, year_first)
    return other_seconds is not None and bool(np.ptp(other_seconds) < np.ptp(seconds))


def _may_be_versions(entries: Sequence[Entry], pattern: str) -> bool:
    """Whether cells that `pattern` reads as dates may be version numbers, such as 2.7.18.

    The few who write dates month first and with points pad the month, as in 02.07.18.
    """
    if pattern != "%m.%d.%y":
        return False
    one_digit_and_a_point = r"[0-9]\."
    return any(re.match(one_digit_and_a_point, value_name(entry.cell)) for entry in entries)


def _is_season(cell: Any) -> bool:
    """Whether `cell` names a year and the next, as 2010-11 does."""
    years = re.fullmatch(r"(?P<first>[0-9]{4})[-/](?P<next>[0-9]{2})", value_name(cell))
    return years is not None and (int(years["first"]) + 1) % 100 == int(years["next"])


def _find_clocks(entries: Sequence[Entry]) -> DateFinding:
    """Reads a column as times of day, or else as durations, or says why it can be read as neither."""
    seconds = _read_all(entries, cell_seconds, pattern="")
    if seconds is None:
        return _misfit(next(entry for entry in entries if not looks_like_clock(entry.cell)))
    cells = [entry.cell for entry in entries]
    if _are_times_of_day(cells, seconds):
        return DateFinding(Notation("time"), seconds=seconds)
    # A race's times mix two forms, 59:30 and 1:02:10, and the short one is then not hours and minutes.
    # Such a mixture is in doubt, unless a clock could show every cell.
    short = next((entry for entry in entries if _may_be_minutes(entry.cell)), None)
    if short is not None and any(map(_has_seconds, cells)) and not _fit_a_clock(cells, seconds):
        obstacle = f"{shown(short)} may be hours and minutes, or minutes and seconds"
        return DateFinding(None, short, obstacle, "Write each with hours, minutes and seconds")
    return DateFinding(Notation("duration"), seconds=seconds)


def _are_times_of_day(cells: list[Any], seconds: Seconds) -> bool:
    """Whether the cells are times of day, and not durations. That decides only how they are printed."""
    if isinstance(cells[0], (datetime.timedelta, np.timedelta64)):
        return False
    if not _fit_a_clock(cells, seconds) or not _are_whole(seconds):
        return False
    is_written_as_stopwatch = all(isinstance(cell, str) and _has_seconds(cell) for cell in cells)
    are_short = np.median(seconds) < _EARLY_MORNING and seconds.max() < _NOON
    return not (is_written_as_stopwatch and are_short)


def _fit_a_clock(cells: list[Any], seconds: Seconds) -> bool:
    """Whether a clock could show each of the cells."""
    return seconds.max() < SECONDS_IN_A_DAY and all(dates.CLOCK.fullmatch(value_name(cell)) for cell in cells)


def _has_seconds(cell: Any) -> bool:
    """Whether a time or a duration is written with hours, minutes and seconds."""
    return value_name(cell).count(":") == 2


def _may_be_minutes(cell: Any) -> bool:
    """Whether a cell such as 59:30 could be minutes and seconds."""
    return re.fullmatch("[0-5]?[0-9]:[0-9]{2}", value_name(cell)) is not None


def _read_all(
    entries: Sequence[Entry], read: Callable[[Any, str], float | None], pattern: str
) -> Seconds | None:
    """The seconds that `read` finds in each cell by `pattern`, or None as soon as it finds none in one."""
    all_seconds = []
    for entry in entries:
        seconds = read(entry.cell, pattern)
        if seconds is None:
            return None
        all_seconds.append(seconds)
    return np.array(all_seconds)


def _are_whole(seconds: Seconds) -> bool:
    """Whether none of the seconds has a fraction."""
    return not (seconds % 1).any()


def _moment_notation(seconds: Seconds, pattern: str, unknown: tuple[str, ...]) -> Notation:
    """The notation of a column of moments: dates if they are all at midnight, and otherwise timestamps.

    Moments that the user has named as `unknown`, such as 9999-12-31, do not count.
    """
    if unknown:
        seconds = seconds[~np.isin(seconds, unknown_seconds(unknown, pattern, are_clocks=False))]
    if not len(seconds):
        return Notation("date", pattern)
    latest = int(seconds.max())
    are_all_at_midnight = not (seconds % SECONDS_IN_A_DAY).any()
    if are_all_at_midnight:
        return Notation("date", pattern, latest=latest // SECONDS_IN_A_DAY)
    origin = _origin(seconds)
    return Notation("timestamp", pattern, origin=origin, latest=float32(latest - origin))


def _origin(seconds: Seconds) -> int:
    """The midnight from which a column's timestamps will be counted.

    It lies in their middle, since float32 keeps single seconds only near zero.
    """
    earliest = int(seconds.min())
    latest = int(seconds.max())
    exact_reach = EXACT_IN_FLOAT32 - SECONDS_IN_A_DAY  # Going back to midnight may cost a day of it.
    all_can_be_exact = latest - earliest <= 2 * exact_reach
    # The median is not drawn away by a stand-in such as 9999-12-31.
    middle = (earliest + latest) // 2 if all_can_be_exact else _median_day(seconds)
    midnight = middle - middle % SECONDS_IN_A_DAY
    return min(max(midnight, _FIRST_DAY), _LAST_DAY)


def _median_day(seconds: Seconds) -> int:
    """The midnight of the middle one of the days on which some moment falls."""
    days = np.sort((seconds // SECONDS_IN_A_DAY).astype(np.int32))
    is_new_day = np.append(True, days[1:] != days[:-1])
    distinct = days[is_new_day]
    return int(distinct[len(distinct) // 2]) * SECONDS_IN_A_DAY
