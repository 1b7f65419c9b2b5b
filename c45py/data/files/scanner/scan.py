"""Runs the scanner over a sheet on several threads, and gathers what its pieces found.

A *piece* reads one range of the lines, on a thread of its own. It puts each number straight into its cell.
Any other text is a *word*, and its cell gets a *tag*: a NaN whose bits say which word it is. Once Python
has said what each distinct word means, `Scan.filled` replaces the tags.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate

import numpy as np

from c45py.data.files.scanner.cell_arrays import CellArrays, address_of, without_gaps
from c45py.data.files.scanner.lines import Piece, replace_tags
from c45py.data.files.sheet import Dialect, Sheet
from c45py.data.plan import CLASS, Plan
from c45py.data.read_options import ReadOptions
from c45py.data.schema import PLAIN
from c45py.data.sparse import SparseValues, Values
from c45py.data.survey import BAD, Rows, TemporalCells, with_omitted
from c45py.errors import InputError
from c45py.threads import run_pieces, stop_if_abandoned, thread_count

SMALLEST_PIECE = 2**19
"""A thread is worth starting for this many bytes."""
BYTES_IN_STEP = 2**22
"""After this many bytes a piece pauses, to report progress and to let Ctrl-C through."""

# What the scanner does with a field's text. Numbered as in lines.pyx.
_READ_NUMBER = 0
_READ_WORD = 1
_SKIP = 2
_READ_BIT = 3  # Words, but 0 and 1 stand for themselves.
_AND_MOMENTS = 4  # Added to one of the above: a date or a timestamp in ISO form is read as that.
_READING_OF_KIND = {"continuous": _READ_NUMBER, "discrete": _READ_WORD, "ignored": _SKIP}
_NO_WORD = 0xFF800000  # As in lines.pyx. A cell that holds a word's tag has greater bits.
_MOST_WORDS = 0x7FFFFF  # As in words.pxd.


class Style(IntEnum):
    """How a number was written. Numbered as in decimals.pxd."""

    WHOLE = 0  # 7
    PADDED = 1  # 007
    POINT = 2  # 1.5
    GROUPING_POINT = 3  # 1.500, whose point may stand between thousands.
    COMMA = 4  # 1,5
    GROUPING_COMMA = 5  # 1,500


@dataclass(slots=True)
class Occurrences:
    """How often something stands in a file, and the offset at which it first does."""

    times: int
    first: int


Words = dict[bytes, Occurrences]
"""A field's distinct words as they were typed, in order of appearance."""


class Scan:
    """One pass over a sheet's rows, by a plan. Making it reads them all.

    Each of its `pieces` reads one range of the lines. In the fields `as_words`, even numbers are read as
    words. If `class_is_optional`, a row may end before its last field.
    """

    def __init__(
        self, sheet: Sheet, plan: Plan, options: ReadOptions, as_words: Sequence[int], class_is_optional: bool
    ) -> None:
        self.sheet = sheet
        self.plan = plan
        self._progress = options.progress
        self._class_is_optional = class_is_optional
        self._is_sparse = sheet.is_sparse
        self._readings = _readings(plan, as_words, sheet.dialect)

        borders = self._borders(self._piece_count(options.jobs))
        self._read_between(borders)
        if not self._pieces_meet(borders):  # A border cut a row in two, so one piece reads it all again.
            self._read_between(self._borders(piece_count=1))
        self.rows = sum(piece.rows for piece in self.pieces)

    def _piece_count(self, jobs: int | None) -> int:
        """How many threads are to share the cases."""
        if self._is_sparse:  # Its cells go into one list, in order.
            return 1
        size = len(self.sheet.text.content) - self.sheet.start
        return max(1, min(thread_count(jobs), size // SMALLEST_PIECE))

    def _borders(self, piece_count: int) -> list[int]:
        """The offsets that cut the cases into about equal ranges of whole lines, with the outer two."""
        text = self.sheet.text
        start = self.sheet.start
        piece_size = (len(text.content) - start) // piece_count
        inner = [text.line_end(start + number * piece_size) for number in range(1, piece_count)]
        return [start, *inner, len(text.content)]

    def _read_between(self, borders: list[int]) -> None:
        """Read the rows into new arrays, with one piece and one thread between each two `borders`.

        It sets `pieces`, `_arrays`, and `_first_rows`, which has the row at which each piece starts to write.
        """
        piece_count = len(borders) - 1
        room = [0] * piece_count  # The most rows that each piece may find.

        def measure(number: int, _thread: int) -> None:
            room[number] = self._most_rows(borders[number], borders[number + 1])

        def read(number: int, thread: int) -> None:
            start, stop = borders[number : number + 2]
            self._read_piece(self.pieces[number], start, stop, room[number], reports_progress=thread == 0)

        run_pieces(measure, piece_count, piece_count)
        self._arrays = CellArrays(self.sheet, sum(room), self.plan.width, self._is_sparse)
        self._first_rows = [0, *accumulate(room[:-1])]
        self.pieces = [self._new_piece(first_row) for first_row in self._first_rows]
        run_pieces(read, piece_count, piece_count)

    def _most_rows(self, start: int, stop: int) -> int:
        """A bound on the number of cases that start between these offsets."""
        lines = self.sheet.splitter().count_rows(start, stop)
        if self.sheet.dialect == Dialect.ARFF:  # Any of its rows may be a short, sparse one.
            return lines
        field_count = len(self._readings)
        fewest_bytes_in_row = max(field_count - 1, 1)  # Its separators.
        return min(lines, (stop - start) // fewest_bytes_in_row + 1)

    def _new_piece(self, first_row: int) -> Piece:
        """A compiled reader for one range of the lines. It writes from this row of the arrays on."""
        header = self.sheet.header
        return Piece(
            self.sheet.splitter(),
            readings=self._readings,
            places=self.plan.places,
            addresses=self._arrays.addresses(first_row),
            row_length=0 if self._is_sparse else max(self.plan.width, 1),  # 0 asks for a list of cells.
            last_is_optional=self._class_is_optional,
            header=self.sheet.text.content[header.start : header.end] if header else b"",
        )

    def _read_piece(self, piece: Piece, start: int, stop: int, room: int, reports_progress: bool) -> None:
        """Let the piece read the rows that start between these offsets, of which there are at most `room`.

        It pauses after each step, to report progress and to stop if another thread has failed.
        """
        piece.end = start
        is_several_steps = stop - start > BYTES_IN_STEP
        for step_start in range(start, max(stop, start + 1), BYTES_IN_STEP):  # Even an empty range gets one.
            stop_if_abandoned()
            step_stop = min(step_start + BYTES_IN_STEP, stop)
            piece.scan(piece.end, step_stop, room)
            if piece.has_too_many_words():
                cause = f"holds too many distinct texts: the limit is {_MOST_WORDS:,}"
                remedy = "Ignore the columns that hold identifiers or free text."
                raise InputError(cause, remedy, self.sheet.path)
            if self._progress and reports_progress and is_several_steps:
                # The pieces run side by side, so one of them stands for all.
                self._progress((step_stop - start) / (stop - start))

    def _pieces_meet(self, borders: list[int]) -> bool:
        """Whether each piece ended where the next began. It does not if a row of several lines lay across."""
        splitter = self.sheet.splitter()
        inner_borders = borders[1:-1]
        return all(
            piece.end == splitter.first_row(border)
            for piece, border in zip(self.pieces, inner_borders, strict=False)
        )

    def examples(self, style: Style) -> dict[int, int]:
        """For each field that has a number of this style, the offset of the first."""
        offsets: dict[int, int] = {}
        for piece in reversed(self.pieces):  # So that an earlier piece's example replaces a later one's.
            offsets.update(piece.examples(style))
        return offsets

    def number_at(self, offset: int) -> str:
        """The text of the number in the field that starts at this offset."""
        fields, _ = self.sheet.splitter().split(offset, 1)
        return self.sheet.text_of(fields[0])

    def words(self) -> dict[int, Words]:
        """By field, the distinct texts that were not read as numbers, with how often and where they stand.

        An ARFF row's weight counts as one more field, the last.
        """
        by_field: dict[int, Words] = {}
        for piece in self.pieces:
            for field, typed, times, first in piece.list_words():
                words = by_field.setdefault(field, {})
                if typed in words:
                    words[typed].times += times
                else:
                    words[typed] = Occurrences(times, first)
        return by_field

    def take_moments(self) -> dict[int, TemporalCells]:
        """By field, the dates and timestamps that were read in ISO form, with NaT in the other rows.

        They are moved out of the pieces, so a second call finds none.
        """
        by_field = {}
        fields = {field for piece in self.pieces for field in piece.fields_with_moments()}
        for field in fields:
            moments = np.full(self.rows, np.datetime64("NaT", "s"))
            first_row = 0
            for piece in self.pieces:
                piece.move_moments(field, moments[first_row : first_row + piece.rows].view(np.int64))
                first_row += piece.rows
            by_field[field] = TemporalCells(moments)
        return by_field

    def filled(self, meanings: Mapping[tuple[int, bytes], float], omitted: Mapping[int, float]) -> Rows:
        """Put the number that each word means into its cells, in place, and return the arrays as rows.

        `meanings` has the number for each field and word. `omitted` has, by its place in the table, the
        number for a cell that a sparse row leaves out, where that may not be 0.
        """
        row_ranges = [
            slice(first_row, first_row + piece.rows)
            for first_row, piece in zip(self._first_rows, self.pieces, strict=True)
        ]

        def finish(number: int, _thread: int) -> None:
            self._replace_tags(self.pieces[number], row_ranges[number], meanings)

        self._fill_omitted(omitted)  # First, while the tags still show which cells the rows gave.
        run_pieces(finish, len(self.pieces), len(self.pieces))

        values = self._sparse_values(omitted) if self._is_sparse else self._dense_values(row_ranges)
        classes = without_gaps(self._arrays.classes, row_ranges)
        weights = without_gaps(self._arrays.weights, row_ranges)
        is_weighted = (weights != 1).any()
        return Rows(self.plan, self.sheet.path, values, classes, weights if is_weighted else None)

    def _fill_omitted(self, omitted: Mapping[int, float]) -> None:
        """Write, in place, the number that `omitted` has for each column into the cells that rows left out.

        Such a column is read as words, so those are its cells without a tag. Sparse values are filled later.
        """
        for place, number in omitted.items():
            if place == CLASS:
                cells = self._arrays.classes
            elif self._is_sparse:
                continue
            else:
                cells = self._arrays.values[:, place]
            has_no_tag = cells.view(np.uint32) <= _NO_WORD
            cells[has_no_tag] = number

    def _replace_tags(self, piece: Piece, rows: slice, meanings: Mapping[tuple[int, bytes], float]) -> None:
        """In the `rows` that this piece wrote, replace each word's tag by the number that the word means.

        A word that `meanings` lacks becomes `BAD`.
        """
        numbers = np.array(
            [meanings.get((field, typed), BAD) for field, typed, _, _ in piece.list_words()], np.float32
        )
        values = self._arrays.values[: piece.listed] if self._is_sparse else self._arrays.values[rows]
        for cells in (self._arrays.classes[rows], self._arrays.weights[rows], values):
            replace_tags(address_of(cells), cells.size, address_of(numbers))

    def _dense_values(self, row_ranges: list[slice]) -> Values:
        """The table's values, with the ranges of rows that the pieces filled moved together in place."""
        return without_gaps(self._arrays.values, row_ranges)

    def _sparse_values(self, omitted: Mapping[int, float]) -> Values:
        """The table's values, from the list of a sparse file's cells and what its `omitted` ones mean."""
        (piece,) = self.pieces
        # The list is an array of float32, but the bits of its rows and fields are whole numbers.
        rows, fields, cells = self._arrays.values[: piece.listed].T
        columns = self.plan.places[fields.view(np.int32)]
        values = SparseValues.from_cells(rows.view(np.int32), columns, cells, (self.rows, self.plan.width))
        omitted_values = {place: number for place, number in omitted.items() if place >= 0}  # Not the class.
        return with_omitted(values, omitted_values)


def _readings(plan: Plan, as_words: Sequence[int], dialect: Dialect) -> bytes:
    """For each field, a byte that tells the scanner to read its text as a number or a word, or to skip it.

    The fields `as_words` are read as words whatever the plan says.
    """
    attributes = plan.attributes
    # The values 0 and 1, in that order, are their own positions, so they can be stored as numbers.
    readings = bytearray(
        [_READ_BIT if each.values == ("0", "1") else _READING_OF_KIND[each.kind] for each in attributes]
    )
    # Dates, amounts and levels are continuous, but what their texts mean is for Python to say.
    notated = [field for field, each in enumerate(attributes) if each.notation is not PLAIN]
    for field in (*notated, *plan.as_text):
        if attributes[field].kind != "ignored" and not plan.takes_numbers(field):
            readings[field] = _READ_WORD
    if dialect == Dialect.CSV:
        may_hold_dates = {*notated, *plan.inferred, *plan.measured}
        for field in filter(plan.takes_iso_moments, may_hold_dates):
            readings[field] |= _AND_MOMENTS
    for field in as_words:
        readings[field] = _READ_WORD
    return bytes(readings)
