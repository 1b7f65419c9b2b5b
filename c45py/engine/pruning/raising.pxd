from c45py.engine.cases cimport Cases, Descent
from c45py.engine.support.memory cimport Arena
from c45py.engine.nodes cimport NodeStore
from c45py.engine.pruning.pessimism cimport AsLeaf, Confidence
from c45py.engine.support.trace cimport Trace

# A test whose branches pruning is walking through.
cdef struct RaisingStep:
    int node
    Descent descent
    bint in_branch
    AsLeaf leaf
    float as_tree
    # The branch with the highest share so far, and its stretch.
    int largest, largest_start, largest_end
    float largest_share


cdef class RaisingCost:
    # Estimates the errors of a test's largest branch, were it to take all the test's cases.
    cdef Cases cases
    cdef NodeStore store
    cdef Confidence confidence
    cdef Trace trace
    cdef Arena arena
    # Kept true by the pruner, for every node below a test that it has begun.
    cdef int* parents

    cdef float raised_errors(self, RaisingStep* visit) except? -1 nogil


cdef class RaisingByWalk(RaisingCost):
    cdef float* class_weights

    cdef int _begin(self, RaisingStep* visit, int node, int start, int end) except -1 nogil


cdef class RaisingByCounts(RaisingCost):
    # For each node: whether a newcomer reached it, and then its estimate and their classes.
    cdef char* reached
    cdef float* errors
    cdef float* newcomers
    # The nodes reached, each after its parent.
    cdef int* trail
    cdef int n_trail

    cdef void _send(self, int root, int start, int end) noexcept nogil
    cdef void _mark_path(self, int leaf) noexcept nogil
    cdef float _errors_at(self, int index) noexcept nogil
