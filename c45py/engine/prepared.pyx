"""A table as the engine sees it."""

import numpy as np

from libc.string cimport memset

from c45py.engine.scoring.gain cimport lg
from c45py.engine.support.memory cimport address
from c45py.engine.support.sorting cimport heed_signals, record_of, sort_records

cdef enum:
    MOST_ROWS = 1 << 24
    MOST_COLUMNS = 1 << 24
    MOST_VALUES = 32767
    SURVEYED_ROWS = 256


cdef class PreparedTable:
    def __cinit__(self, values, arity, *_):
        cdef Py_ssize_t attribute
        self.arena = Arena()
        self.keep_alive = values, (arity := np.array(arity, "i4"))
        self.n_rows, self.width = values.shape
        self.arity = <int32_t*> address(arity, "i4", self.width)
        self.most_values = arity.max(initial=2)
        if self.n_rows > MOST_ROWS or self.width > MOST_COLUMNS or self.most_values > MOST_VALUES:
            raise ValueError("the table has more than 16,777,216 cases or attributes, or 32,767 values")
        self.first_cell = <int64_t*> self.arena.take(self.width, sizeof(int64_t))
        for attribute in range(self.width):
            self.first_cell[attribute] = self.n_cells
            self.n_cells += max(self.arity[attribute], 0)
            self.has_continuous |= self.arity[attribute] == 0
        self.row_has_unknown = <uint8_t*> self.arena.take_zeroed(self.n_rows, 1)
        self.attribute_has_unknown = <uint8_t*> self.arena.take_zeroed(self.width, 1)

    cdef n_lg_n_table(self, int length):
        """An array of at least this length."""
        cdef double* entries
        cdef int count
        table = self.tabled
        if table is None or len(table) < length:
            table = np.empty(length, "f8")
            entries = <double*> address(table, "f8", length)
            for count in range(length):
                entries[count] = count * lg(count)
            self.tabled = table
        return table


cdef class DenseTable(PreparedTable):
    def __cinit__(self, values, _arity, bint reuse):
        self.values = <float*> address(values, "f4", self.n_rows * self.width)
        self._survey()
        if reuse:
            self._rank()

    cdef int _survey(self) except -1:
        """Find the unknown values, and refuse any that could lead out of bounds."""
        cdef float* lowest = <float*> self.arena.take(self.width, sizeof(float))
        cdef float* highest = <float*> self.arena.take(self.width, sizeof(float))
        cdef Py_ssize_t row, at, width = self.width
        cdef const float* values
        cdef int unknown, stray = 0
        for at in range(width):
            highest[at] = self.arity[at] - 1 if self.arity[at] > 0 else float("inf")
            lowest[at] = 0 if self.arity[at] > 0 else -highest[at]
        with nogil:
            for row in range(self.n_rows):
                values, unknown = self.values + row * width, 0
                for at in range(width):
                    unknown |= values[at] != values[at]
                    stray |= (values[at] < lowest[at]) | (values[at] > highest[at])
                if unknown:
                    for at in range(width):
                        if values[at] != values[at] and self.arity[at] >= 0:
                            self.row_has_unknown[row] = self.attribute_has_unknown[at] = True
        if stray:
            raise ValueError("a discrete value lies outside its attribute's values")
        return 0

    cdef int _rank(self) except -1:
        cdef Arena scratch = Arena()
        cdef uint64_t* spare = <uint64_t*> scratch.take(self.n_rows, sizeof(uint64_t))
        cdef uint64_t* records
        cdef Py_ssize_t row, attribute
        cdef int count
        cdef float value
        self.ranks = <uint64_t**> self.arena.take(self.width, sizeof(uint64_t*))
        self.n_ranks = <int*> self.arena.take(self.width, sizeof(int))
        with nogil:
            for attribute in range(self.width):
                if self.arity[attribute] != 0:
                    continue
                heed_signals(self.n_rows)
                records, count = <uint64_t*> self.arena.take(self.n_rows, sizeof(uint64_t)), 0
                for row in range(self.n_rows):
                    value = self.values[row * self.width + attribute]
                    records[count] = record_of(value, row)
                    count += value == value
                sort_records(records, spare, count)
                self.ranks[attribute], self.n_ranks[attribute] = records, count
        return 0

    cdef int list_cells(self) except -1:
        """List each row's unusual discrete values, so that counting can skip the usual ones.

        It keeps the GIL, so no other thread sees half a list.
        """
        cdef Py_ssize_t row, at, attribute, count = 0, n_discrete = 0
        cdef int* discrete
        cdef int* counts
        cdef uint32_t* cells
        cdef int value
        cdef float known
        if self.cells != NULL:
            return 0
        discrete = <int*> self.arena.take(self.width, sizeof(int))
        counts = <int*> self.arena.take(MOST_VALUES, sizeof(int))
        self.usual = <int32_t*> self.arena.take(self.width, sizeof(int32_t))
        for attribute in range(self.width):
            if self.arity[attribute] > 0:
                self.usual[attribute] = self._usual_value(attribute, counts)
                discrete[n_discrete] = attribute
                n_discrete += 1
        cells = <uint32_t*> self.arena.take(self.n_rows * n_discrete, sizeof(uint32_t))
        self.row_start = <int64_t*> self.arena.take_zeroed(self.n_rows + 1, sizeof(int64_t))
        for row in range(self.n_rows):
            for at in range(n_discrete):
                attribute = discrete[at]
                known = self.values[row * self.width + attribute]
                # No fit counts the cells of an unknown value that it uses.
                value = <int> known if known == known else self.usual[attribute]
                cells[count] = self.first_cell[attribute] + value
                count += value != self.usual[attribute]
            self.row_start[row + 1] = count
        self.cells = cells
        return 0

    cdef int32_t _usual_value(self, int attribute, int* counts) noexcept nogil:
        """The commonest value in a few rows. Any other would be right too, but slower."""
        cdef Py_ssize_t turn
        cdef int usual = 0
        cdef float value
        memset(counts, 0, self.arity[attribute] * sizeof(int))
        for turn in range(min(self.n_rows, SURVEYED_ROWS)):
            value = self.values[turn * max(self.n_rows // SURVEYED_ROWS, 1) * self.width + attribute]
            if value == value:
                counts[<int> value] += 1
                if counts[<int> value] > counts[usual]:
                    usual = <int> value
        return usual
