"""The one rule that turns a cell into its number, under the notation of its column.

Exported Python holds a copy of everything below the imports, so this needs only the standard library.
"""

from __future__ import annotations

import functools
import math
from typing import TYPE_CHECKING, Any

from c45py.data.amounts import amount_number, split_amount
from c45py.data.cells import (
    UNKNOWN_NUMBERS,
    cell_number,
    float32,
    is_missing,
    is_named_unknown,
    match_value,
    unknown_codes,
    value_name,
    value_position,
    value_positions,
)
from c45py.data.dates import SECONDS_IN_A_DAY, cell_moment, cell_seconds

if TYPE_CHECKING:
    from c45py.data.schema import Notation

UNKNOWN_TIMES = frozenset((*UNKNOWN_NUMBERS, "nat"))


def notated_number(cell: Any, notation: Notation) -> float | None:
    """A continuous attribute's number for `cell`: NaN if it is unknown, and None if it cannot be read.

    A level that the notation lacks is NaN too. The caller rounds the number to float32.
    """
    if is_missing(cell) or is_named_unknown(cell, notation.unknown):
        return math.nan
    if notation.measure == "level":
        return value_position(cell, value_positions(notation.levels))
    if notation.measure in ("plain", "amount"):
        return numeric_number(cell, notation)
    return temporal_number(cell, notation)


def numeric_number(cell: Any, notation: Notation) -> float | None:
    """A cell as a number or an amount: NaN if it is unknown or a code such as -999, None if unreadable."""
    number = written_number(cell, notation)
    if number is None or not notation.unknown:
        return number
    return math.nan if float32(number) in unknown_codes(notation.unknown) else number


def temporal_number(cell: Any, notation: Notation) -> float | None:
    """A cell's number in a column of dates or times: NaN if it is unknown, and None if it is unreadable."""
    if is_unknown_time(cell):
        return math.nan
    is_clock = is_of_clocks(notation)
    seconds = cell_seconds(cell, notation.pattern) if is_clock else cell_moment(cell, notation.pattern)
    return None if seconds is None else number_of_seconds(seconds, notation)


def is_of_clocks(notation: Notation) -> bool:
    """Whether a notation is one of times of day or of durations."""
    return notation.measure in ("time", "duration")


def number_of_seconds(seconds: float, notation: Notation) -> float:
    """A date's or a time's number in its column, from the seconds that were read in its cell.

    It is NaN if they are those of one of the user's words for unknown, such as 9999-12-31.
    """
    is_clock = is_of_clocks(notation)
    if notation.unknown and seconds in unknown_seconds(notation.unknown, notation.pattern, is_clock):
        return math.nan
    number: float = clock_number(seconds, notation) if is_clock else moment_number(seconds, notation)
    return number


@functools.lru_cache(maxsize=16)
def unknown_seconds(words: tuple[str, ...], pattern: str, are_clocks: bool) -> tuple[float, ...]:
    """The seconds of those of the user's `words` for unknown that are dates, such as 9999-12-31.

    With `are_clocks`, of those that are times of day or durations instead.
    """
    read = cell_seconds if are_clocks else cell_moment
    all_seconds = (read(word, pattern) for word in words)
    return tuple(seconds for seconds in all_seconds if seconds is not None)


def notated_value(cell: Any, values: tuple[str, ...], notation: Notation) -> tuple[float, str]:
    """A cell's position among discrete values or ordered levels, and the way it matched.

    It is as `match_value` says, except that the notation's own words for unknown are "unknown" too.
    """
    if is_named_unknown(cell, notation.unknown):
        return math.nan, "unknown"
    return match_value(cell, value_positions(values))


def moment_number(seconds: Any, notation: Notation) -> Any:
    """A date's or a timestamp's number, from its seconds since 1970. They may be an array."""
    if notation.measure == "date":
        return seconds // SECONDS_IN_A_DAY
    return seconds - notation.origin


def clock_number(seconds: Any, notation: Notation) -> Any:
    """A time's or a duration's number, from its seconds. Only a duration keeps their fractions."""
    return seconds // 1 if notation.measure == "time" else seconds


def written_number(cell: Any, notation: Notation) -> float | None:
    """A cell's number, by the column's decimal mark and unit: NaN if it is unknown, None if unreadable.

    An amount whose digits do not suit the decimal mark gets a second try as a plain number.
    """
    is_plain = notation.measure == "plain" and notation.decimal_mark == "."
    if is_plain or not isinstance(cell, (str, bytes)):
        return cell_number(cell)
    text = value_name(cell)
    amount = split_amount(text)
    if amount is None:  # It may have an exponent, as 1,5e3 has, or be a word such as NA.
        has_decimal_comma = notation.decimal_mark == ","
        return cell_number(text.replace(",", ".") if has_decimal_comma else text)
    if not is_in_unit(amount.unit, notation):
        return None
    number = amount_number(amount, notation.decimal_mark)
    return cell_number(text) if number is None else number


def is_in_unit(unit: str, notation: Notation) -> bool:
    """Whether an amount with this currency sign or percent sign, or with none, belongs in the column."""
    if not unit or unit == notation.unit:
        return True
    takes_any_currency = notation.measure == "amount" and not notation.unit
    return takes_any_currency and unit != "%"


def is_unknown_time(cell: Any) -> bool:
    """Whether `cell` is one of the texts that other programs write for an unknown date or time."""
    return isinstance(cell, (str, bytes)) and value_name(cell).lower() in UNKNOWN_TIMES
