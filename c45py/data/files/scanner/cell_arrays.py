"""The arrays into which the scanner's pieces write their cells."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from c45py.data import limits
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.table import Floats

_BYTES_IN_FLOAT32 = 4
_ARFF_DELIMITERS = b", \t\v\f\n{}"
_NUMBERS_MOVED_AT_ONCE = 2**20
_LISTED_NUMBERS = 3  # A sparse file's cell is listed as its row, its field and its value.


class CellArrays:
    """Room for the values, classes and weights of `rows` cases, which have `width` attributes.

    If `is_sparse`, `values` is no table, but a list of the cells that the file gives.
    """

    def __init__(self, sheet: Sheet, rows: int, width: int, is_sparse: bool) -> None:
        limits.check_cases(rows, sheet.path)
        content = sheet.text.content
        shape = (_most_sparse_cells(content), _LISTED_NUMBERS) if is_sparse else (rows, width)
        weighted_rows = rows if sheet.dialect == Dialect.ARFF else 0  # Only its rows may end in a weight.
        numbers = math.prod(shape) + 2 * rows  # With a class and a weight for each row.
        bytes_needed = len(content) + _BYTES_IN_FLOAT32 * numbers
        with limits.memory_for(f"{rows:,} cases of {width:,} attributes", bytes_needed, sheet.path):
            self.values: Floats = np.zeros(shape, np.float32)
            self.classes: Floats = np.full(rows, np.nan, np.float32)
            self.weights: Floats = np.ones(weighted_rows, np.float32)

    def addresses(self, row: int) -> list[int]:
        """Where in memory this row's values, its class and its weight are."""
        return [address_of(array[row:]) for array in (self.values, self.classes, self.weights)]


def _most_sparse_cells(content: bytes) -> int:
    """A bound on the number of cells in a sparse ARFF file: each ends at a delimiter, or is a brace."""
    delimiters = len(content) - len(content.translate(None, delete=_ARFF_DELIMITERS))
    braces = content.count(b"{") + content.count(b"}")
    return delimiters + braces


def address_of(array: Floats) -> int:
    """Where in memory the array's first number is."""
    return int(array.__array_interface__["data"][0])


def without_gaps(array: Floats, filled: Sequence[slice]) -> Floats:
    """Move the `filled` ranges of rows together, in place, and return the part of the array that they take.

    Each thread fills a range of its own, and leaves a gap after it if some of its lines were no cases.
    """
    rows = 0
    for part in filled:
        if part.start > rows:
            _move_rows(array, part, rows)
        rows += part.stop - part.start
    return array[:rows]


def _move_rows(array: Floats, part: slice, new_start: int) -> None:
    """Move a range of the array's rows, in place, so that it starts at the earlier row `new_start`."""
    # numpy makes a copy of what overlaps, so few rows go at a time.
    numbers_in_row = max(array[:1].size, 1)
    step = max(_NUMBERS_MOVED_AT_ONCE // numbers_in_row, 1)
    distance = part.start - new_start
    for start in range(part.start, part.stop, step):
        stop = min(start + step, part.stop)
        array[start - distance : stop - distance] = array[start:stop]
