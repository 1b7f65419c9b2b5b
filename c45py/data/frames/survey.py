"""Hands over a frame's distinct cells, and fills the checked float32 rows that the engine takes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from c45py.data.cells import UNKNOWN_NUMBERS
from c45py.data.frames.columns import Array, Column, Frame
from c45py.data.limits import memory_for
from c45py.data.plan import CLASS, Plan
from c45py.data.sparse import SparseValues, Values
from c45py.data.survey import Entry, Problem, Rows, Tally, with_omitted
from c45py.data.table import Floats
from c45py.errors import InputError
from c45py.notices import Notify
from c45py.threads import run_pieces, thread_count

# Rows are filled in blocks that stay in the processor's cache.
_CELLS_PER_BLOCK, _FEWEST_ROWS = 1 << 17, 1 << 10


class FrameSurvey:
    """A `Survey`."""

    path: str | None = None
    unknown_numbers: Sequence[str] = UNKNOWN_NUMBERS

    def __init__(self, frame: Frame, plan: Plan, jobs: int | None, weights: Floats | None = None) -> None:
        self._frame, self._plan, self._jobs, self._weights, self.rows = frame, plan, jobs, weights, frame.rows
        self._kinds = np.array([attribute.kind for attribute in plan.attributes], object)
        # An array that stands as the table does is copied in one go, but for its discrete columns.
        self._whole = frame.matrix is not None and plan.width == frame.matrix.shape[1]
        self._columns = {}
        for field in np.flatnonzero(self._read_apart()).tolist():
            column = frame.column(field)
            self._columns[field] = column.with_levels() if self._kinds[field] == "discrete" else column
        self.tallies = {field: _tally(c) for field, c in self._columns.items() if c.levels is not None}

    def _read_apart(self) -> Any:
        return self._kinds == "discrete" if self._whole else self._kinds != "ignored"

    def place(self, first: int | None = None) -> str:
        return "" if first is None else f"row {first}: "

    def error(self, row: int, cause: str, remedy: str) -> InputError:
        return InputError(self.place(row) + cause, remedy)

    def first_cells(self, fields: list[int], count: int) -> Iterator[list[Any]]:
        for cells, levels, *_ in map(self._frame.column, fields):
            yield list(cells[:count]) if levels is None else [levels[at] for at in cells[:count] if at >= 0]

    def filled(self, meanings: Mapping[int, list[float]], problems: list[Problem], notify: Notify) -> Rows:
        for first, cause, remedy in sorted(problems, key=lambda problem: problem.first):
            raise InputError(self.place(first) + cause, remedy)
        by_place = {int(self._plan.places[field]): column.cells for field, column in self._columns.items()}
        for field in meanings.keys() & self._columns.keys():
            # `MISSING` is -1, and so picks the last.
            numbers = np.array([*meanings[field], math.nan], np.float32)
            by_place[int(self._plan.places[field])] = numbers[self._columns[field].cells]
        classes = by_place.pop(CLASS) if CLASS in by_place else np.full(self.rows, np.nan, np.float32)
        return Rows(self._plan, None, self._values(by_place, meanings), classes, self._weights)

    def _values(self, columns: dict[int, Array], _meanings: Mapping[int, list[float]]) -> Values:
        rows, width = self.rows, self._plan.width
        with memory_for(f"{rows:,} cases of {width:,} attributes", 4 * rows * width):
            values = np.zeros((rows, width), np.float32)
        step, infinite = max(_CELLS_PER_BLOCK // max(width, 1), _FEWEST_ROWS), []

        def fill_block(piece: int, _: int) -> None:
            block = values[part := slice(piece * step, (piece + 1) * step)]
            with np.errstate(over="ignore", under="ignore", invalid="ignore"):
                if self._whole:
                    np.copyto(block, self._frame.matrix[part], "unsafe")
                    block[:, self._kinds[:width] == "ignored"] = 0
                for place, numbers in columns.items():
                    block[:, place] = numbers[part]
                block += np.float32(0)  # Turns -0 into 0.
            if np.isinf(block).any():
                infinite.append(divmod(part.start * width + int(np.isinf(block).argmax()), width))

        run_pieces(fill_block, -(-rows // step), thread_count(self._jobs))
        if infinite:
            raise self._infinity(*min(infinite))
        return values

    def _infinity(self, row: int, place: int) -> InputError:
        name = self._plan.attributes[int((self._plan.places == place).argmax())].name
        cause = f"column {name!r} holds infinity, or a number too large for float32, in row {row}"
        return InputError(cause, "Give NaN for an unknown value, and scale numbers to within 3.4e38.")


class SparseSurvey(FrameSurvey):
    """Of a sparse matrix. It looks only at the stored cells, and at all the discrete columns together."""

    def __init__(self, frame: Frame, plan: Plan, jobs: int | None, weights: Floats | None = None) -> None:
        super().__init__(frame, plan, jobs, weights)
        if frame.matrix.dtype.kind == "c":
            raise InputError("Complex data not supported", "Give real numbers.")
        matrix = frame.matrix.tocsr(copy=True)
        matrix.sum_duplicates()
        stored, is_coded = matrix.tocoo(copy=False), (self._kinds == "discrete") & (plan.places >= 0)
        kept = ((self._kinds != "ignored") & (plan.places >= 0))[stored.col] & (stored.data != 0)
        self._rows, self._fields, self._cells = stored.row[kept], stored.col[kept], stored.data[kept]
        self._coded = np.flatnonzero(is_coded[self._fields])
        levels, level_of = np.unique(self._cells[self._coded], return_inverse=True)
        pairs = self._fields[self._coded].astype(np.int64) * len(levels) + level_of
        _, firsts, self._entry_of, counts = np.unique(pairs, True, True, True)
        self._entries: dict[int, list[Entry]] = {field: [] for field in np.flatnonzero(is_coded).tolist()}
        for at, times in zip(self._coded[firsts], counts.tolist(), strict=True):
            self._entries[self._fields[at]].append(Entry(self._cells[at], times, self._rows[at]))
        for field, entries in self._entries.items():
            zeros = Entry(matrix.dtype.type(0), self.rows - sum(entry.times for entry in entries), 0)
            self.tallies[field] = Tally([*entries, zeros] if zeros.times else entries)

    def _read_apart(self) -> Any:
        return self._plan.places == CLASS

    def _values(self, columns: dict[int, Array], meanings: Mapping[int, list[float]]) -> Values:
        places, entries, shape = self._plan.places, self._entries.items(), (self.rows, self._plan.width)
        with np.errstate(over="ignore", under="ignore"):
            cells = self._cells.astype(np.float32) + np.float32(0)
        numbers = [number for field, some in entries for number in meanings[field][: len(some)]]
        cells[self._coded] = np.array(numbers, np.float32)[self._entry_of]
        for at in np.flatnonzero(np.isinf(cells))[:1]:
            raise self._infinity(self._rows[at], places[self._fields[at]])
        zeros = {places[field]: zero for field, some in entries for zero in meanings[field][len(some) :]}
        return with_omitted(SparseValues.from_cells(self._rows, places[self._fields], cells, shape), zeros)


def _tally(column: Column) -> Tally:
    levels, rows = column.levels or (), len(column.cells)
    counts = np.bincount(column.cells.astype(np.intp) + 1, minlength=len(levels) + 1)[1:]
    firsts = np.zeros(len(levels) + 1, np.intp)
    firsts[column.cells[::-1]] = np.arange(rows)[::-1]  # Of several for one place, the last is kept.
    return Tally(list(map(Entry, levels, counts.tolist(), firsts.tolist())))
