"""Values held as their non-zero cells, and the few operations that serve both forms of values."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import repeat
from typing import Any

import numpy as np

from c45py.data.limits import memory_for
from c45py.data.schema import Attribute

_Floats = np.ndarray[tuple[int, ...], np.dtype[np.float32]]
_Integers = np.ndarray[tuple[int, ...], np.dtype[np.int32]]
_Offsets = np.ndarray[tuple[int, ...], np.dtype[np.int64]]


@dataclass(frozen=True, eq=False)
class SparseValues:
    """A table's values, row by row, as in SciPy's CSR format.

    A cell that is left out is 0, which is also a discrete attribute's first value. A stored cell means what
    it does in `Table.values`, so it may be NaN, or 0.
    """

    starts: _Offsets
    """Row r is stored from ``starts[r]`` up to ``starts[r + 1]``. The first entry is 0."""
    columns: _Integers
    """Each stored cell's column. They rise within a row."""
    cells: _Floats
    width: int

    ndim = 2

    @classmethod
    def from_dense(cls, values: _Floats) -> SparseValues:
        """The same values, less their zeros."""
        rows, columns = np.nonzero(values)
        return cls.from_cells(rows, columns, values[rows, columns], values.shape)

    @classmethod
    def from_cells(cls, rows: Any, columns: Any, cells: Any, shape: tuple[int, ...]) -> SparseValues:
        """Gathers cells from their rows, columns and values, in any order. No place may be given twice."""
        height, width = shape
        if not _are_in_order(rows, columns):
            order = np.argsort(rows.astype(np.int64) * width + columns, kind="stable")
            columns = columns[order]
            cells = cells[order]
        return cls(
            _starts_of(np.bincount(rows, minlength=height)),
            np.ascontiguousarray(columns, np.int32),
            np.ascontiguousarray(cells, np.float32),
            width,
        )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), self.width

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, rows: Any) -> SparseValues:
        """The rows of a slice, a mask or an array of positions, which may repeat."""
        if isinstance(rows, slice) and rows.step is None:
            return self._run_of_rows(rows)
        old_starts = self.starts[:-1][rows]
        lengths = self.starts[1:][rows] - old_starts
        starts = _starts_of(lengths)
        # All the cells of a row move by as much as its start does.
        shifts = old_starts - starts[:-1]
        cell_count = starts[-1]
        old_places = np.arange(cell_count) + np.repeat(shifts, lengths)
        return SparseValues(starts, self.columns[old_places], self.cells[old_places], self.width)

    def _run_of_rows(self, rows: slice) -> SparseValues:
        """The rows of a slice without a step. They share their cells with these values, and are no copy."""
        first, end, _ = rows.indices(len(self))
        starts = self.starts[first : max(first, end) + 1]
        stored = slice(starts[0], starts[-1])
        return SparseValues(starts - starts[0], self.columns[stored], self.cells[stored], self.width)

    def cell_rows(self) -> _Integers:
        """Each stored cell's row."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    def take_columns(self, columns: Any) -> SparseValues:
        """These columns, in this order. No column may be given twice."""
        new_column = np.full(self.width, -1, np.int32)  # -1 is for a column that is dropped.
        new_column[columns] = np.arange(len(columns), dtype=np.int32)
        moved = new_column[self.columns]
        kept = np.flatnonzero(moved >= 0)
        starts = np.searchsorted(kept, self.starts)  # How many kept cells stand before each row.
        part = SparseValues(starts, moved[kept], self.cells[kept], len(columns))
        columns_still_rise = (np.diff(columns) > 0).all()
        if columns_still_rise:
            return part
        return self.from_cells(part.cell_rows(), part.columns, part.cells, part.shape)

    def dense(self, purpose: str = "") -> _Floats:
        """The values with their zeros. If they do not fit in memory, the refusal gives this `purpose`."""
        what = f"all {len(self):,} by {self.width:,} cells of the sparse data"
        if purpose:
            what += f", {purpose}"
        with memory_for(what, np.dtype(np.float32).itemsize * len(self) * self.width):
            values = np.zeros(self.shape, np.float32)
        values[self.cell_rows(), self.columns] = self.cells
        return values


Values = _Floats | SparseValues
"""Both forms have ``shape``, ``ndim``, ``len`` and ``[rows]``. The functions below do the rest."""


def as_dense(values: Values, purpose: str = "") -> _Floats:
    """Dense or sparse values as a plain array. A refusal for lack of memory quotes the `purpose`."""
    return values.dense(purpose) if isinstance(values, SparseValues) else values


def as_sparse(values: Values) -> SparseValues:
    """Dense or sparse values as `SparseValues`."""
    return values if isinstance(values, SparseValues) else SparseValues.from_dense(values)


def take_columns(values: Values, columns: Any) -> Values:
    """These columns, in this order, as dense or sparse as `values` are. None may be given twice."""
    return values.take_columns(columns) if isinstance(values, SparseValues) else values.take(columns, axis=1)


def cells_at(values: Values, rows: _Integers, column: int) -> _Floats:
    """One column's value in each of these rows."""
    if not isinstance(values, SparseValues):
        cells: _Floats = values[rows, column]
        return cells
    part = values[rows]
    stored = np.flatnonzero(part.columns == column)
    rows_that_store_it = np.searchsorted(part.starts, stored, side="right") - 1
    found = np.zeros(len(rows), np.float32)
    found[rows_that_store_it] = part.cells[stored]
    return found


def join_rows(parts: Sequence[Values]) -> Values:
    """The rows of each part in turn. The result is sparse if any part is."""
    if not any(isinstance(part, SparseValues) for part in parts):
        return np.concatenate([as_dense(part) for part in parts])
    sparse = [as_sparse(part) for part in parts]
    return SparseValues(
        _starts_of(np.concatenate([np.diff(part.starts) for part in sparse])),
        np.concatenate([part.columns for part in sparse]),
        np.concatenate([part.cells for part in sparse]),
        sparse[0].width,
    )


def join_columns(left: SparseValues, right: SparseValues) -> SparseValues:
    """Each row of `left`, followed by the same row of `right`."""
    # The joined cells are runs from the left and from the right in turn, one of each for every row.
    run_lengths = np.column_stack([np.diff(left.starts), np.diff(right.starts)]).ravel()
    is_from_left = np.repeat(np.tile([True, False], len(left)), run_lengths)
    columns = np.empty(len(is_from_left), np.int32)
    columns[is_from_left] = left.columns
    columns[~is_from_left] = right.columns + left.width
    cells = np.empty(len(is_from_left), np.float32)
    cells[is_from_left] = left.cells
    cells[~is_from_left] = right.cells
    return SparseValues(left.starts + right.starts, columns, cells, left.width + right.width)


def attributes_like(model: Attribute, names: Sequence[str]) -> list[Attribute]:
    """A copy of `model` under each name. Sparse text has a column for each word, all of one type.

    It gives what ``[replace(model, name=name) for name in names]`` would, but several times faster: it makes
    blank attributes, and fills one field of them all at a time.
    """
    copies: list[Attribute] = list(map(object.__new__, repeat(Attribute, len(names))))
    for field in fields(Attribute):
        values = names if field.name == "name" else repeat(getattr(model, field.name))
        set_field = getattr(Attribute, field.name).__set__  # A slot's own setter works on a frozen class.
        deque(map(set_field, copies, values), maxlen=0)  # Runs the map without a loop in Python.
    return copies


def _are_in_order(rows: Any, columns: Any) -> bool:
    """Whether cells with these rows and columns stand row by row, and from left to right in each."""
    is_in_later_row = rows[:-1] < rows[1:]
    is_further_right = (rows[:-1] == rows[1:]) & (columns[:-1] < columns[1:])
    return bool((is_in_later_row | is_further_right).all())


def _starts_of(lengths: Any) -> _Offsets:
    """Where each row starts, given the rows' lengths, and then where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts
