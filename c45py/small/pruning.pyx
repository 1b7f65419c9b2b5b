"""Finds a draft's cheapest subtree for each number of leaves, exactly."""

from libc.math cimport INFINITY

from c45py.engine.support.memory cimport Arena
from c45py.small.draft cimport Draft, DraftNode, is_leaf

# The cheapest subtrees of one node. Entry k is for exactly k + 1 leaves.
cdef struct Subtrees:
    int count
    double* costs
    # The entry that the left branch then takes.
    int* left_entries


cdef class Prunings:
    """The subtrees of a draft that have up to `most_leaves`."""

    cdef Draft draft
    cdef Arena arena
    cdef Subtrees* choices

    def __cinit__(self, Draft draft not None, Py_ssize_t most_leaves):
        cdef int index
        self.draft = draft
        self.arena = Arena()
        self.choices = <Subtrees*> self.arena.take(draft.n_nodes, sizeof(Subtrees))
        with nogil:
            for index in range(draft.n_nodes - 1, -1, -1):
                self.fill(index, most_leaves)

    def cheapest(self, Py_ssize_t leaves):
        """The cheapest with at most so many leaves, and the smaller on a tie."""
        cdef const double* costs = self.choices.costs
        cdef int entry, best = 0
        for entry in range(1, min(leaves, self.choices.count)):
            if costs[entry] < costs[best] * (1 - 1e-9):
                best = entry
        return self.with_exactly(best + 1)

    def with_exactly(self, Py_ssize_t leaves):
        """The cheapest with just so many leaves, or with all that there are."""
        cdef Draft pruned = Draft(self.draft.objective)
        self.copy(pruned, 0, min(leaves, self.choices.count) - 1)
        return pruned

    cdef int fill(self, int index, Py_ssize_t most_leaves) except -1 nogil:
        cdef const DraftNode* node = self.draft.nodes + index
        cdef Subtrees* own = self.choices + index
        own.count = 1
        if not is_leaf(node):
            own.count = self.choices[node.branches[0]].count + self.choices[node.branches[1]].count
            own.count = min(own.count, most_leaves)
        own.costs = <double*> self.arena.take(own.count, sizeof(double) + sizeof(int))
        own.left_entries = <int*> (own.costs + own.count)
        own.costs[0] = self.draft.objective.leaf_cost(self.draft.weights_of(index))
        if not is_leaf(node):
            combine(
                self.choices + node.branches[0],
                self.choices + node.branches[1],
                self.draft.objective.test_cost(node.log_tests),
                own,
            )
        return 0

    cdef int copy(self, Draft pruned, int original, int entry) except -1:
        """Add one of a node's cheapest subtrees to `pruned`, and return its root."""
        cdef const DraftNode* node = self.draft.nodes + original
        cdef int index = pruned.add_leaf(self.draft.weights_of(original))
        if entry == 0:
            return index
        cdef int left_entry = self.choices[original].left_entries[entry]
        pruned.copy_test(index, self.draft, original)
        cdef int left = self.copy(pruned, node.branches[0], left_entry)
        cdef int right = self.copy(pruned, node.branches[1], entry - 1 - left_entry)
        pruned.set_branches(index, left, right)
        return index


cdef void combine(
    const Subtrees* left, const Subtrees* right, double test_cost, Subtrees* own
) noexcept nogil:
    """Try every way of sharing the leaves between a test's branches."""
    cdef int entry, left_entry, right_entry
    cdef double cost
    for entry in range(1, own.count):
        own.costs[entry] = INFINITY
    for left_entry in range(left.count):
        for right_entry in range(min(right.count, own.count - 1 - left_entry)):
            entry = left_entry + right_entry + 1
            cost = left.costs[left_entry] + right.costs[right_entry] + test_cost
            if cost < own.costs[entry] * (1 - 1e-9):
                own.costs[entry] = cost
                own.left_entries[entry] = left_entry
