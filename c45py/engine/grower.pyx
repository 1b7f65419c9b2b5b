"""Grows a tree: tests, branches and collapsing."""

from libc.stdlib cimport free

from c45py.engine.scoring.cuts cimport midpoint
from c45py.engine.scoring.evaluator cimport draw
from c45py.engine.scoring.gain cimport EPSILON, Criteria
from c45py.engine.support.memory cimport resized
from c45py.engine.nodes cimport CONTINUOUS, DISCRETE, LEAF, SUBSET, heaviest, make_leaf
from c45py.engine.routing cimport known_branch
from c45py.engine.support.trace cimport Event


cdef class Grower:
    def __cinit__(self, Cases cases not None, Evaluator evaluator not None):
        self.cases, self.evaluator, self.trace = cases, evaluator, evaluator.scorer.trace
        self.store = NodeStore(cases.sample.n_classes)

    def __dealloc__(self):
        free(self.frames)
        free(self.deferred)

    cdef int grow(self, Subtree subtree) except -1 nogil:
        cdef OpenTest* frame
        self._open(subtree)
        while self.depth:
            frame = self.frames + self.depth - 1
            if frame.in_branch:
                self.cases.leave(&frame.descent)
            frame.descent.branch += 1
            if frame.descent.branch < self.store.nodes[frame.subtree.node].n_branches:
                self._next_branch(frame)
                continue
            self.cases.finish(&frame.descent)
            self.evaluator.spent[frame.position] = False
            self.depth -= 1
            if not self.deferred_size:
                self.close(frame.subtree.node, frame.subtree.end - frame.subtree.start)
        return 0

    cdef int _open(self, Subtree subtree) except -1 nogil:
        """Make the node a leaf, or a test with a frame on the stack."""
        cdef Node* node = self.store.nodes + subtree.node
        cdef float* class_weights = self.store.class_weights + subtree.node * self.store.n_classes
        cdef float value, cases = self.cases.weigh(subtree.start, subtree.end, class_weights)
        cdef float min_cases = self.evaluator.scorer.criteria.min_cases
        cdef int best
        node.label = heaviest(class_weights, self.store.n_classes, 0)
        node.items, node.errors = cases, cases - class_weights[node.label]
        if class_weights[node.label] != cases and cases >= <float> 2 * min_cases:
            if self.trace.level:
                self.trace.tell(Event.NODE_OPENED)
                self.trace.add(subtree.end - subtree.start)
                self.trace.add(cases)
                self._show_classes(class_weights, False)
            self.evaluator.evaluate(subtree.start, subtree.end, cases, class_weights)
            best = self.evaluator.choose(subtree.tie_breaker, &value)
            if best >= 0:
                self._install_test(subtree.node, self.evaluator.splits + best, value)
                return self._push(subtree, self.evaluator.splits[best].position)
            if self.trace.level:
                self.trace.tell(Event.NO_SPLIT)
                self.trace.add(cases)
                self.trace.add(node.errors)
        else:
            self._show_classes(class_weights, True)
        self.trace.settled += cases
        return 0

    cdef int _install_test(self, int index, const Split* split, float value) except -1 nogil:
        cdef int attribute = self.cases.sample.attributes[split.position]
        cdef int arity = self.cases.sample.table.arity[attribute]
        cdef int first_branch = self.store.add_nodes(split.n_branches)
        cdef Node* node = self.store.nodes + index
        node.attribute, node.first_branch, node.n_branches = attribute, first_branch, split.n_branches
        if arity == 0:
            node.kind = CONTINUOUS
            node.threshold = node.lower = node.upper = self._threshold(attribute, split)
        elif self.evaluator.by_subsets(arity):
            node.kind = SUBSET
            node.subset = self.store.add_subset(
                self.evaluator.branches + self.cases.sample.table.first_cell[attribute], arity
            )
        else:
            node.kind = DISCRETE
            self.evaluator.spent[split.position] = True
        if self.trace.level:
            self.trace.tell(Event.BEST_DISCRETE if arity else Event.BEST_CONTINUOUS, attribute)
            if arity == 0:
                self.trace.add(midpoint(split.below, split.above))
            self.trace.add(split.split_info)
            self.trace.add(split.gain)
            self.trace.add(value)
        return 0

    cdef float _threshold(self, int attribute, const Split* split) except? -1 nogil:
        cdef Criteria* criteria = &self.evaluator.scorer.criteria
        cdef float middle = midpoint(split.below, split.above)
        # A midpoint that overflowed, or rounded up so far that it separates nothing, is of no use.
        if not split.below <= middle < (split.above if criteria.textbook else split.largest):
            return split.below
        if criteria.midpoints:
            return middle
        return self.cases.sample.greatest_up_to(attribute, middle, split.below)

    cdef int _push(self, Subtree subtree, int position) except -1 nogil:
        cdef Node* node = self.store.nodes + subtree.node
        cdef OpenTest* frame
        cdef float rate
        if self.depth == self.capacity:
            self.frames = <OpenTest*> resized(self.frames, 2 * self.depth + 64, sizeof(OpenTest))
            self.capacity = 2 * self.depth + 64
        frame = self.frames + self.depth
        self.depth += 1
        frame.subtree, frame.position, frame.in_branch = subtree, position, False
        frame.descent.start, frame.descent.end = subtree.start, subtree.end
        frame.descent.branch, frame.descent.known = -1, node.items
        self.cases.divide(&frame.descent, node, self.store.subsets)
        rate = <float> (<float> (node.items - frame.descent.known) / (node.items + 0.001))
        if self.trace.level and rate > 0:
            self.trace.tell(Event.UNKNOWN_RATE, node.attribute)
            self.trace.add(rate)
        return 0

    cdef int _next_branch(self, OpenTest* frame) except -1 nogil:
        cdef Descent* descent = &frame.descent
        cdef int child = self.store.nodes[frame.subtree.node].first_branch + descent.branch
        self.trace.note_work(descent.end - descent.start)
        frame.in_branch = self.cases.enter(descent)
        self._show_branch(self.store.nodes + frame.subtree.node, descent.branch)
        if not frame.in_branch:
            self._show_classes(NULL, True)
            self.store.copy_node(frame.subtree.node, child)
            make_leaf(self.store.nodes + child)
            self.store.nodes[child].items = self.store.nodes[child].errors = 0
            return 0
        cdef Subtree subtree = Subtree(
            child, descent.branch_start, descent.branch_end, draw(~frame.subtree.tie_breaker, descent.branch)
        )
        if subtree.end - subtree.start > self.deferred_size:
            return self._open(subtree)
        if self.n_deferred % 256 == 0:
            self.deferred = <Subtree*> resized(self.deferred, self.n_deferred + 256, sizeof(Subtree))
        self.deferred[self.n_deferred] = subtree
        self.n_deferred += 1
        return 0

    cdef int _show_branch(self, const Node* test, int branch) except -1 nogil:
        cdef int value
        if not self.trace.annotating:
            return 0
        for value in range(self.cases.sample.table.arity[test.attribute]):
            if known_branch(test, self.store.subsets, value) == branch:
                self.trace.tell(Event.BRANCH_MEMBER, test.attribute, value)
        self.trace.tell(Event.BRANCH_TAKEN, test.attribute, branch)
        self.trace.add(self.depth - 1)
        self.trace.add(test.threshold)
        return 0

    cdef int _show_classes(self, const float* class_weights, bint is_leaf) except -1 nogil:
        """`class_weights` is NULL for a branch with no cases."""
        cdef int label
        if self.trace.annotating:
            self.trace.tell(Event.NODE_CLASSES, is_leaf, self.depth)
            for label in range(self.store.n_classes):
                self.trace.add(0 if class_weights == NULL else class_weights[label])
        return 0

    cdef int close(self, int index, int count) except -1 nogil:
        """Sum a test's errors, and collapse it if it does no better than a leaf."""
        cdef Node* node = self.store.nodes + index
        cdef float wrong = node.items - self.store.class_weights[index * self.store.n_classes + node.label]
        cdef int branch
        if node.kind == LEAF:
            return 0
        node.errors = 0
        for branch in range(node.n_branches):
            node.errors += self.store.nodes[node.first_branch + branch].errors
        if node.errors >= wrong - EPSILON and not self.evaluator.scorer.criteria.textbook:
            make_leaf(node)
            if self.trace.level:
                self.trace.tell(Event.COLLAPSED, node.label)
                self.trace.add(count)
        return 0
