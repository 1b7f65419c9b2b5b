from libc.stdint cimport int32_t, uint8_t

from c45py.engine.prepared cimport PreparedTable
from c45py.engine.sparse.rows cimport StoredRows

# How a column is evaluated. A flag has one non-zero value, so its counts are all that it needs.
cdef enum ColumnKind:
    EMPTY, DISCRETE_FLAG, CONTINUOUS_FLAG, MANY_VALUES, MANY_NUMBERS


cdef class SparseTable(PreparedTable):
    # Holds only non-zero cells, and no unknown value. `ranks` lists every column's, discrete ones' too.
    cdef StoredRows rows
    cdef uint8_t* kinds
    cdef bint has_many_numbers
    # A counter counts one non-zero value of a discrete column, or all those of a continuous one.
    # An empty column has none. Counter 0 takes the cells that mean nothing: zeros, and ignored columns.
    cdef int32_t* first_counter
    cdef Py_ssize_t n_counters
    # The counter of each cell of `rows`.
    cdef int32_t* counters
    # Each counter's count over all the rows.
    cdef int32_t* totals
    # Each column's highest non-zero value.
    cdef float* highest

    cdef int _count_columns(self) except -1
    cdef int _list_columns(self) except -1
    cdef int _describe_column(self, int attribute) except -1

    cdef inline int counters_of(self, int attribute) noexcept nogil:
        return max(self.arity[attribute] - 1, 1)
