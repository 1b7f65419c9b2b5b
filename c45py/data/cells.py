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
ODD_SPACES = "\xa0\u1680\x85\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
PLAIN_SPACES = str.maketrans(ODD_SPACES, " " * len(ODD_SPACES), INVISIBLE)
_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def float32(number: float) -> float:
    """`number` rounded to single precision, in which C4.5 does its arithmetic."""
    try:
        return float(struct.unpack("<f", struct.pack("<f", number))[0])
    except (OverflowError, struct.error):
        return math.inf if number > 0 else -math.inf


def is_missing(cell: Any) -> bool:
    """Whether `cell` is None, NaN, numpy's NaT, or pandas' NA or NaT."""
    if cell is None or type(cell).__name__ in ("NAType", "NaTType"):
        return True
    may_be_nan = isinstance(cell, numbers.Number) or is_numpy_time(cell)
    return may_be_nan and bool(cell != cell)


def is_numpy_time(cell: Any) -> bool:
    """Whether `cell` is one of numpy's moments or durations, some of which pass for numbers."""
    return type(cell).__name__ in ("datetime64", "timedelta64")


def is_unknown(cell: Any) -> bool:
    return is_missing(cell) or value_name(cell) in UNKNOWN


def cell_text(cell: Any) -> str:
    """3 and 3.0 have the same text, since a gap turns a column of integers into floats."""
    if isinstance(cell, bytes):
        return cell.decode("utf-8", "backslashreplace")
    if isinstance(cell, (str, bool)) or not isinstance(cell, numbers.Real) or is_numpy_time(cell):
        return str(cell)
    number: Any = cell
    return str(int(number) if isinstance(cell, numbers.Integral) or float(cell).is_integer() else cell)


def value_name(cell: Any) -> str:
    """The name of the discrete value that `cell` brings to a column: its text without outer spaces."""
    return cell_text(cell).translate(PLAIN_SPACES).strip(" \t")


def cell_number(cell: Any) -> float | None:
    """A continuous value: NaN if it is unknown, and None if it is no number."""
    if isinstance(cell, (str, bytes)):
        text = value_name(cell).strip().lower().replace("\u2212", "-")
        if NUMBER.fullmatch(text) or re.fullmatch("[+-]?inf(inity)?", text):
            return float(text)
        return math.nan if text in UNKNOWN_NUMBERS else None
    if isinstance(cell, numbers.Complex) and not isinstance(cell, numbers.Real):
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


def cell_truth(cell: Any) -> float | None:
    """1 for 1, true or yes, and 0 for 0, false or no. NaN if it is unknown, and None for anything else."""
    truth = {"true": 1, "yes": 1, "false": 0, "no": 0}.get(folded(cell_text(cell)), cell_number(cell))
    return truth if truth in (0, 1) or truth != truth else None


def undecorated(text: str) -> str:
    """The text without what typing or saving may add: quotes, a closing period, spaces, split accents."""
    text = unicodedata.normalize("NFC", value_name(text)).translate(_PLAIN_QUOTES).removesuffix(".")
    if len(text) > 2 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    return " ".join(text.split())


def folded(text: str) -> str:
    """The same for every letter case and width of the text."""
    return unicodedata.normalize("NFKC", undecorated(text)).casefold()


def spellings(cell: Any) -> list[tuple[str, object]]:
    """The ways in which two cells may be the same value, the strictest first."""
    text, number, truth = cell_text(cell), cell_number(cell), cell_truth(cell)
    ways: list[tuple[str, object]] = [("name", value_name(text)), ("plain", undecorated(text))]
    ways.append(("letter case", folded(text)))
    if number is not None and abs(number) < 2**53:  # Past this, different codes may be one float.
        ways.append(("number", number))
    return [*ways, ("truth", truth)] if truth in (0, 1) else ways


@functools.lru_cache(maxsize=256)
def value_positions(values: tuple[str, ...]) -> dict[Any, int]:
    """Each value's position, under its text and under each of its spellings that no other value shares."""
    sharing: dict[tuple[str, object], list[int]] = {}
    for at, value in enumerate(values):
        for spelling in spellings(value):
            sharing.setdefault(spelling, []).append(at)
    # "no" stands for 0 in a column of truths, but not in one of counts.
    of_truths = all(cell_truth(value) in (0, 1) for value in values)
    allowed = (way for way in sharing if of_truths or way[0] != "truth")
    positions: dict[Any, int] = {way: sharing[way][0] for way in allowed if len(sharing[way]) == 1}
    return positions | {value: at for at, value in enumerate(values)}


def match_value(cell: Any, positions: dict[Any, int]) -> tuple[float, str]:
    """A discrete value's position, and the way in which it matched. NaN if it is "unknown" or "unseen"."""
    if not is_missing(cell) and (text := cell_text(cell)) in positions:
        return positions[text], "exact"
    if is_unknown(cell):
        return math.nan, "unknown"
    way = next(filter(positions.__contains__, spellings(cell)), None)
    return (positions[way], way[0]) if way else (math.nan, "unseen")


def value_position(cell: Any, positions: dict[Any, int]) -> float:
    return match_value(cell, positions)[0]
