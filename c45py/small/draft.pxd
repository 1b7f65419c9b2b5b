from libc.stdint cimport uint8_t

from c45py.small.bins cimport Bins, bin_at, value_at
from c45py.small.objective cimport Objective

# Where a test sends the cases of one bin.
cdef enum:
    LEFT, RIGHT
    # Those of unknown value.
    BOTH
    # Those of the bin that an exact threshold runs through.
    BY_VALUE

cdef struct DraftNode:
    # Both are 0 at a leaf. Branches lie after their parent.
    int[2] branches
    int column
    float threshold
    # Where the test's side for each bin starts in the draft's `sides`.
    Py_ssize_t first_side
    # The logarithm of the number of tests that the column allowed.
    double log_tests
    # The share of an unknown value's weight that goes left.
    double left_share


cdef class Draft:
    # Adding a node or a test moves the arrays, so no pointer may be held across an addition.
    cdef readonly Objective objective
    cdef DraftNode* nodes
    cdef double* class_weights
    cdef uint8_t* sides
    cdef int n_nodes, node_capacity
    cdef Py_ssize_t n_sides, side_capacity

    cdef int add_leaf(self, const double* class_weights) except -1 nogil
    cdef uint8_t* set_test(self, int index, int column, double log_tests) except NULL nogil
    cdef int copy_test(self, int index, Draft source, int original) except -1 nogil
    cdef int copy_subtree(self, Draft source, int original) except -1 nogil
    cdef void set_branches(self, int index, int left, int right) noexcept nogil

    cdef inline double* weights_of(self, int index) noexcept nogil:
        return self.class_weights + <Py_ssize_t> index * self.objective.n_classes


cdef inline bint is_leaf(const DraftNode* node) noexcept nogil:
    return node.branches[LEFT] == 0


cdef inline int side_of(
    const Bins* bins, const DraftNode* test, const uint8_t* sides, int row
) noexcept nogil:
    """LEFT, RIGHT or BOTH. `sides` are the whole draft's."""
    cdef int side = sides[test.first_side + bin_at(bins, row, test.column)]
    if side == BY_VALUE:
        return RIGHT if value_at(bins, row, test.column) > test.threshold else LEFT
    return side
