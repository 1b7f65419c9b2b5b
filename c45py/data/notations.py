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
    folded,
    is_missing,
    match_value,
    value_name,
    value_positions,
)
from c45py.data.dates import SECONDS_IN_A_DAY, cell_moment, cell_seconds

if TYPE_CHECKING:
    from c45py.data.schema import Notation


def notated_number(cell: Any, notation: Notation) -> float | None:
    """A continuous attribute's number for `cell`: NaN if it is unknown, and None if it cannot be read.

    A level that the notation lacks is NaN too. The caller rounds the number to float32.
    """
    if is_missing(cell) or is_named_unknown(cell, notation.unknown):
        return math.nan
    if notation.measure == "level":
        return match_value(cell, value_positions(notation.levels))[0]
    if notation.measure in ("plain", "amount"):
        return written_number(cell, notation)
    if is_unknown_time(cell):
        return math.nan
    if notation.measure in ("time", "duration"):
        seconds = cell_seconds(cell, notation.pattern)
        return None if seconds is None else clock_number(seconds, notation)
    moment = cell_moment(cell, notation.pattern)
    return None if moment is None else moment_number(moment, notation)


def notated_value(cell: Any, values: tuple[str, ...], notation: Notation) -> tuple[float, str]:
    """`match_value` for a discrete attribute's values or for ordered levels, with the unknown words."""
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
    """A number or an amount. Text that the column's decimal mark cannot read may still be a plain number."""
    is_plain = notation.measure == "plain" and notation.decimal_mark == "."
    if is_plain or not isinstance(cell, (str, bytes)):
        return cell_number(cell)
    text = value_name(cell)
    amount = split_amount(text)
    if amount is None:
        has_decimal_comma = notation.decimal_mark == ","
        return cell_number(text.replace(",", ".") if has_decimal_comma else text)
    has_other_unit = amount.unit and notation.unit and amount.unit != notation.unit
    if has_other_unit:
        return None
    number = amount_number(amount, notation.decimal_mark)
    return cell_number(text) if number is None else number


def is_unknown_time(cell: Any) -> bool:
    """Whether `cell` is one of the texts that other programs write for an unknown date or time."""
    return isinstance(cell, (str, bytes)) and value_name(cell).lower() in (*UNKNOWN_NUMBERS, "nat")


def is_named_unknown(cell: Any, words: tuple[str, ...]) -> bool:
    """Whether `cell` is one of the user's own `words` for an unknown value, in any of its spellings."""
    return bool(words) and unknown_key(cell) in unknown_keys(words)


@functools.lru_cache(maxsize=16)
def unknown_keys(words: tuple[str, ...]) -> frozenset[float | str]:
    """The `unknown_key` of each word."""
    return frozenset(map(unknown_key, words))


def unknown_key(cell: Any) -> float | str:
    """What all the spellings of a word or a code share: -999.0 is -999, and N.A. is n.a."""
    text = value_name(cell)
    number = cell_number(text.replace(",", ".") if text.endswith((",0", ",00")) else text)
    if number is None or math.isnan(number):
        return folded(text) or text
    return number
