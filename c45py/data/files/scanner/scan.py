"""Runs the scanner over a sheet on several threads, and gathers what its pieces found."""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property

import numpy as np

from c45py.data import limits
from c45py.data.files.scanner.lines import Piece, settle
from c45py.data.files.sheet import CLASS, NOWHERE, Column, Dialect, Reading, Sheet
from c45py.data.table import Floats
from c45py.errors import InputError
from c45py.threads import run_pieces, thread_count

BAD = math.inf
"""The meaning of a word that cannot be read."""
SMALLEST_PIECE = 2**19

_NUMBER, _WORD, _SKIP = range(3)  # As in scanner.pyx.
_OMITTED = -math.inf


class Style(IntEnum):
    """How a number was written. Numbered as in decimals.pxd."""

    WHOLE, PADDED, POINT, GROUPING_POINT, COMMA, GROUPING_COMMA = range(6)


class Word:
    """A distinct text in one field, other than a number where numbers are expected."""

    __slots__ = ("count", "meaning", "offset", "typed")

    def __init__(self, typed: bytes, offset: int) -> None:
        self.typed = typed
        self.offset = offset
        self.count = 0
        self.meaning = BAD


class Scan:
    """A sheet's rows as cells. Give each of `words` its meaning, then call `settle`."""

    def __init__(self, sheet: Sheet, columns: Sequence[Column], width: int, short: int, jobs: int | None):
        """The table has `width` columns. A row has a field for each of `columns`, or for `short` of them."""
        self.sheet, self.columns, self._width, self._short = sheet, columns, width, short
        self._splitter = sheet.splitter()
        size = len(sheet.text.content) - sheet.start
        if not self._scan(max(1, min(thread_count(jobs), size // SMALLEST_PIECE))):
            self._scan(1)
        self.rows = sum(piece.rows for piece in self._pieces)
        self.rejected = sum(piece.rejected for piece in self._pieces)
        self.rejects = [reject for piece in self._pieces for reject in piece.rejects_kept()]
        self.headers = sum(piece.headers for piece in self._pieces)

    def _scan(self, count: int) -> bool:
        """False if a row that spans lines lay across the border of two pieces."""
        text, start = self.sheet.text, self.sheet.start
        step = (len(text.content) - start) // count
        borders = [start, *(text.line_end(start + k * step) for k in range(1, count)), len(text.content)]
        room = [0] * count

        def measure(k: int, _thread: int) -> None:
            room[k] = self._splitter.count_rows(borders[k], borders[k + 1])
            if self.sheet.dialect != Dialect.ARFF:  # Each field of a dense row takes a byte at least.
                room[k] = min(room[k], (borders[k + 1] - borders[k]) // max(self._short, 1) + 1)

        def read(k: int, _thread: int) -> None:
            if not self._pieces[k].scan(borders[k], borders[k + 1], room[k]):
                remedy = "Ignore the columns that hold identifiers or free text."
                raise InputError("holds too many distinct texts: the limit is 8,388,607", remedy, text.path)

        run_pieces(measure, count, count)
        self._allocate(sum(room))
        self._firsts = [sum(room[:k]) for k in range(count)]
        self._pieces = [
            Piece(self._splitter, self._fields(first), self._short, self.sheet.header)
            for first in self._firsts
        ]
        run_pieces(read, count, count)
        return all(self._pieces[k - 1].end == self._splitter.first_row(borders[k]) for k in range(1, count))

    def _allocate(self, rows: int) -> None:
        path = self.sheet.text.path
        limits.check_cases(rows, path)
        size = len(self.sheet.text.content) + 4 * rows * (self._width + 2)
        with limits.memory_for(f"{rows:,} cases of {self._width:,} attributes", size, path):
            self.values: Floats = np.zeros((rows, self._width), np.float32)
            self.classes: Floats = np.full(rows, np.nan, np.float32)
            self.weights: Floats = np.ones(rows if self.sheet.dialect == Dialect.ARFF else 0, np.float32)
        for column in self.columns:
            if column.omitted is not None:
                self._cells(column)[:] = _OMITTED

    def _cells(self, column: Column) -> Floats:
        return self.classes if column.place == CLASS else self.values[:, column.place]

    def _fields(self, first: int) -> list[tuple[int, int, int]]:
        """Each field's role, and the address and stride of its cells from row `first` on."""
        values, classes = _address(self.values[first:]), _address(self.classes[first:])
        fields = [
            (_role(column), classes, 1)
            if column.place == CLASS
            else (_role(column), values + 4 * column.place, self._width)
            for column in self.columns
        ]
        if self.sheet.dialect == Dialect.ARFF:
            fields.append((_NUMBER, _address(self.weights[first:]), 1))
        return fields

    def _spans(self) -> list[slice]:
        return [
            slice(first, first + piece.rows) for first, piece in zip(self._firsts, self._pieces, strict=True)
        ]

    def least_distinct(self) -> list[int]:
        """For each field, a lower bound on its distinct words that is cheap even if they are millions."""
        return [
            max(counts) for counts in zip(*(piece.distinct_words() for piece in self._pieces), strict=True)
        ]

    def examples(self, style: Style) -> dict[int, int]:
        """For each field that has a number of this style, the offset of the first."""
        return {i: at for piece in reversed(self._pieces) for i, at in piece.examples(style).items()}

    @cached_property
    def words(self) -> list[dict[bytes, Word]]:
        """For each field, then for the weight, its words in order of appearance."""
        words: list[dict[bytes, Word]] = [{} for _ in range(len(self.columns) + 1)]
        self._listed: list[list[Word]] = [[] for _ in self._pieces]
        for piece, listed in zip(self._pieces, self._listed, strict=True):
            for field, typed, count, offset in piece.list_words():
                word = words[field].get(typed) or words[field].setdefault(typed, Word(typed, offset))
                word.count += count
                listed.append(word)
        for column, found in zip(self.columns, words, strict=False):
            if column.omitted is not None:
                count = sum(int((self._cells(column)[span] == _OMITTED).sum()) for span in self._spans())
                if count:
                    typed = _omitted_word(column.omitted)
                    found.setdefault(typed, Word(typed, self.sheet.start)).count += count
        return words

    def settle(self) -> None:
        """Put each word's meaning in its cells, and close the gaps between the pieces."""
        words, spans = self.words, self._spans()
        in_values = any(
            found for column, found in zip(self.columns, words, strict=False) if column.place >= 0
        )

        def replace_tags(k: int, _thread: int) -> None:
            meanings = np.array([word.meaning for word in self._listed[k]], np.float32)
            for array in (self.classes, self.weights, *[self.values] * in_values):
                settle(_address(array[spans[k]]), array[spans[k]].size, _address(meanings))

        run_pieces(replace_tags, len(spans), len(spans))
        self.values, self.classes, self.weights = (
            _closed_up(array, spans) for array in (self.values, self.classes, self.weights)
        )
        for column, found in zip(self.columns, words, strict=False):
            if column.omitted is not None and (word := found.get(_omitted_word(column.omitted))):
                cells = self._cells(column)
                cells[cells == _OMITTED] = word.meaning


def _role(column: Column) -> int:
    if column.place == NOWHERE or column.attribute.kind == "ignored":
        return _SKIP
    numbers = column.reading == Reading.INFERRED or column.attribute.kind == "continuous"
    return _NUMBER if numbers else _WORD


def _address(array: Floats) -> int:
    return int(array.__array_interface__["data"][0])


def _omitted_word(text: str) -> bytes:
    return ("'" + text.replace("\\", "\\\\") + "'").encode()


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
