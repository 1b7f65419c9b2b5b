from libc.stdint cimport int16_t, int32_t

cdef enum:
    LEAF, DISCRETE, CONTINUOUS, SUBSET

cdef enum:
    NO_BRANCH = -1

# The record `layout.NODE`. A node's branches are consecutive, and lie after it.
cdef struct Node:
    int32_t kind, label, attribute, first_branch, n_branches, subset
    float items, errors, threshold, lower, upper


cdef class NodeStore:
    # A tree being built or changed. Nodes that the root no longer reaches stay until `arrays`.
    # Adding nodes or subsets moves them, so no pointer may be held across an addition.
    cdef Node* nodes
    cdef float* class_weights
    cdef int16_t* subsets
    cdef Py_ssize_t n_nodes, node_capacity, n_subsets, subset_capacity, n_classes

    cdef Py_ssize_t add_nodes(self, Py_ssize_t count) except -1 nogil
    cdef Py_ssize_t add_subset(self, const int16_t* branches, Py_ssize_t count) except -1 nogil
    cdef void copy_node(self, Py_ssize_t source, Py_ssize_t target) noexcept nogil
    cdef Py_ssize_t append(self, NodeStore other) except -1 nogil
    cdef load(self, arrays)
    cdef arrays(self, const int32_t* arity)


cdef inline void make_leaf(Node* node) noexcept nogil:
    node.kind = LEAF
    node.attribute = node.first_branch = node.n_branches = node.subset = 0
    node.threshold = node.lower = node.upper = 0


cdef inline int heaviest(const float* weights, int count, int best) noexcept nogil:
    """`best`, unless another is strictly heavier; then the first of the heaviest."""
    cdef int index
    for index in range(count):
        if weights[index] > weights[best]:
            best = index
    return best
