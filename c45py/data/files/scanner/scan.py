"""Runs the scanner over a sheet on several threads, and gathers what its pieces found."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from c45py.data import limits
from c45py.data.files.scanner.lines import Piece, settle
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.plan import CLASS, Plan
from c45py.data.sparse import SparseValues, Values
from c45py.data.survey import Cases
from c45py.data.table import Floats
from c45py.errors import InputError
from c45py.threads import run_pieces, thread_count

SMALLEST_PIECE = 2**19

_NUMBER, _WORD, _SKIP, _BIT = range(4)  # As in lines.pyx.
_ROLES = {"continuous": _NUMBER, "discrete": _WORD, "ignored": _SKIP}
_NO_WORD = 0xFF800000  # As in lines.pyx. A cell that holds a word's tag has greater bits.


class Style(IntEnum):
    """How a number was written. Numbered as in decimals.pxd."""

    WHOLE, PADDED, POINT, GROUPING_POINT, COMMA, GROUPING_COMMA = range(6)


class Scan:
    """A sheet's rows as numbers, and as *words*: the distinct texts of each field that are not numbers.

    The fields `as_words` have only words. If the class is `optional`, a row may end before it.
    """

    def __init__(
        self,
        sheet: Sheet,
        plan: Plan,
        as_words: Collection[int],
        optional: bool,
        sparse: bool,
        jobs: int | None,
    ) -> None:
        self.sheet, self.plan, self._optional, self._sparse = sheet, plan, optional, sparse
        roles = [_BIT if each.values == ("0", "1") else _ROLES[each.kind] for each in plan.attributes]
        self._roles = np.array(roles, np.int8)
        self._roles[list(as_words)] = _WORD
        size = len(sheet.text.content) - sheet.start
        if not self._scan(1 if sparse else max(1, min(thread_count(jobs), size // SMALLEST_PIECE))):
            self._scan(1)
        self.rows = self.total("rows")

    def _scan(self, count: int) -> bool:
        """False if a row that spans lines lay across the border of two pieces."""
        text, start, splitter = self.sheet.text, self.sheet.start, self.sheet.splitter()
        step = (len(text.content) - start) // count
        borders = [start, *(text.line_end(start + k * step) for k in range(1, count)), len(text.content)]
        header = text.content[self.sheet.header.start : self.sheet.header.end] if self.sheet.header else b""
        room = [0] * count

        def measure(k: int, _thread: int) -> None:
            room[k] = splitter.count_rows(borders[k], borders[k + 1])
            if self.sheet.dialect != Dialect.ARFF:  # Each field of a dense row takes a byte at least.
                room[k] = min(room[k], (borders[k + 1] - borders[k]) // max(len(self._roles) - 1, 1) + 1)

        def read(k: int, _thread: int) -> None:
            if not self.pieces[k].scan(borders[k], borders[k + 1], room[k]):
                remedy = "Ignore the columns that hold identifiers or free text."
                raise InputError("holds too many distinct texts: the limit is 8,388,607", remedy, text.path)

        run_pieces(measure, count, count)
        self._allocate(sum(room))
        self._firsts = [sum(room[:k]) for k in range(count)]
        listed = _address(self._values) if self._sparse else 0
        self.pieces = [
            Piece(splitter, self._fields(row), self._optional, header, listed) for row in self._firsts
        ]
        run_pieces(read, count, count)
        return all(self.pieces[k - 1].end == splitter.first_row(borders[k]) for k in range(1, count))

    def _allocate(self, rows: int) -> None:
        path, content = self.sheet.text
        limits.check_cases(rows, path)
        shape = rows, self.plan.width
        if self._sparse:  # Each cell ends at one of these bytes, or is a brace.
            shape = (
                len(content) - len(content.translate(None, b", \t\v\f\n{}")) + sum(map(content.count, b"{}")),
                3,
            )
        size = len(content) + 4 * math.prod(shape) + 8 * rows
        with limits.memory_for(f"{rows:,} cases of {self.plan.width:,} attributes", size, path):
            self._values: Floats = np.zeros(shape, np.float32)
            self._classes: Floats = np.full(rows, np.nan, np.float32)
            self._weights: Floats = np.ones(rows if self.sheet.dialect == Dialect.ARFF else 0, np.float32)

    def _fields(self, first: int) -> Any:
        """For each field, its role, and the address and stride of its cells from row `first` on."""
        fields = np.empty((len(self._roles) + 1, 3), np.int64)
        fields[:-1, 0], fields[:-1, 2] = self._roles, 0 if self._sparse else self.plan.width
        fields[:-1, 1] = _address(self._values[first:]) + 4 * self.plan.places.astype(np.int64)
        fields[np.flatnonzero(self.plan.places == CLASS), 1:] = _address(self._classes[first:]), 1
        fields[-1] = _NUMBER, _address(self._weights[first:]), 1
        return fields if self.sheet.dialect == Dialect.ARFF else fields[:-1]

    def total(self, counter: str) -> int:
        """The sum of one of `Piece`'s counters."""
        return sum(getattr(piece, counter) for piece in self.pieces)

    def examples(self, style: Style) -> dict[int, int]:
        """For each field that has a number of this style, the offset of the first."""
        return {i: at for piece in reversed(self.pieces) for i, at in piece.examples(style).items()}

    def number_at(self, offset: int) -> str:
        marks = (
            b"." if self.sheet.separator == "," and self.sheet.text.content[offset - 1] != ord('"') else b".,"
        )
        return str(
            re.findall(rb"^[+-]?\d*[%b]?\d*" % marks, self.sheet.text.content[offset : offset + 40])[0],
            "ascii",
        )

    def words(self) -> dict[int, dict[bytes, list[int]]]:
        """By field, each word's count and first offset, in order of appearance. The weight is the last field."""
        words: dict[int, dict[bytes, list[int]]] = {}
        for piece in self.pieces:
            for field, typed, count, offset in piece.list_words():
                words.setdefault(field, {}).setdefault(typed, [0, offset])[0] += count
        return words

    def settled(self, meaning: Callable[[int, bytes], float], omitted: Mapping[int, float]) -> Cases:
        """The cases, given each word's `meaning`, and that of each field that a sparse row may omit."""
        spans = [
            slice(first, first + piece.rows) for first, piece in zip(self._firsts, self.pieces, strict=True)
        ]
        words = [piece.list_words() for piece in self.pieces]
        meanings = [
            np.array([meaning(field, typed) for field, typed, _, _ in some], np.float32) for some in words
        ]
        places, values = self.plan.places, self._values
        if self._sparse:
            rows, fields, cells = values[: self.pieces[0].listed].T
            shape = self.rows, self.plan.width
            table = SparseValues.from_cells(rows.view(np.int32), places[fields.view(np.int32)], cells, shape)
            # Only zeros can be left out of a sparse table.
            stays_sparse = not any(number for field, number in omitted.items() if places[field] != CLASS)
            values = table.cells if stays_sparse else table.dense("since what its rows omit is not 0")
        for field, number in omitted.items():
            if places[field] == CLASS or values.ndim == 2:
                cells = self._classes if places[field] == CLASS else values[:, places[field]]
                cells[cells.view(np.uint32) <= _NO_WORD] = number

        def replace_tags(k: int, _thread: int) -> None:
            arrays = [self._classes[spans[k]], self._weights[spans[k]]]
            if any(field < len(places) and places[field] >= 0 for field, *_ in words[k]):
                arrays.append(values[spans[k]] if values.ndim == 2 else values)
            for array in arrays:
                settle(_address(array), array.size, _address(meanings[k]))

        run_pieces(replace_tags, len(spans), len(spans))
        result: Values = _closed_up(values, spans) if values.ndim == 2 else table
        return Cases(result, _closed_up(self._classes, spans), _closed_up(self._weights, spans))


def _address(array: Floats) -> int:
    return int(array.__array_interface__["data"][0])


def _closed_up(array: Floats, spans: Sequence[slice]) -> Floats:
    """The spans' rows, moved together in place. numpy copies overlapping rows first, so few at a time."""
    rows = 0
    step = max(1, 2**20 // max(array[:1].size, 1))
    for span in spans:
        for start in range(span.start, span.stop if span.start > rows else 0, step):
            block = array[start : min(start + step, span.stop)]
            array[start - span.start + rows :][: len(block)] = block
        rows += span.stop - span.start
    return array[:rows]
