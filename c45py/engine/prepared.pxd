from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from c45py.engine.support.memory cimport Arena


cdef class PreparedTable:
    # A table's values, and what many fits can share. Nothing changes once it is set.
    cdef Arena arena
    cdef object keep_alive, tabled
    # Row by row, or NULL if the table is sparse. NaN is unknown, and a known discrete value lies within its
    # attribute's arity.
    cdef const float* values
    cdef const int32_t* arity
    cdef Py_ssize_t n_rows, width
    # The most branches that a test can have.
    cdef int most_values
    cdef bint has_continuous
    cdef uint8_t* row_has_unknown
    cdef uint8_t* attribute_has_unknown

    # A cell is one value of one discrete attribute: `first_cell[attribute] + value`.
    cdef int64_t* first_cell
    cdef int64_t n_cells

    # Each continuous attribute's known values as sorted records of rows. NULL if a dense table is not reused.
    cdef uint64_t** ranks
    cdef int* n_ranks

    cdef n_lg_n_table(self, int length)


cdef class DenseTable(PreparedTable):
    # Row r lists its cells at `cells[row_start[r]:row_start[r + 1]]`, but for each attribute's
    # `usual` value, whose count follows from the others. NULL until `list_cells`.
    cdef uint32_t* cells
    cdef int64_t* row_start
    cdef int32_t* usual

    cdef int _survey(self) except -1
    cdef int _rank(self) except -1
    cdef int list_cells(self) except -1
    cdef int32_t _usual_value(self, int attribute, int* counts) noexcept nogil
