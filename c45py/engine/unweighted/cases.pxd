from libc.stdint cimport int16_t, uint16_t, uint32_t

from c45py.engine.cases cimport Cases
from c45py.engine.support.memory cimport Arena
from c45py.engine.nodes cimport Node
from c45py.engine.routing cimport Routes
from c45py.engine.sample cimport Sample
from c45py.engine.support.workers cimport Workers


cdef class CaseLists:
    # The cases of an unweighted fit. Its threads share them, and each works on stretches of its own.
    cdef Arena arena
    cdef Sample sample
    cdef uint32_t* tags
    # For each row of the table, its branch at the test that last divided it.
    cdef uint16_t* branches
    # Column c, at `c * stride`, holds the same cases as `tags` in each stretch, sorted by `attributes[c]`.
    cdef int n_columns
    cdef Py_ssize_t stride
    cdef int* attributes
    cdef float* column_values
    cdef uint32_t* column_tags

    cdef int rank(self, Workers workers) except -1


cdef class UnweightedCases(Cases):
    cdef CaseLists lists
    cdef bint vectors
    # The threads that share this one's large stretches, and their own UnweightedCases.
    cdef Workers workers
    cdef void** peers
    cdef float* spare_values
    cdef uint32_t* spare_tags
    cdef int* counts
    cdef int* places
    # The stretch being divided, which the peers read too.
    cdef int start, end, n_branches

    cdef void find_branches(
        self, const Node* test, const int16_t* subsets, int start, int end, uint32_t* found
    ) noexcept nogil
    cdef void find_leaves(
        self, const Routes* routes, int root, int start, int count, int* leaves
    ) noexcept nogil
    cdef void _divide_column(self, UnweightedCases owner, int column) noexcept nogil
