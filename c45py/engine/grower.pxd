from libc.stdint cimport uint64_t

from c45py.engine.cases cimport Cases, Descent
from c45py.engine.evaluator cimport Evaluator
from c45py.engine.gain cimport Split
from c45py.engine.nodes cimport NodeStore
from c45py.engine.trace cimport Trace

# A subtree to grow: its root, its stretch, and the lot that settles its textbook ties.
cdef struct Seed:
    int node, start, end
    uint64_t lot

# A test whose branches are being grown.
cdef struct Frame:
    Seed seed
    Descent descent
    int position
    bint in_branch


cdef class Grower:
    # Grows subtrees depth first on one thread, with a stack of its own so that depth has no limit.
    cdef Cases cases
    cdef Evaluator evaluator
    cdef NodeStore store
    cdef Trace trace
    cdef Frame* frames
    cdef int depth, capacity
    # Subtrees with at most `deferred_size` cases are left as seeds, for any thread to grow.
    cdef int deferred_size, n_deferred
    cdef Seed* deferred

    cdef int grow(self, Seed seed) except -1 nogil
    cdef int _open(self, Seed seed) except -1 nogil
    cdef int _install_test(self, int index, int position, float value) except -1 nogil
    cdef float _threshold(self, int attribute, const Split* split) except? -1 nogil
    cdef int _push(self, Seed seed, int position) except -1 nogil
    cdef int _next_branch(self, Frame* frame) except -1 nogil
    cdef int close(self, int index, int count) except -1 nogil
