"""A sparse table as the engine sees it: its non-zero cells, by row and by column."""

from libc.stdint cimport INT32_MAX, uint64_t

from c45py.engine.scoring.gain cimport LEAST_GAP
from c45py.engine.support.memory cimport Arena
from c45py.engine.support.sorting cimport heed_signals, record_of, sort_records, value_of
from c45py.engine.sparse.rows cimport stored_rows


cdef class SparseTable(PreparedTable):
    def __cinit__(self, values, _arity):
        cdef Arena scratch = Arena()
        cdef uint64_t* spare = <uint64_t*> scratch.take(self.n_rows, sizeof(uint64_t))
        cdef Py_ssize_t at
        cdef int attribute
        self.rows = stored_rows(values)
        self.ranks = <uint64_t**> self.arena.take_zeroed(self.width, sizeof(uint64_t*))
        self.n_ranks = <int*> self.arena.take_zeroed(self.width, sizeof(int))
        self.kinds = <uint8_t*> self.arena.take_zeroed(self.width, 1)
        self.first_counter = <int32_t*> self.arena.take_zeroed(self.width, sizeof(int32_t))
        self.highest = <float*> self.arena.take_zeroed(self.width, sizeof(float))
        self._count_columns()
        self._list_columns()
        self.n_counters = 1
        for attribute in range(self.width):
            if self.n_ranks[attribute]:
                heed_signals(self.n_ranks[attribute])
                sort_records(self.ranks[attribute], spare, self.n_ranks[attribute])
                self._describe_column(attribute)
        self.counters = <int32_t*> self.arena.take_zeroed(self.rows.starts[self.n_rows], sizeof(int32_t))
        self.totals = <int32_t*> self.arena.take_zeroed(self.n_counters, sizeof(int32_t))
        for at in range(self.rows.starts[self.n_rows]):
            attribute = self.rows.columns[at]
            if counts(self, at):
                self.counters[at] = self.first_counter[attribute]
                if self.arity[attribute]:
                    self.counters[at] += <int> self.rows.cells[at] - 1
            self.totals[self.counters[at]] += 1

    cdef int _count_columns(self) except -1:
        """Count each column's cells, and refuse any that could lead out of bounds."""
        cdef Py_ssize_t row, at
        cdef int attribute, before
        cdef float value
        for row in range(self.n_rows):
            before = -1
            for at in range(self.rows.starts[row], self.rows.starts[row + 1]):
                attribute, value = self.rows.columns[at], self.rows.cells[at]
                if not before < attribute < self.width:
                    raise ValueError("a row's columns do not rise, or lie outside the table")
                before = attribute
                if counts(self, at):
                    if not (1 <= value < self.arity[attribute] if self.arity[attribute] else value == value):
                        raise ValueError("a value is unknown, or lies outside its attribute's values")
                    self.n_ranks[attribute] += 1
        return 0

    cdef int _list_columns(self) except -1:
        cdef uint64_t* room = <uint64_t*> self.arena.take(self.rows.starts[self.n_rows], sizeof(uint64_t))
        cdef Py_ssize_t row, at
        cdef int attribute
        for attribute in range(self.width):
            if self.n_ranks[attribute]:
                self.ranks[attribute] = room
                room += self.n_ranks[attribute]
                self.n_ranks[attribute] = 0
        for row in range(self.n_rows):
            for at in range(self.rows.starts[row], self.rows.starts[row + 1]):
                if counts(self, at):
                    attribute = self.rows.columns[at]
                    self.ranks[attribute][self.n_ranks[attribute]] = record_of(self.rows.cells[at], row)
                    self.n_ranks[attribute] += 1
        return 0

    cdef int _describe_column(self, int attribute) except -1:
        cdef float lowest = value_of(self.ranks[attribute][0])
        cdef float highest = value_of(self.ranks[attribute][self.n_ranks[attribute] - 1])
        if self.arity[attribute]:
            self.kinds[attribute] = DISCRETE_FLAG if self.arity[attribute] == 2 else MANY_VALUES
        elif lowest == highest and lowest > LEAST_GAP:
            self.kinds[attribute] = CONTINUOUS_FLAG
        else:
            self.kinds[attribute], self.has_many_numbers = MANY_NUMBERS, True
        self.highest[attribute], self.first_counter[attribute] = highest, self.n_counters
        self.n_counters += self.counters_of(attribute)
        if self.n_counters > INT32_MAX:
            raise MemoryError("the attributes have more than 2,147,483,647 values in all")
        return 0


cdef inline bint counts(SparseTable table, Py_ssize_t cell) noexcept:
    """Whether a stored cell is non-zero, and in a column that is not ignored."""
    return table.rows.cells[cell] != 0 and table.arity[table.rows.columns[cell]] >= 0
