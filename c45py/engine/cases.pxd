from libc.stdint cimport int16_t

from c45py.engine.support.memory cimport Arena
from c45py.engine.nodes cimport Node
from c45py.engine.sample cimport Sample

# A node's cases are consecutive in the list of cases, and are called its stretch.
# A descent is a stretch, and how far the walk through its branches has come.
cdef struct Descent:
    int start, end
    # Set by `divide`, which finds the weight of the stretch in `known`, and leaves that of the cases
    # whose tested value is known. The others lie before `known_start`.
    int attribute, known_start
    float known
    bint was_whole
    # Set by `enter`: the branch, its stretch, and its share of the known weight.
    int branch, branch_start, branch_end
    float share


cdef class Cases:
    # The list of cases that a walk through a tree rearranges. At a test, call `divide`; then for each
    # branch in order `enter` and, if that found cases, `leave`; then `finish`.
    cdef Sample sample
    cdef Arena arena

    cdef float weigh(self, int start, int end, float* class_weights) noexcept nogil
    cdef int divide(self, Descent* descent, const Node* test, const int16_t* subsets) except -1 nogil
    cdef bint enter(self, Descent* descent) noexcept nogil
    cdef void leave(self, const Descent* descent) noexcept nogil
    cdef void finish(self, const Descent* descent) noexcept nogil
