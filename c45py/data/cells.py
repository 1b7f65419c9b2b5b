"""What one cell means, whether it comes from a file, a frame, a dictionary or a typed reply.

Exported Python holds a copy of everything below the imports, so this needs only the standard library.
"""

from __future__ import annotations

import functools
import math
import numbers
import re
import struct
import unicodedata
from typing import Any

NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
UNKNOWN = ("", "?")
UNKNOWN_NUMBERS = (*UNKNOWN, "na", "n/a", "#n/a", "<na>", "nan", "null", "none")
"""What other programs write for an unknown number, in any letter case."""
INFINITIES = ("inf", "+inf", "-inf", "infinity", "+infinity", "-infinity")
TRUTHS = {"true": 1, "yes": 1, "false": 0, "no": 0}
ODD_SPACES = "\xa0\u1680\x85\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
PLAIN_SPACES = str.maketrans(ODD_SPACES, " " * len(ODD_SPACES), INVISIBLE)
EXACT_IN_FLOAT32 = 2**24  # Up to here, float32 holds every whole number.
EXACT_IN_FLOAT64 = 2**53  # Past this, different whole numbers may be one float.
_FLOAT32 = struct.Struct("<f")
_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def float32(number: float) -> float:
    """`number` rounded to single precision, in which C4.5 does its arithmetic."""
    try:
        rounded: float = _FLOAT32.unpack(_FLOAT32.pack(number))[0]
    except (OverflowError, struct.error):
        return math.inf if number > 0 else -math.inf
    return rounded


def is_missing(cell: Any) -> bool:
    """Whether `cell` is None, NaN, numpy's NaT, or pandas' NA or NaT."""
    if isinstance(cell, str):
        return False
    if cell is None or type(cell).__name__ in ("NAType", "NaTType"):
        return True
    may_be_nan = isinstance(cell, numbers.Number) or is_numpy_time(cell)
    return may_be_nan and bool(cell != cell)  # Only NaN and NaT differ from themselves.


def is_numpy_time(cell: Any) -> bool:
    """Whether `cell` is one of numpy's moments or durations, some of which pass for numbers."""
    return type(cell).__name__ in ("datetime64", "timedelta64")


def is_unknown(cell: Any) -> bool:
    """Whether `cell` is missing, empty or a question mark."""
    return is_missing(cell) or value_name(cell) in UNKNOWN


def cell_text(cell: Any) -> str:
    """A cell as text. Both 3 and 3.0 give "3", since a gap turns a column of integers into floats."""
    if isinstance(cell, str):
        return str(cell)
    if isinstance(cell, bytes):
        return cell.decode("utf-8", "backslashreplace")
    is_number = isinstance(cell, numbers.Real) and not isinstance(cell, bool) and not is_numpy_time(cell)
    is_whole = is_number and (isinstance(cell, numbers.Integral) or float(cell).is_integer())
    return str(int(cell) if is_whole else cell)


def value_name(cell: Any) -> str:
    """A cell's text without outer spaces, which is its name as a discrete value.

    Unicode's other spaces become plain ones, and its invisible marks are dropped.
    """
    text = cell if type(cell) is str else cell_text(cell)
    if not text.isascii():
        text = text.translate(PLAIN_SPACES)
    return text.strip(" \t")


def cell_number(cell: Any) -> float | None:
    """A cell as a plain number: NaN if it is unknown, and None if it is no number."""
    if isinstance(cell, (str, bytes)):
        return text_number(value_name(cell))
    is_complex = isinstance(cell, numbers.Complex) and not isinstance(cell, numbers.Real)
    if is_complex:
        return None
    if is_missing(cell):
        return math.nan
    if is_numpy_time(cell):
        return None
    try:
        return float(cell)
    except OverflowError:
        return math.inf
    except (TypeError, ValueError):
        return None


def text_number(text: str) -> float | None:
    """A text as a plain number: NaN if it is unknown, and None if it is no number."""
    text = text.strip().lower().replace("\u2212", "-")
    if NUMBER.fullmatch(text) or text in INFINITIES:
        return float(text)
    return math.nan if text in UNKNOWN_NUMBERS else None


def cell_truth(cell: Any) -> float | None:
    """A cell as a truth: 1 for 1, true or yes, and 0 for 0, false or no. NaN if unknown, and else None."""
    word = folded(cell_text(cell))
    if word in TRUTHS:
        return TRUTHS[word]
    number = cell_number(cell)
    if number is None:
        return None
    return number if number in (0, 1) or math.isnan(number) else None


def undecorated(text: str) -> str:
    """The text without what typing or saving may add: quotes, a closing period, spaces, split accents."""
    text = unicodedata.normalize("NFC", value_name(text))
    text = text.translate(_PLAIN_QUOTES).removesuffix(".")
    is_in_quotes = len(text) > 2 and text[0] == text[-1] and text[0] in "'\""
    if is_in_quotes:
        text = text[1:-1]
    return " ".join(text.split())


def folded(text: str) -> str:
    """The form that a text has in common with itself in every other letter case and width."""
    return unicodedata.normalize("NFKC", undecorated(text)).casefold()


def spellings(cell: Any) -> list[tuple[str, object]]:
    """The forms in which `cell` is compared with a discrete value, the strictest first.

    Each is a pair of a way to compare and the cell's form in it, such as ("letter case", "sunny").
    Two cells that have a pair in common may be the same value.
    """
    text = cell_text(cell)
    ways: list[tuple[str, object]] = [
        ("name", value_name(text)),
        ("plain", undecorated(text)),
        ("letter case", folded(text)),
    ]
    number = cell_number(cell)
    if number is not None and abs(number) < EXACT_IN_FLOAT64:
        ways.append(("number", number))
    truth = cell_truth(cell)
    if truth in (0, 1):
        ways.append(("truth", truth))
    return ways


@functools.lru_cache(maxsize=256)
def value_positions(values: tuple[str, ...]) -> dict[Any, int]:
    """The table in which `match_value` looks up a cell, to find its position among these `values`.

    Its keys are each value's text, and each of the value's `spellings` that no other value shares.
    """
    # "no" stands for 0 in a column of truths, but not in one of counts.
    are_truths = all(cell_truth(value) in (0, 1) for value in values)
    sharers: dict[tuple[str, object], list[int]] = {}
    for position, value in enumerate(values):
        for way, form in spellings(value):
            if are_truths or way != "truth":
                sharers.setdefault((way, form), []).append(position)
    by_spelling: dict[Any, int] = {
        spelling: positions[0] for spelling, positions in sharers.items() if len(positions) == 1
    }
    by_text = {value: position for position, value in enumerate(values)}
    return by_spelling | by_text


def match_value(cell: Any, positions: dict[Any, int]) -> tuple[float, str]:
    """Looks up a cell in a table from `value_positions`. Returns its position, and the way it matched.

    The way is "exact", or one of those in `spellings`. It is "unknown" for a missing cell and "unseen" for
    one that matches no value, and the position is then NaN.
    """
    if is_missing(cell):
        return math.nan, "unknown"
    text = cell_text(cell)
    if text in positions:
        return positions[text], "exact"
    if is_unknown(cell):
        return math.nan, "unknown"
    for way, form in spellings(cell):
        if (way, form) in positions:
            return positions[way, form], way
    return math.nan, "unseen"


def value_position(cell: Any, positions: dict[Any, int]) -> float:
    """A discrete value's position, or NaN if it is unknown or unseen."""
    return match_value(cell, positions)[0]


def is_named_unknown(cell: Any, words: tuple[str, ...]) -> bool:
    """Whether `cell` is one of the user's own `words` for an unknown value, in any of its spellings."""
    return bool(words) and unknown_key(cell) in unknown_keys(words)


@functools.lru_cache(maxsize=16)
def unknown_keys(words: tuple[str, ...]) -> frozenset[float | str]:
    """The forms under which cells are looked up among the user's `words` for an unknown value."""
    return frozenset(map(unknown_key, words))


def unknown_key(cell: Any) -> float | str:
    """The form in which a cell is compared with the user's words for unknown: a number, or folded text.

    So -999.0 and -999,0 are both -999, and N.A. is n.a.
    """
    text = value_name(cell)
    # A comma before the last one or two digits cannot be one that parts thousands.
    has_decimal_comma = re.search(",[0-9]{1,2}$", text) is not None
    number = text_number(text.replace(",", ".") if has_decimal_comma else text)
    if number is None or math.isnan(number):
        return folded(text) or text
    return number


@functools.lru_cache(maxsize=16)
def unknown_codes(words: tuple[str, ...]) -> frozenset[float]:
    """The numbers, such as -999, among the user's `words` for unknown, in float32 as a table holds them."""
    return frozenset(float32(key) for key in unknown_keys(words) if isinstance(key, float))
