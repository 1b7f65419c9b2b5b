from libc.stdint cimport int32_t

from c45py.engine.support.memory cimport Arena
from c45py.rules.engine.case_index cimport CaseIndex, Packed
from c45py.rules.engine.logarithms cimport Logarithms


cdef class Coverage:
    cdef readonly Py_ssize_t n_rules
    cdef int n_cases, n_of_class
    cdef Logarithms logarithms
    # The cost of writing each rule down.
    cdef float* bits
    # 1 for each case of another class, and 0 for each of this one.
    cdef const unsigned char* is_other
    # The cases on which each rule fires.
    cdef int32_t** cases
    cdef int32_t* n_firings
    # The rules that fire on case i are those of `rules` from `starts[i]` up to `starts[i + 1]`.
    cdef int32_t* rules
    cdef Py_ssize_t* starts

    cdef CaseIndex index
    cdef Packed packed
    cdef Arena arena
    cdef list kept
