from libc.stdint cimport int32_t, uint32_t, uint64_t

from c45py.engine.prepared cimport PreparedTable
from c45py.engine.support.memory cimport Arena


cdef class Sample:
    # The training set of one fit: some rows of a table, perhaps repeated, and the attributes to try.
    cdef Arena arena
    cdef PreparedTable table
    cdef object keep_alive, tabled
    cdef const int32_t* rows
    cdef int32_t* attributes
    cdef int n_cases, n_attributes, n_classes
    # One for each row of the table. Without weights, NULL.
    cdef const int32_t* classes
    cdef const float* weights
    cdef readonly double weight
    # A tag is `row << class_bits | class`. Tags are used only if the sample is unweighted.
    cdef int class_bits
    cdef uint32_t class_mask
    # Whether every weight is and stays 1, so that counts are exact and no order can matter.
    cdef readonly bint unweighted
    # How often each row is in the sample, where the table is ranked.
    cdef int32_t* repeats
    # Where it is not: a continuous attribute's different values in order, once it has been sorted.
    cdef float** levels
    cdef int* n_levels
    cdef int n_level_lists

    cdef int sort_column(self, int attribute, float* values, uint32_t* tags) except -1 nogil
    cdef int _sort_afresh(self, int attribute, float* values, uint32_t* tags) except -1 nogil
    cdef int expand(
        self, const uint64_t* records, int count, const int32_t* repeats, float* values, uint32_t* tags
    ) noexcept nogil
    cdef float _greatest_ranked(self, int attribute, float limit, float known) noexcept nogil
    cdef bint _has_zero(self, int attribute) noexcept nogil
    cdef int _keep_levels(self, int attribute, const float* values, int count) except -1 nogil
    cdef float greatest_up_to(self, int attribute, float limit, float known) except? -1 nogil

    cdef inline bint has_class(self, int row) noexcept nogil:
        return 0 <= row < self.table.n_rows and 0 <= self.classes[row] < self.n_classes

    cdef inline uint32_t tag_of(self, uint32_t row) noexcept nogil:
        return row << self.class_bits | <uint32_t> self.classes[row]
