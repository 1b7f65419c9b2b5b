"""Estimates the errors if a test were replaced by its largest branch. This is most of pruning's work."""

from libc.stdint cimport uint32_t

from c45py.engine.nodes cimport LEAF, Node
from c45py.engine.pruning.pessimism cimport as_leaf, confidence_of
from c45py.engine.routing cimport BLOCK, Routes
from c45py.engine.unweighted.cases cimport UnweightedCases


cdef class RaisingCost:
    def __cinit__(self, Cases cases not None, NodeStore store not None, float percent, Trace trace not None):
        self.cases, self.store, self.trace, self.arena = cases, store, trace, Arena()
        self.confidence = confidence_of(percent)
        self.parents = <int*> self.arena.take(store.n_nodes, sizeof(int))

    cdef float raised_errors(self, RaisingStep* visit) except? -1 nogil:
        """`visit` has been through every branch. The stack above it has room for the branch's depth."""


cdef class RaisingByWalk(RaisingCost):
    """Sends all the cases down again, which also rearranges them as Release 8 does."""

    def __cinit__(self, *_):
        self.class_weights = <float*> self.arena.take(self.store.n_classes, sizeof(float))

    cdef float raised_errors(self, RaisingStep* visit) except? -1 nogil:
        cdef RaisingStep* top = visit + 1
        cdef Descent* descent
        cdef const Node* node = self.store.nodes + visit.node
        self._begin(top, node.first_branch + visit.largest, visit.descent.start, visit.descent.end)
        while True:
            node, descent = self.store.nodes + top.node, &top.descent
            descent.branch += 1
            if descent.branch < node.n_branches:
                self.trace.note_work(descent.end - descent.start)
                if self.cases.enter(descent):
                    top += 1
                    self._begin(
                        top, node.first_branch + descent.branch, descent.branch_start, descent.branch_end
                    )
                continue
            if node.kind != LEAF:
                self.cases.finish(descent)
            if top == visit + 1:
                return top.as_tree
            top -= 1
            top.as_tree += top[1].as_tree
            self.cases.leave(&top.descent)

    cdef int _begin(self, RaisingStep* visit, int node, int start, int end) except -1 nogil:
        cdef float cases
        visit.node, visit.as_tree = node, 0
        visit.descent.start, visit.descent.end, visit.descent.branch = start, end, -1
        self.trace.note_work(4.0 * (end - start))
        if self.store.nodes[node].kind != LEAF:
            return self.cases.divide(&visit.descent, self.store.nodes + node, self.store.subsets)
        cases = self.cases.weigh(start, end, self.class_weights)
        visit.as_tree = as_leaf(&self.confidence, cases, self.class_weights, self.store.n_classes, 0).errors
        return 0


cdef class RaisingByCounts(RaisingCost):
    """Sends down only the cases of the other branches, which are called newcomers.

    The branch has just been pruned on its own cases, so its leaves hold their exact counts, and a subtree
    that no newcomer reaches has the errors that it already shows.
    """

    def __cinit__(self, *_):
        cdef Py_ssize_t n_nodes = self.store.n_nodes
        self.reached = <char*> self.arena.take_zeroed(n_nodes, 1)
        self.errors = <float*> self.arena.take(n_nodes, sizeof(float))
        self.newcomers = <float*> self.arena.take_zeroed(n_nodes * self.store.n_classes, sizeof(float))
        self.trail = <int*> self.arena.take(n_nodes + 1, sizeof(int))

    cdef float raised_errors(self, RaisingStep* visit) except? -1 nogil:
        cdef int at, root = self.store.nodes[visit.node].first_branch + visit.largest
        self.reached[root], self.trail[0], self.n_trail = True, root, 1
        self._send(root, visit.descent.start, visit.largest_start)
        self._send(root, visit.largest_end, visit.descent.end)
        for at in range(self.n_trail - 1, -1, -1):
            self.errors[self.trail[at]] = self._errors_at(self.trail[at])
        for at in range(self.n_trail):
            self.reached[self.trail[at]] = False
        return self.errors[root]

    cdef void _send(self, int root, int start, int end) noexcept nogil:
        cdef const uint32_t* tags = (<UnweightedCases> self.cases).lists.tags
        cdef Routes routes = Routes(self.store.nodes, self.store.subsets, self.cases.sample.table.arity)
        cdef uint32_t mask = self.cases.sample.class_mask
        cdef int leaves[BLOCK]
        cdef Py_ssize_t n_classes = self.store.n_classes
        cdef int at, count
        while start < end:
            count = min(BLOCK, end - start)
            (<UnweightedCases> self.cases).find_leaves(&routes, root, start, count, leaves)
            for at in range(count):
                self.newcomers[leaves[at] * n_classes + (tags[start + at] & mask)] += 1
                if not self.reached[leaves[at]]:
                    self._mark_path(leaves[at])
            start += count

    cdef void _mark_path(self, int leaf) noexcept nogil:
        """Add to the trail the nodes on the way to this leaf that are not on it yet."""
        cdef int at, index = leaf
        while not self.reached[index]:
            self.reached[index], index = True, self.parents[index]
            self.n_trail += 1
        at = self.n_trail
        while leaf != index:
            at -= 1
            self.trail[at], leaf = leaf, self.parents[leaf]

    cdef float _errors_at(self, int index) noexcept nogil:
        """The estimate for a node whose branches have theirs. Forgets a leaf's newcomers."""
        cdef const Node* node = self.store.nodes + index
        cdef Py_ssize_t at, n_classes = self.store.n_classes
        cdef float* counts = self.newcomers + index * n_classes
        cdef float errors = 0, cases = 0
        if node.kind != LEAF:
            for at in range(node.first_branch, node.first_branch + node.n_branches):
                errors += self.errors[at] if self.reached[at] else self.store.nodes[at].errors
            return errors
        for at in range(n_classes):
            if node.items:  # An empty leaf holds its parent's class weights.
                counts[at] += self.store.class_weights[index * n_classes + at]
            cases += counts[at]
        errors = as_leaf(&self.confidence, cases, counts, n_classes, 0).errors
        for at in range(n_classes):
            counts[at] = 0
        return errors
