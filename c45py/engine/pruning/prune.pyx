"""Prunes a tree by its pessimistic errors, with subtree raising."""

from libc.stdint cimport int16_t

from c45py.engine.cases cimport Cases
from c45py.engine.support.kernels cimport has_vectors
from c45py.engine.support.memory cimport Arena
from c45py.engine.nodes cimport LEAF, NO_BRANCH, SUBSET, Node, NodeStore, make_leaf
from c45py.engine.ordered.cases cimport OrderedCases
from c45py.engine.pruning.pessimism cimport as_leaf
from c45py.engine.pruning.raising cimport RaisingByCounts, RaisingCost, RaisingStep, RaisingByWalk
from c45py.engine.sample cimport Sample
from c45py.engine.sparse.cases cimport SparseCases
from c45py.engine.support.trace cimport Event, Trace
from c45py.engine.unweighted.cases cimport CaseLists, UnweightedCases


def prune(Sample sample not None, arrays, order, float confidence, tuning, listener):
    """Prune a tree that was grown on this sample. Returns the result, and whether anything was replaced.

    `order` holds the sample's rows, and is rearranged. It is None if `grow_unweighted` grew the tree.
    """
    cdef NodeStore store = NodeStore(sample.n_classes)
    cdef Trace trace = Trace(listener, sample.n_classes)
    cdef Pruner pruner
    store.load(arrays)
    if order is None:
        kind = SparseCases if sample.table.values == NULL else UnweightedCases
        cases = kind(sample, CaseLists(sample), tuning.vectors and has_vectors())
        pruner = Pruner(RaisingByCounts(cases, store, confidence, trace))
    else:
        cases = OrderedCases(sample, order, False)
        pruner = Pruner(RaisingByWalk(cases, store, confidence, trace))
    cdef int count = sample.n_cases if order is None else len(order)
    with nogil:
        pruner.update(0, 0, count)
    trace.flush()
    if order is not None:
        (<OrderedCases> cases).save_order()
    trim_subsets(store, sample)
    return store.arrays(sample.table.arity), pruner.simplified


cdef class Pruner:
    cdef RaisingCost raising
    cdef Cases cases
    cdef NodeStore store
    cdef Trace trace
    cdef RaisingStep* visits
    cdef int depth
    cdef bint simplified

    def __cinit__(self, RaisingCost raising not None):
        self.raising = raising
        self.cases, self.store, self.trace = raising.cases, raising.store, raising.trace
        self.visits = <RaisingStep*> raising.arena.take(levels_of(self.store) + 1, sizeof(RaisingStep))

    cdef int update(self, int root, int start, int end) except -1 nogil:
        cdef RaisingStep* visit
        cdef const Node* node
        self.begin(root, start, end)
        while self.depth:
            visit = self.visits + self.depth - 1
            node = self.store.nodes + visit.node
            if visit.in_branch:
                visit.as_tree += self.store.nodes[node.first_branch + visit.descent.branch].errors
                self.cases.leave(&visit.descent)
            visit.descent.branch += 1
            if visit.descent.branch < node.n_branches:
                self.enter_branch(visit)
            else:
                self.cases.finish(&visit.descent)
                self.depth -= 1
                self.decide(visit)
        return 0

    cdef int begin(self, int index, int start, int end) except -1 nogil:
        """Update a leaf, or put a test on the stack."""
        cdef Node* node = self.store.nodes + index
        cdef RaisingStep* visit = self.visits + self.depth
        cdef float* class_weights = self.store.class_weights + index * self.store.n_classes
        cdef int child
        node.items = self.cases.weigh(start, end, class_weights)
        visit.leaf = as_leaf(
            &self.raising.confidence, node.items, class_weights, self.store.n_classes, node.label
        )
        node.label = visit.leaf.label
        self.trace.note_work(4.0 * (end - start))
        if node.kind == LEAF:
            node.errors = visit.leaf.errors
            self.trace.settled += node.items
            if self.trace.level:
                self.show(Event.PRUNED_LEAF, node.label)
                self.trace.add(node.items)
                self.trace.add(visit.leaf.wrong)
                self.trace.add(node.errors)
            return 0
        for child in range(node.first_branch, node.first_branch + node.n_branches):
            self.raising.parents[child] = index
        self.depth += 1
        visit.node, visit.in_branch, visit.as_tree = index, False, 0
        visit.largest, visit.largest_share = 0, 0
        visit.descent.start, visit.descent.end, visit.descent.branch = start, end, -1
        return self.cases.divide(&visit.descent, node, self.store.subsets)

    cdef int enter_branch(self, RaisingStep* visit) except -1 nogil:
        self.trace.note_work(visit.descent.end - visit.descent.start)
        visit.in_branch = self.cases.enter(&visit.descent)
        if not visit.in_branch:
            return 0
        cdef int branch = visit.descent.branch
        cdef int start = visit.descent.branch_start, end = visit.descent.branch_end
        if visit.descent.share >= visit.largest_share:
            visit.largest, visit.largest_share = branch, visit.descent.share
            visit.largest_start, visit.largest_end = start, end
        return self.begin(self.store.nodes[visit.node].first_branch + branch, start, end)

    cdef int decide(self, RaisingStep* visit) except -1 nogil:
        """Keep a test whose branches are pruned, or replace it by a leaf or by its largest branch."""
        cdef Node* node = self.store.nodes + visit.node
        cdef float as_branch = self.raising.raised_errors(visit)
        if self.trace.level:
            self.show_test(visit, as_branch)
        if visit.leaf.errors <= as_branch + 0.1 and visit.leaf.errors <= visit.as_tree + 0.1:
            if self.trace.level:
                self.show(Event.TO_LEAF, node.label)
            make_leaf(node)
            node.errors, self.simplified = visit.leaf.errors, True
        elif as_branch <= visit.as_tree + 0.1:
            if self.trace.level:
                self.show(Event.TO_BRANCH, visit.largest + 1)
            self.store.copy_node(node.first_branch + visit.largest, visit.node)
            self.simplified = True
            self.trace.settled -= visit.leaf.cases
            self.begin(visit.node, visit.descent.start, visit.descent.end)
        else:
            node.errors = visit.as_tree
        return 0

    cdef int show(self, Event event, int subject) except -1 nogil:
        self.trace.tell(Event.INDENT, 0, self.depth)
        return self.trace.tell(event, subject)

    cdef int show_test(self, const RaisingStep* visit, float as_branch) except -1 nogil:
        self.show(Event.PRUNED_TEST, self.store.nodes[visit.node].attribute)
        self.trace.add(<float> (visit.as_tree * <float> 100) / (visit.leaf.cases + 0.001))
        self.trace.add(visit.leaf.cases)
        self.trace.add(visit.as_tree)
        self.trace.add(visit.leaf.wrong)
        self.trace.add(visit.leaf.extra)
        self.trace.add(visit.largest + 1)
        self.trace.add(as_branch)
        return 0


cdef int levels_of(NodeStore store) noexcept:
    """The number of levels of a tree that lies breadth first."""
    cdef int index, levels = 0, start = 0, end = 1, next_end = 1
    while start < end:
        for index in range(start, end):
            next_end += store.nodes[index].n_branches
        start, end, levels = end, next_end, levels + 1
    return levels


cdef trim_subsets(NodeStore store, Sample sample):
    """Cut each subset test's last branch down to the values that can still arrive."""
    cdef Arena arena = Arena()
    cdef int* queue = <int*> arena.take(store.n_nodes, sizeof(int))
    cdef int* parents = <int*> arena.take(store.n_nodes, sizeof(int))
    cdef int child, at = 0, count = 1
    cdef Node* node
    queue[0], parents[0] = 0, -1
    while at < count and store.n_subsets:
        node = store.nodes + queue[at]
        if node.kind == SUBSET:
            trim_last_branch(store, queue[at], parents, sample.table.arity[node.attribute])
        for child in range(node.first_branch, node.first_branch + node.n_branches):
            queue[count], parents[child] = child, queue[at]
            count += 1
        at += 1


cdef void trim_last_branch(NodeStore store, int index, const int* parents, int arity) noexcept:
    cdef Node* node = store.nodes + index
    cdef int16_t* branches = store.subsets + node.subset
    cdef const Node* above
    cdef int value, left = 0
    while parents[index] >= 0 and store.nodes[parents[index]].attribute != node.attribute:
        index = parents[index]
    if parents[index] < 0:
        return
    above = store.nodes + parents[index]
    for value in range(arity):
        if branches[value] == node.n_branches - 1:
            if store.subsets[above.subset + value] == index - above.first_branch:
                left += 1
            else:
                branches[value] = NO_BRANCH
    node.n_branches -= left == 0
