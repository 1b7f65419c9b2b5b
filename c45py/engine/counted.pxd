from libc.stdint cimport uint16_t, uint32_t

from c45py.engine.cases cimport Cases
from c45py.engine.crew cimport Crew
from c45py.engine.memory cimport Arena
from c45py.engine.sample cimport Sample


cdef class Lists:
    # What the threads of a countable fit share. Each works on stretches of its own.
    cdef Arena arena
    cdef Sample sample
    cdef uint32_t* tags
    # For each row of the dataset, its branch at the test that last divided it.
    cdef uint16_t* branches
    # Column c, at `c * stride`, holds the same cases as `tags` in each stretch, sorted by `attributes[c]`.
    cdef int n_columns
    cdef Py_ssize_t stride
    cdef int* attributes
    cdef float* column_values
    cdef uint32_t* column_tags

    cdef int rank(self, Crew crew) except -1


cdef class CountedCases(Cases):
    cdef Lists lists
    cdef bint vectors
    # The threads that share this one's large stretches, and their own CountedCases.
    cdef Crew crew
    cdef void** team
    cdef float* spare_values
    cdef uint32_t* spare_tags
    cdef int* counts
    cdef int* places
    # The stretch being divided, for the team.
    cdef int start, end, n_branches

    cdef void _divide_column(self, CountedCases owner, int column) noexcept nogil
