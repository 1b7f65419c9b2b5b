"""What one Python object means as a cell of a table.

Exported Python holds a copy of most of these functions, so they need only the standard library.
"""

from __future__ import annotations

import math
import numbers
import re
import struct
from collections.abc import Sequence
from typing import Any


def float32(number: float) -> float:
    """`number` rounded to single precision, in which C4.5 does its arithmetic."""
    try:
        return float(struct.unpack("<f", struct.pack("<f", number))[0])
    except (OverflowError, struct.error):
        return math.inf if number > 0 else -math.inf


def is_missing(cell: Any) -> bool:
    """Whether `cell` is None, NaN, or pandas' NA or NaT."""
    return (
        cell is None
        or type(cell).__name__ in ("NAType", "NaTType")
        or (isinstance(cell, numbers.Number) and cell != cell)
    )


def cell_text(cell: Any) -> str:
    """A discrete value's name. 3 and 3.0 share one, since a gap turns a column of integers into floats."""
    if isinstance(cell, bytes):
        return cell.decode("utf-8", "backslashreplace")
    if isinstance(cell, numbers.Integral) and not isinstance(cell, bool):
        return str(int(cell))
    if isinstance(cell, numbers.Real) and not isinstance(cell, bool) and float(cell).is_integer():
        return str(int(float(cell)))
    return str(cell)


def cell_number(cell: Any) -> float | None:
    """A continuous value: NaN if it is unknown, and None if it is no number."""
    if is_missing(cell):
        return math.nan
    if isinstance(cell, (str, bytes)):
        text = cell_text(cell).strip().lower().replace("\u2212", "-")
        if text in ("", "?", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"):
            return math.nan
        numeral = re.fullmatch(
            r"[+-]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[+-]?[0-9]+)?|inf|infinity)", text
        )
        return float(text) if numeral else None
    if isinstance(cell, numbers.Complex) and not isinstance(cell, numbers.Real):
        return None
    try:
        return float(cell)
    except OverflowError:
        return math.inf
    except (TypeError, ValueError):
        return None


def value_position(cell: Any, positions: dict[Any, int]) -> float:
    """What `positions` has for a discrete value's name or number. NaN if it is unknown or was never seen."""
    if is_missing(cell):
        return math.nan
    text = cell_text(cell)
    if text in positions or isinstance(cell, (str, bytes)) or text in ("True", "False"):
        return positions.get(text, math.nan)
    return positions.get(cell_number(cell), math.nan)


def value_positions(values: Sequence[str]) -> dict[Any, int]:
    """Each value's position. Where a file said 007 or TRUE a frame holds 7 or True, so those have it too."""
    others: dict[Any, list[int]] = {}
    for at, value in enumerate(values):
        number = cell_number(value)
        if value.lower() in ("true", "false"):
            others.setdefault(value.capitalize(), []).append(at)
        elif number is not None and abs(number) < 2**53 and cell_text(number) != value:
            others.setdefault(number, []).append(at)
    unique = {other: found[0] for other, found in others.items() if len(found) == 1}
    return unique | {value: at for at, value in enumerate(values)}
