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
from c45py.data.frames.series import MISSING, Array, Column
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

Mask = np.ndarray[Any, np.dtype[np.bool_]]


class FrameSurvey:
    """A `Survey` of a table in memory."""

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
        """Surveys the frame afresh, by `plan`."""
        self._plan = plan
        self._is_used = np.array([attribute.kind != "ignored" for attribute in plan.attributes], bool)
        self._takes_numbers = np.array([plan.takes_numbers(field) for field in range(len(plan.places))], bool)
        self._columns: dict[int, Column] = {}
        self.tallies: dict[int, FieldTally] = {}
        for field in np.flatnonzero(self._is_read_apart()).tolist():
            self._look_at(field)

    def _is_copied_whole(self) -> bool:
        """Whether the frame is an array that stands as the table does, so that one copy fills the table."""
        return self._frame.matrix is not None and self._plan.width == self._frame.matrix.shape[1]

    def _is_read_apart(self) -> Mask:
        """For each field, whether it is read as a column of its own."""
        return self._is_used & ~self._takes_numbers if self._is_copied_whole() else self._is_used

    def _look_at(self, field: int) -> None:
        """Fetches one field's column, and tallies it unless it holds only numbers."""
        column = self._frame.column(field)
        if column.is_temporal and self._takes_temporal(field, column):
            self.tallies[field] = FieldTally(temporal=TemporalCells(column.cells, column.is_time_of_day))
            self._columns[field] = Column(np.full(self.rows, np.nan, np.float32))
            return
        if column.is_temporal or not self._takes_numbers[field]:
            column = column.with_levels()
        moments = None
        if _has_iso_texts(column) and self._plan.takes_iso_moments(field):
            column, moments = _without_iso_moments(column)
        if column.levels is not None:
            self.tallies[field] = FieldTally(_entries(column), temporal=moments)
        self._columns[field] = column

    def _takes_temporal(self, field: int, column: Column) -> bool:
        """Whether the field's attribute may be of the same sort as this column of moments or durations."""
        attribute = self._plan.attributes[field]
        if attribute.notation.is_temporal:
            return attribute.notation.is_moment == (column.cells.dtype.kind == "M")
        is_untyped = field in self._plan.inferred or field in self._plan.measured
        return is_untyped and attribute.kind == "continuous"

    def place(self, first: int | None = None) -> str:
        """The start of a message about a row, or about the whole frame."""
        return "" if first is None else f"row {first}: "

    def error(self, row: int, cause: str, remedy: str) -> InputError:
        """An error that points to a row."""
        return self.refusal(Problem(row, cause, remedy))

    def refusal(self, problem: Problem) -> InputError:
        """An error that points to an entry."""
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
        """Nothing: a frame's numbers are not text, and its text is all among the entries."""
        return {}

    def filled(self, meanings: Mapping[int, list[float]], problems: list[Problem], notify: Notify) -> Rows:
        """Puts each entry's meaning in its cells, or refuses the frame for the first of the `problems`."""
        if problems:
            raise self.refusal(min(problems, key=lambda problem: problem.first))
        by_place = {}
        for field, column in self._columns.items():
            place = int(self._plan.places[field])
            by_place[place] = (
                column.cells if column.levels is None else _cell_numbers(column, meanings[field])
            )
        classes = by_place.pop(CLASS) if CLASS in by_place else np.full(self.rows, np.nan, np.float32)
        return Rows(self._plan, self.path, self._values(by_place, meanings), classes, self._weights)

    def _values(self, columns: dict[int, Array], _meanings: Mapping[int, list[float]]) -> Values:
        """The table's values, from the numbers of the `columns` that were read apart, by place."""
        width = self._plan.width
        with memory_for(f"{self.rows:,} cases of {width:,} attributes", 4 * self.rows * width):
            values = np.zeros((self.rows, width), np.float32)
        step = max(_CELLS_PER_BLOCK // max(width, 1), _FEWEST_ROWS)
        infinite_cells: list[int] = []

        def fill_block(piece: int, _thread: int) -> None:
            rows = slice(piece * step, (piece + 1) * step)
            self._fill(values[rows], rows, columns)
            is_infinite = np.isinf(values[rows])
            if is_infinite.any():
                infinite_cells.append(rows.start * width + int(is_infinite.argmax()))

        run_pieces(fill_block, math.ceil(self.rows / step), thread_count(self._jobs))
        if infinite_cells:
            row, place = divmod(min(infinite_cells), width)
            raise self._infinity(row, place)
        return values

    def _fill(self, block: Floats, rows: slice, columns: dict[int, Array]) -> None:
        """Writes these rows of the table into `block`."""
        with np.errstate(over="ignore", under="ignore", invalid="ignore"):
            if self._is_copied_whole():
                np.copyto(block, self._frame.matrix[rows], "unsafe")
                block[:, ~self._is_used[: self._plan.width]] = 0
            for place, numbers in columns.items():
                block[:, place] = numbers[rows]
            block += np.float32(0)  # Turns -0 into 0.

    def _infinity(self, row: int, place: int) -> InputError:
        """The error for an infinite cell of the table."""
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
    counts = np.bincount(column.cells.astype(np.intp) - MISSING, minlength=len(levels) + 1)[1:]
    firsts = np.zeros(len(levels) + 1, np.intp)
    # Of several rows for one level, numpy stores the last. So going backwards leaves the first.
    firsts[column.cells[::-1]] = np.arange(len(column.cells))[::-1]
    return list(map(Entry, levels, counts.tolist(), firsts.tolist()))


def _has_iso_texts(column: Column) -> bool:
    """Whether one of the column's first levels is a text that starts with an ISO date."""
    sample = (column.levels or ())[:_LEVELS_SAMPLED]
    return any(isinstance(level, str) and ISO_DAY.match(level) for level in sample)


def _without_iso_moments(column: Column) -> tuple[Column, TemporalCells | None]:
    """Reads the texts that are ISO moments all at once. Gives the column of the other cells, and them."""
    levels = list(column.levels or ())
    # One more place at the end, for `MISSING` to pick.
    moments = np.full(len(levels) + 1, np.datetime64("NaT", "s"))
    iso_moments(levels, moments.view(np.int64))
    others = np.flatnonzero(np.isnat(moments[:-1]))
    if len(others) == len(levels):
        return column, None
    new_positions = np.full(len(moments), MISSING, np.int32)
    new_positions[others] = np.arange(len(others))
    rest = Column(new_positions[column.cells], [levels[position] for position in others])
    return rest, TemporalCells(moments[column.cells])
