from libc.stdint cimport int16_t, int32_t

from c45py.engine.cases cimport Cases

cdef struct Case:
    int32_t row
    float weight


cdef class OrderedCases(Cases):
    cdef Case* cases
    cdef int count
    # For each place in a stretch that is being divided, the branch that its case has yet to take.
    cdef int16_t* branches
    # While set, the weight of a stretch is its length.
    cdef bint whole
    cdef bint growing
    cdef object order

    cdef float weight(self, int start, int end) noexcept nogil
    cdef int gather(self, int start, int end, int16_t branch) noexcept nogil
    cdef int save_order(self) except -1
