"""Hands over a frame's distinct cells, and fills the checked float32 rows that the engine takes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from c45py.data.cells import UNKNOWN_NUMBERS
from c45py.data.dates import ISO_DAY
from c45py.data.files.scanner.lines import iso_moments
from c45py.data.frames.columns import Frame
from c45py.data.frames.series import MISSING, MOMENT_KIND, Array, Column
from c45py.data.limits import memory_for
from c45py.data.plan import CLASS, Plan
from c45py.data.sparse import Values
from c45py.data.survey import Entry, FieldTally, Problem, Rows, TemporalCells
from c45py.data.table import Floats
from c45py.errors import InputError
from c45py.notices import Notify
from c45py.threads import run_pieces, thread_count

# Rows are filled in blocks that stay in the processor's cache.
_CELLS_PER_BLOCK = 1 << 17
_FEWEST_ROWS = 1 << 10
_LEVELS_SAMPLED = 3
_BYTES_IN_FLOAT32 = 4

Mask = np.ndarray[Any, np.dtype[np.bool_]]


class FrameSurvey:
    """A `Survey` of a table in memory: the distinct cells of each column that is not just numbers."""

    path: str | None = None
    unknown_numbers: Sequence[str] = UNKNOWN_NUMBERS
    has_decimal_commas = False
    expects_decimal_commas = False

    def __init__(self, frame: Frame, plan: Plan, jobs: int | None, weights: Floats | None = None) -> None:
        self._frame = frame
        self._jobs = jobs
        self._weights = weights
        self.rows = frame.rows
        self.look_through(plan)

    def look_through(self, plan: Plan) -> None:
        """Surveys the frame afresh, by `plan`: fetches the columns that need it, and sets `tallies`."""
        self._plan = plan
        self._is_used = np.array([attribute.kind != "ignored" for attribute in plan.attributes], bool)
        self._takes_numbers = np.array([plan.takes_numbers(field) for field in range(len(plan.places))], bool)
        self._columns: dict[int, Column] = {}
        self.tallies: dict[int, FieldTally] = {}
        for field in np.flatnonzero(self._is_read_apart()).tolist():
            self._look_at(field)

    def _is_copied_whole(self) -> bool:
        """Whether the frame is one matrix with just the table's columns, so that a copy fills the table."""
        return self._frame.matrix is not None and self._plan.width == self._frame.matrix.shape[1]

    def _is_read_apart(self) -> Mask:
        """For each field, whether it is read as a column of its own, and not just copied with the matrix."""
        return self._is_used & ~self._takes_numbers if self._is_copied_whole() else self._is_used

    def _look_at(self, field: int) -> None:
        """Puts one field's column in `_columns`, and its tally in `tallies` unless it holds only numbers."""
        column = self._frame.column(field)
        if column.is_temporal and self._takes_temporal(field, column):
            self.tallies[field] = FieldTally(temporal=TemporalCells(column.cells, column.is_time_of_day))
            # A stand-in, since the reader works out these cells' numbers from the tally.
            self._columns[field] = Column(np.full(self.rows, np.nan, np.float32))
            return

        is_judged_cell_by_cell = column.is_temporal or not self._takes_numbers[field]
        if is_judged_cell_by_cell:
            column = column.with_levels()
        moments = None
        if _has_iso_texts(column) and self._plan.takes_iso_moments(field):
            column, moments = _without_iso_moments(column)
        if column.levels is not None:
            self.tallies[field] = FieldTally(_entries(column), temporal=moments)
        self._columns[field] = column

    def _takes_temporal(self, field: int, column: Column) -> bool:
        """Whether the field's attribute can take this column of dates or durations as they are.

        It can if it is of the same sort, or if its cells are still to decide its type.
        """
        attribute = self._plan.attributes[field]
        if attribute.notation.is_temporal:
            holds_moments = column.cells.dtype.kind == MOMENT_KIND
            return attribute.notation.is_moment == holds_moments
        is_untyped = field in self._plan.inferred or field in self._plan.measured
        return is_untyped and attribute.kind == "continuous"

    def place(self, first: int | None = None) -> str:
        """The start of a message about a row, or about the whole frame."""
        return "" if first is None else f"row {first}: "

    def error(self, row: int, cause: str, remedy: str) -> InputError:
        """An error that points to a row."""
        return self.refusal(Problem(row, cause, remedy))

    def refusal(self, problem: Problem) -> InputError:
        """The error for this problem, with the row in which it first stands."""
        return InputError(self.place(problem.first) + problem.cause, problem.remedy)

    def first_cells(self, fields: list[int], count: int) -> Iterator[list[Any]]:
        """Up to `count` of each field's cells, as the frame holds them."""
        for column in map(self._frame.column, fields):
            cells = column.cells[:count]
            if column.levels is None:
                yield list(cells)
            else:
                yield [column.levels[position] for position in cells if position != MISSING]

    def marked_numbers(self) -> dict[int, list[Entry]]:
        """Examples of numbers that are written with a point or a comma. A frame's are not written at all."""
        return {}

    def filled(self, meanings: Mapping[int, list[float]], problems: list[Problem], notify: Notify) -> Rows:
        """The finished rows, in which each cell has become its number.

        `meanings` has, by field, the number for each entry of its tally. If there are `problems`, the frame
        is refused for the earliest.
        """
        if problems:
            raise self.refusal(min(problems, key=lambda problem: problem.first))
        by_place = {}
        for field, column in self._columns.items():
            numbers = column.cells if column.levels is None else _cell_numbers(column, meanings[field])
            by_place[int(self._plan.places[field])] = numbers
        classes = by_place.pop(CLASS) if CLASS in by_place else np.full(self.rows, np.nan, np.float32)
        return Rows(self._plan, self.path, self._values(by_place, meanings), classes, self._weights)

    def _values(self, columns: dict[int, Array], _meanings: Mapping[int, list[float]]) -> Values:
        """The table's values as float32, filled in blocks on several threads. An infinite cell is refused.

        `columns` has the numbers of the fields that were read apart, by their place in the table.
        """
        width = self._plan.width
        bytes_needed = _BYTES_IN_FLOAT32 * self.rows * width
        with memory_for(f"{self.rows:,} cases of {width:,} attributes", bytes_needed):
            values = np.zeros((self.rows, width), np.float32)
        rows_in_block = max(_CELLS_PER_BLOCK // max(width, 1), _FEWEST_ROWS)
        infinite_cells: list[int] = []  # The first of each block that has one, counted along the rows.

        def fill_block(number: int, _thread: int) -> None:
            rows = slice(number * rows_in_block, (number + 1) * rows_in_block)
            self._fill(values[rows], rows, columns)
            is_infinite = np.isinf(values[rows])
            if is_infinite.any():
                infinite_cells.append(rows.start * width + int(is_infinite.argmax()))

        run_pieces(fill_block, math.ceil(self.rows / rows_in_block), thread_count(self._jobs))
        if infinite_cells:
            row, place = divmod(min(infinite_cells), width)
            raise self._infinity(row, place)
        return values

    def _fill(self, block: Floats, rows: slice, columns: dict[int, Array]) -> None:
        """Writes these `rows` of the table into `block`: first any whole matrix, then the other `columns`."""
        with np.errstate(over="ignore", under="ignore", invalid="ignore"):
            if self._is_copied_whole():
                np.copyto(block, self._frame.matrix[rows], casting="unsafe")
                is_ignored = ~self._is_used[: self._plan.width]
                block[:, is_ignored] = 0
            for place, numbers in columns.items():
                block[:, place] = numbers[rows]
            block += np.float32(0)  # Turns -0 into 0.

    def _infinity(self, row: int, place: int) -> InputError:
        """The error for an infinite cell, in this row and at this `place` among the table's columns."""
        field = int((self._plan.places == place).argmax())
        name = self._plan.attributes[field].name
        cause = f"column {name!r} holds infinity, or a number too large for float32, in row {row}"
        return InputError(cause, "Give NaN for an unknown value, and scale numbers to within 3.4e38.")


def _cell_numbers(column: Column, meanings: list[float]) -> Floats:
    """Each cell's number, given the meaning of each of the column's levels."""
    # `MISSING` is -1, and so picks the last.
    numbers: Floats = np.array([*meanings, math.nan], np.float32)[column.cells]
    return numbers


def _entries(column: Column) -> list[Entry]:
    """Each of a column's levels, with how many rows hold it and the first of them."""
    levels = column.levels or ()
    # `MISSING` is -1, which cannot be counted. So every position moves up by one, and its count is dropped.
    counts = np.bincount(column.cells.astype(np.intp) - MISSING, minlength=len(levels) + 1)[1:]
    firsts = np.zeros(len(levels) + 1, np.intp)  # With one more place at the end, for `MISSING` to pick.
    # Of several rows for one level, numpy stores the last. So going backwards leaves the first.
    row_numbers = np.arange(len(column.cells))
    firsts[column.cells[::-1]] = row_numbers[::-1]
    return list(map(Entry, levels, counts.tolist(), firsts.tolist()))


def _has_iso_texts(column: Column) -> bool:
    """Whether one of the column's first levels is a text that starts with an ISO date."""
    sample = (column.levels or ())[:_LEVELS_SAMPLED]
    return any(isinstance(level, str) and ISO_DAY.match(level) for level in sample)


def _without_iso_moments(column: Column) -> tuple[Column, TemporalCells | None]:
    """Splits a column of texts into its other cells, and its ISO dates and timestamps if it has any.

    Each part has every row, and is unknown in those that belong to the other part.
    """
    levels = list(column.levels or ())
    # One more place at the end, for `MISSING` to pick.
    moments = np.full(len(levels) + 1, np.datetime64("NaT", "s"))
    iso_moments(levels, moments.view(np.int64))  # It fills in `moments`.
    other_levels = np.flatnonzero(np.isnat(moments[:-1]))
    if len(other_levels) == len(levels):
        return column, None

    new_positions = np.full(len(moments), MISSING, np.int32)
    new_positions[other_levels] = np.arange(len(other_levels))
    rest = Column(new_positions[column.cells], [levels[position] for position in other_levels])
    return rest, TemporalCells(moments[column.cells])
