# Sends cases down a tree. Bit masks replace `if` here, since the processor cannot predict a mix of tests.

from libc.stdint cimport int16_t, int32_t

from c45py.engine.nodes cimport CONTINUOUS, LEAF, NO_BRANCH, SUBSET, Node

cdef enum:
    # The most cases that `descend` takes at once.
    BLOCK = 128
    # In place of a leaf, for a case that meets a test that gives it no branch.
    SPREAD = -1

# A sound tree. `subsets[0]` can be read even if there is no subset test.
cdef struct Routes:
    const Node* nodes
    const int16_t* subsets
    const int32_t* arity


cdef inline int known_branch(const Node* test, const int16_t* subsets, float value) noexcept nogil:
    """The branch of a known training value. For loops that keep to one test."""
    if test.kind == CONTINUOUS:
        return value > test.threshold
    return subsets[test.subset + <int> value] if test.kind == SUBSET else <int> value


cdef inline int branch_of(const Routes* routes, const Node* test, float value) noexcept nogil:
    """The branch of any value. NO_BRANCH if it is unknown, or if no branch holds it."""
    cdef int continuous = -(test.kind == CONTINUOUS), subset = -(test.kind == SUBSET)
    cdef float capped = value if value < <float> 32768 else <float> 32768
    cdef int code = <int> (capped if capped > <float> -1 else <float> -1)
    code = code & ~continuous | (value > test.threshold) & continuous
    if value != value or <unsigned> code >= <unsigned> (routes.arity[test.attribute] | 2 & continuous):
        return NO_BRANCH
    return routes.subsets[test.subset + code & subset] & subset | code & ~subset


cdef inline void descend(
    const Routes* routes, const float** rows, int count, int root, int* reached
) noexcept nogil:
    """Find each row's leaf, or SPREAD. All go down a level at a time, so that their loads overlap."""
    cdef int moving[BLOCK]
    cdef char goes_on[BLOCK]
    cdef int places[BLOCK]
    cdef int at, branch, still = count
    cdef const Node* node
    for at in range(count):
        reached[at], moving[at], places[at] = root, at, root
    while still and routes.nodes[root].kind != LEAF:
        count, still = still, 0
        for at in range(count):
            node = routes.nodes + places[at]
            branch = branch_of(routes, node, rows[moving[at]][node.attribute])
            places[at] = SPREAD if branch == NO_BRANCH else node.first_branch + branch
            goes_on[at] = branch != NO_BRANCH and routes.nodes[places[at]].kind != LEAF
        for at in range(count):
            reached[moving[at]] = places[at]
            moving[still], places[still] = moving[at], places[at]
            still += goes_on[at]
