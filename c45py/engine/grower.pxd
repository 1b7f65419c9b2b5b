from libc.stdint cimport uint64_t

from c45py.engine.cases cimport Cases, Descent
from c45py.engine.scoring.evaluator cimport Evaluator
from c45py.engine.scoring.gain cimport Split
from c45py.engine.nodes cimport Node, NodeStore
from c45py.engine.support.trace cimport Trace

# A subtree to grow: its root, its stretch of cases, and the random number that settles its textbook ties.
cdef struct Subtree:
    int node, start, end
    uint64_t tie_breaker

# A test whose branches are being grown.
cdef struct OpenTest:
    Subtree subtree
    Descent descent
    int position
    bint in_branch


cdef class Grower:
    # Grows subtrees depth first on one thread, with a stack of its own so that depth has no limit.
    cdef Cases cases
    cdef Evaluator evaluator
    cdef NodeStore store
    cdef Trace trace
    cdef OpenTest* frames
    cdef int depth, capacity
    # Subtrees with at most `deferred_size` cases are put aside, for any thread to grow later.
    cdef int deferred_size, n_deferred
    cdef Subtree* deferred

    cdef int grow(self, Subtree subtree) except -1 nogil
    cdef int _open(self, Subtree subtree) except -1 nogil
    cdef int _install_test(self, int index, const Split* split, float value) except -1 nogil
    cdef float _threshold(self, int attribute, const Split* split) except? -1 nogil
    cdef int _push(self, Subtree subtree, int position) except -1 nogil
    cdef int _next_branch(self, OpenTest* frame) except -1 nogil
    cdef int _show_branch(self, const Node* test, int branch) except -1 nogil
    cdef int _show_classes(self, const float* class_weights, bint is_leaf) except -1 nogil
    cdef int close(self, int index, int count) except -1 nogil
