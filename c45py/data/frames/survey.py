"""Hands over a frame's distinct cells, and fills the checked float32 rows that the engine takes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from c45py.data.cells import UNKNOWN_NUMBERS
from c45py.data.frames.columns import Array, Column, Frame
from c45py.data.limits import memory_for
from c45py.data.plan import CLASS, Plan
from c45py.data.sparse import SparseValues, Values
from c45py.data.survey import Cases, Entry, Problem, Tally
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
        self._columns = {field: self._column(field) for field in self._taken_apart()}
        self.tallies = {field: _tally(c) for field, c in self._columns.items() if c.levels is not None}

    def _is_copied_whole(self) -> bool:
        """Whether the table is the source's one array, column for column."""
        matrix, plan = self._frame.matrix, self._plan
        return matrix is not None and plan.width == matrix.shape[1] and plan.target in (None, plan.width)

    def _taken_apart(self) -> list[int]:
        """The fields that are read one at a time."""
        passed = "continuous" if self._is_copied_whole() else "ignored"
        return [
            field for field, each in enumerate(self._plan.attributes) if each.kind not in (passed, "ignored")
        ]

    def _column(self, field: int) -> Column:
        column = self._frame.column(field)
        return column.with_levels() if self._plan.attributes[field].kind == "discrete" else column

    def place(self, first: int | None = None) -> str:
        return "" if first is None else f"row {first}: "

    def error(self, row: int, cause: str, remedy: str) -> InputError:
        return InputError(self.place(row) + cause, remedy)

    def first_cells(self, field: int, count: int) -> list[Any]:
        cells, levels, *_ = self._frame.column(field)
        return list(cells[:count]) if levels is None else [levels[at] for at in cells[:count] if at >= 0]

    def cases(self, meanings: Mapping[int, list[float]], problems: list[Problem], notify: Notify) -> Cases:
        for first, cause, remedy in sorted(problems, key=lambda problem: problem.first):
            raise InputError(self.place(first) + cause, remedy)
        by_place = {int(self._plan.places[field]): column.cells for field, column in self._columns.items()}
        for field in meanings.keys() & self._columns.keys():
            # `MISSING` is -1, and so picks the last.
            numbers = np.array([*meanings[field], math.nan], np.float32)
            by_place[int(self._plan.places[field])] = numbers[self._columns[field].cells]
        classes = by_place.pop(CLASS) if CLASS in by_place else np.full(self.rows, np.nan, np.float32)
        return Cases(self._values(by_place, meanings), classes, self._weights)

    def _values(self, columns: dict[int, Array], _meanings: Mapping[int, list[float]]) -> Values:
        rows, width, whole = self.rows, self._plan.width, self._is_copied_whole()
        with memory_for(f"{rows:,} cases of {width:,} attributes", 4 * rows * width):
            values = np.zeros((rows, width), np.float32)
        ignored = [
            field for field in range(width if whole else 0) if self._plan.attributes[field].kind == "ignored"
        ]
        step, infinite = max(_CELLS_PER_BLOCK // max(width, 1), _FEWEST_ROWS), []

        def fill_block(piece: int, _: int) -> None:
            block = values[part := slice(piece * step, (piece + 1) * step)]
            with np.errstate(over="ignore", under="ignore", invalid="ignore"):
                if whole:
                    np.copyto(block, self._frame.matrix[part], "unsafe")
                    block[:, ignored] = 0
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
        kinds = np.array(
            [("ignored", "continuous", "discrete").index(each.kind) for each in plan.attributes], np.int8
        )
        kinds[plan.places < 0] = 0
        stored = matrix.tocoo(copy=False)
        kept = (kinds[stored.col] > 0) & (stored.data != 0)
        self._rows, self._fields, self._cells = stored.row[kept], stored.col[kept], stored.data[kept]
        self._coded = np.flatnonzero(kinds[self._fields] == 2)
        levels, level_of = np.unique(self._cells[self._coded], return_inverse=True)
        pairs, firsts, self._entry_of, counts = np.unique(
            self._fields[self._coded].astype(np.int64) * len(levels) + level_of, True, True, True
        )
        self._entries: dict[int, list[Entry]] = {field: [] for field in np.flatnonzero(kinds == 2).tolist()}
        for pair, times, row in zip(
            pairs.tolist(), counts.tolist(), self._rows[self._coded[firsts]].tolist(), strict=True
        ):
            self._entries[pair // len(levels)].append(Entry(levels[pair % len(levels)], times, row))
        for field, entries in self._entries.items():
            zeros = self.rows - sum(entry.times for entry in entries)
            self.tallies[field] = Tally(
                [*entries, Entry(matrix.dtype.type(0), zeros, 0)] if zeros else entries
            )

    def _taken_apart(self) -> list[int]:
        return [] if self._plan.target is None else [self._plan.target]

    def _values(self, columns: dict[int, Array], meanings: Mapping[int, list[float]]) -> Values:
        places = self._plan.places
        with np.errstate(over="ignore", under="ignore"):
            cells = self._cells.astype(np.float32) + np.float32(0)
        numbers = [number for field, some in self._entries.items() for number in meanings[field][: len(some)]]
        cells[self._coded] = np.array(numbers, np.float32)[self._entry_of]
        for at in np.flatnonzero(np.isinf(cells))[:1]:
            raise self._infinity(self._rows[at], places[self._fields[at]])
        values = SparseValues.from_cells(
            self._rows, places[self._fields], cells, (self.rows, self._plan.width)
        )
        zeros = {
            field: meanings[field][-1]
            for field, some in self._entries.items()
            if any(meanings[field][len(some) :])
        }
        if not zeros:
            return values
        dense = values.dense("since 0 is not the first value of each discrete column")
        dense[:, places[list(zeros)]] = list(zeros.values())
        dense[values.cell_rows(), values.columns] = values.cells
        return dense


def _tally(column: Column) -> Tally:
    levels, rows = column.levels or (), len(column.cells)
    counts = np.bincount(column.cells.astype(np.intp) + 1, minlength=len(levels) + 1)[1:]
    firsts = np.zeros(len(levels) + 1, np.intp)
    firsts[column.cells[::-1]] = np.arange(rows)[::-1]  # Of several for one place, the last is kept.
    return Tally(list(map(Entry, levels, counts.tolist(), firsts.tolist())))
