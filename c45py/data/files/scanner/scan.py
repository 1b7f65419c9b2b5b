"""Runs the scanner over a sheet on several threads, and gathers what its pieces found."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from enum import IntEnum

import numpy as np

from c45py.data import limits
from c45py.data.files.scanner.lines import Piece, settle
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.plan import CLASS, Plan
from c45py.data.sparse import SparseValues
from c45py.data.survey import BAD, Rows, with_omitted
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

    def __init__(self, sheet: Sheet, plan: Plan, as_words: list[int], optional: bool, jobs: int | None):
        self.sheet, self.plan, self._optional, self._sparse = sheet, plan, optional, sheet.is_sparse
        roles = bytearray([_BIT if a.values == ("0", "1") else _ROLES[a.kind] for a in plan.attributes])
        self._roles = np.frombuffer(roles, np.int8)
        self._roles[as_words] = _WORD
        size = len(sheet.text.content) - sheet.start
        if not self._scan(1 if self._sparse else max(1, min(thread_count(jobs), size // SMALLEST_PIECE))):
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
        self.pieces = [self._piece(first, header) for first in self._firsts]
        run_pieces(read, count, count)
        return all(self.pieces[k - 1].end == splitter.first_row(borders[k]) for k in range(1, count))

    def _allocate(self, rows: int) -> None:
        path, content = self.sheet.text
        limits.check_cases(rows, path)
        shape = rows, self.plan.width
        if self._sparse:  # Each cell ends at one of these bytes, or is a brace.
            ends = len(content) - len(content.translate(None, b", \t\v\f\n{}"))
            shape = ends + content.count(b"{") + content.count(b"}"), 3
        size = len(content) + 4 * math.prod(shape) + 8 * rows
        with limits.memory_for(f"{rows:,} cases of {self.plan.width:,} attributes", size, path):
            self._values: Floats = np.zeros(shape, np.float32)
            self._classes: Floats = np.full(rows, np.nan, np.float32)
            self._weights: Floats = np.ones(rows if self.sheet.dialect == Dialect.ARFF else 0, np.float32)

    def _piece(self, first: int, header: bytes) -> Piece:
        """One that writes its cells from row `first` on."""
        starts = [_address(array[first:]) for array in (self._values, self._classes, self._weights)]
        stride, roles = 0 if self._sparse else max(self.plan.width, 1), self._roles.tobytes()
        return Piece(self.sheet.splitter(), roles, self.plan.places, starts, stride, self._optional, header)

    def total(self, counter: str) -> int:
        """The sum of one of `Piece`'s counters."""
        return sum(getattr(piece, counter) for piece in self.pieces)

    def examples(self, style: Style) -> dict[int, int]:
        """For each field that has a number of this style, the offset of the first."""
        return {i: at for piece in reversed(self.pieces) for i, at in piece.examples(style).items()}

    def number_at(self, offset: int) -> str:
        in_quotes = self.sheet.text.content[offset - 1] in b"\"'"
        return self.sheet.text_of(self.sheet.splitter().split(offset - in_quotes, 1)[0][0])

    def words(self) -> dict[int, dict[bytes, list[int]]]:
        """By field, each word's count and first offset, in order of appearance. The weight comes last."""
        words: dict[int, dict[bytes, list[int]]] = {}
        for piece in self.pieces:
            for field, typed, count, offset in piece.list_words():
                words.setdefault(field, {}).setdefault(typed, [0, offset])[0] += count
        return words

    def filled(self, meanings: Mapping[tuple[int, bytes], float], omitted: Mapping[int, float]) -> Rows:
        """Given each word's meaning, and for some columns the meaning of a cell that a sparse row omits."""
        spans = [slice(k, k + piece.rows) for k, piece in zip(self._firsts, self.pieces, strict=True)]
        classes, in_table = self._classes, {place: number for place, number in omitted.items() if place >= 0}
        for place, number in omitted.items():
            if place == CLASS or not self._sparse:
                cells = classes if place == CLASS else self._values[:, place]
                cells[cells.view(np.uint32) <= _NO_WORD] = number

        def replace_tags(k: int, _thread: int) -> None:
            words = self.pieces[k].list_words()
            numbers = np.array([meanings.get(word[:2], BAD) for word in words], np.float32)
            own = self._values[slice(self.pieces[k].listed) if self._sparse else spans[k]]
            for array in (classes[spans[k]], self._weights[spans[k]], own):
                settle(_address(array), array.size, _address(numbers))

        run_pieces(replace_tags, len(spans), len(spans))
        classes, weights = _closed_up(classes, spans), _closed_up(self._weights, spans)
        values = with_omitted(self._listed(), in_table) if self._sparse else _closed_up(self._values, spans)
        given = None if (weights == 1).all() else weights
        return Rows(self.plan, self.sheet.text.path, values, classes, given)

    def _listed(self) -> SparseValues:
        rows, fields, cells = self._values[: self.pieces[0].listed].T
        columns = self.plan.places[fields.view(np.int32)]
        return SparseValues.from_cells(rows.view(np.int32), columns, cells, (self.rows, self.plan.width))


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
