"""Surveys a sparse matrix. It looks only at the stored cells, and at all the discrete columns together."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from c45py.data.frames.series import COMPLEX_KIND, Array
from c45py.data.frames.survey import FrameSurvey, Mask
from c45py.data.plan import CLASS, Plan
from c45py.data.sparse import SparseValues, Values
from c45py.data.survey import Entry, FieldTally, with_omitted
from c45py.errors import InputError


class SparseSurvey(FrameSurvey):
    """A `Survey` of a frame whose matrix is sparse. A field is *coded* if its numbers name values."""

    def look_through(self, plan: Plan) -> None:
        """Surveys the matrix afresh, by `plan`: keeps its stored cells, and tallies the coded fields."""
        if self._frame.matrix.dtype.kind == COMPLEX_KIND:
            raise InputError("Complex data not supported", "Give real numbers.")
        super().look_through(plan)  # That reads only the classes.
        is_in_table = self._is_used & (plan.places >= 0)
        self._keep_stored_cells(is_in_table)
        self._list_coded_cells(is_in_table & ~self._takes_numbers)
        self._tally_coded_fields()

    def _tally_coded_fields(self) -> None:
        """Adds a tally for each coded field: its stored entries, and last one for its zeros if it has any."""
        zero = self._frame.matrix.dtype.type(0)
        for field, entries in self._entries.items():
            zeros = self.rows - sum(entry.times for entry in entries)
            self.tallies[field] = FieldTally([*entries, Entry(zero, zeros, first=0)] if zeros else entries)

    def _is_read_apart(self) -> Mask:
        """For each field, whether it is read as a dense column of its own. Only the class is."""
        is_class: Mask = self._plan.places == CLASS
        return is_class

    def _keep_stored_cells(self, is_wanted: Mask) -> None:
        """Notes the row, the field and the number of each cell in the wanted fields that is not 0."""
        matrix = self._frame.matrix.tocsr(copy=True)
        matrix.sum_duplicates()
        stored = matrix.tocoo(copy=False)
        is_kept = is_wanted[stored.col] & (stored.data != 0)
        self._cell_rows = stored.row[is_kept]
        self._cell_fields = stored.col[is_kept]
        self._cells = stored.data[is_kept]

    def _list_coded_cells(self, is_coded: Mask) -> None:
        """Finds the distinct numbers in each coded field, which is one whose numbers name discrete values.

        It sets three things. `_entries` has those numbers, by field. `_coded_cells` has the positions of
        these fields' cells among the stored ones, and `_entry_of_cell` says which of all the entries each is.
        """
        self._coded_cells = np.flatnonzero(is_coded[self._cell_fields])
        numbers, number_of_cell = np.unique(self._cells[self._coded_cells], return_inverse=True)
        # One key for each pair of a field and a number, in the order of the fields.
        keys = self._cell_fields[self._coded_cells].astype(np.int64) * len(numbers) + number_of_cell
        _, firsts, self._entry_of_cell, counts = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        self._entries: dict[int, list[Entry]] = {field: [] for field in np.flatnonzero(is_coded).tolist()}
        for first_cell, times in zip(self._coded_cells[firsts], counts.tolist(), strict=True):
            entry = Entry(self._cells[first_cell], times, self._cell_rows[first_cell])
            self._entries[self._cell_fields[first_cell]].append(entry)

    def _values(self, _columns: dict[int, Array], meanings: Mapping[int, list[float]]) -> Values:
        """The table's values: the stored cells as float32, with each code replaced by its meaning.

        They stay sparse unless some field's 0 means another number. An infinite cell is refused.
        """
        places = self._plan.places
        entry_meanings, zero_meanings = self._split_meanings(meanings)
        with np.errstate(over="ignore", under="ignore"):
            cells = self._cells.astype(np.float32) + np.float32(0)  # Adding 0 turns -0 into 0.
        cells[self._coded_cells] = np.array(entry_meanings, np.float32)[self._entry_of_cell]
        if np.isinf(cells).any():
            first = np.isinf(cells).argmax()
            raise self._infinity(self._cell_rows[first], places[self._cell_fields[first]])
        shape = (self.rows, self._plan.width)
        values = SparseValues.from_cells(self._cell_rows, places[self._cell_fields], cells, shape)
        return with_omitted(values, zero_meanings)

    def _split_meanings(self, meanings: Mapping[int, list[float]]) -> tuple[list[float], dict[int, float]]:
        """The meanings of all the stored entries in order, and what 0 means in each column that has one.

        A field's meanings follow its tally, which ends with one more entry if some of its cells are 0.
        """
        entry_meanings: list[float] = []
        zero_meanings: dict[int, float] = {}
        for field, entries in self._entries.items():
            entry_meanings += meanings[field][: len(entries)]
            has_zeros = len(meanings[field]) > len(entries)
            if has_zeros:
                zero_meanings[self._plan.places[field]] = meanings[field][-1]
        return entry_meanings, zero_meanings
