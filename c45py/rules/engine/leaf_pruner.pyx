"""Turns the path to a leaf into a rule, by dropping the conditions that do not earn their place."""

import numpy as np

from c45py.engine.layout import NODE
from c45py.rules.engine.layout import CONDITION

from libc.stdint cimport int16_t, int32_t, uint64_t
from libc.string cimport memset

from c45py.engine.support.memory cimport Arena, address
from c45py.engine.nodes cimport CONTINUOUS, LEAF, Node
from c45py.engine.pruning.pessimism cimport Confidence, confidence_of, extra_errors
from c45py.rules.engine.bits cimport NearMiss, count_meeting, has_vectors
from c45py.rules.engine.case_index cimport CaseIndex, ConditionRecord
from c45py.rules.engine.logarithms cimport Logarithms
from c45py.rules.engine.significance cimport significance

cdef enum:
    ELIMINATED = -1

cdef struct RuleScore:
    int used, wrong
    float actual, pessimistic, significance

cdef struct Bounds:
    # How many conditions have been counted on one side of one attribute, and the loosest of their limits.
    int count
    float loosest


def leaves_in_order(nodes):
    """The leaves of a sound tree that have at least one item, depth first, and the greatest depth."""
    cdef Py_ssize_t count = len(nodes), n_leaves = 0, waiting = 1
    cdef const Node* tree = <Node*> address(nodes, NODE, count)
    leaves = np.empty(count, np.int32)
    cdef int32_t* found = <int32_t*> address(leaves, "i4", count)
    cdef Arena arena = Arena()
    cdef int32_t* stack = <int32_t*> arena.take_zeroed(count, sizeof(int32_t))
    cdef int32_t* depths = <int32_t*> arena.take_zeroed(count, sizeof(int32_t))
    cdef int at, child, deepest = 0
    while waiting:
        waiting -= 1
        at = stack[waiting]
        deepest = max(deepest, depths[at])
        if tree[at].kind == LEAF and tree[at].items >= 1:
            found[n_leaves] = at
            n_leaves += 1
        for child in reversed(range(tree[at].first_branch, tree[at].first_branch + tree[at].n_branches)):
            stack[waiting], depths[child] = child, depths[at] + 1
            waiting += 1
    return leaves[:n_leaves], deepest


cdef class LeafPruner:
    """For one thread. Conditions are named by the node that they lead to, as in `Branches`."""

    cdef CaseIndex index
    cdef Logarithms logarithms
    cdef Arena arena
    cdef object kept
    cdef const ConditionRecord* conditions
    cdef const int16_t* subsets
    cdef const int32_t* parents
    cdef const int32_t* labels
    cdef const int32_t* classes
    cdef const float* bars
    cdef Confidence confidence
    cdef bint tests_significance, vectors
    cdef float threshold
    cdef Py_ssize_t deepest
    # For each depth, a condition and the cases that meet it. Neighbouring leaves share most of these.
    cdef int32_t* cached
    cdef uint64_t* meeting
    cdef uint64_t* everyone
    cdef uint64_t** of_class
    # Working space for one leaf. Entry i of `places` and of `scores` is about the i-th remaining condition.
    cdef int32_t* path
    cdef int32_t* places
    cdef RuleScore* scores
    # Working space for one round. Entry i of the first four is about the i-th condition that is counted.
    cdef int32_t* counted
    cdef const uint64_t** sets
    cdef int32_t* used
    cdef int32_t* right
    cdef NearMiss* misses
    cdef Bounds* bounds
    # If it is not None, each round of each leaf is added to it.
    cdef dict rounds

    def __init__(
        self, CaseIndex index, Logarithms logarithms, branches, classes, bars, Py_ssize_t deepest, options
    ):
        cdef Py_ssize_t row, count = len(branches.parents), room = deepest + 1
        self.index, self.logarithms, self.deepest = index, logarithms, deepest
        self.kept = branches, classes, bars
        self.conditions = <ConditionRecord*> address(branches.conditions, CONDITION, count)
        index.check_sorted(self.conditions, count)
        self.subsets = <int16_t*> address(branches.subsets, "i2", len(branches.subsets))
        self.parents = <int32_t*> address(branches.parents, "i4", count)
        self.labels = <int32_t*> address(branches.labels, "i4", count)
        self.classes = <int32_t*> address(classes, "i4", index.n_cases)
        self.bars = <float*> address(bars, "f4", len(bars))
        self.confidence = confidence_of(options.confidence)
        self.tests_significance = options.significance is not None
        self.threshold = <float> (options.significance or 0) / <float> 100
        self.vectors = has_vectors()
        self.arena = Arena()
        self.cached = <int32_t*> self.arena.take(room, sizeof(int32_t))
        memset(self.cached, 0xFF, room * sizeof(int32_t))
        self.meeting = <uint64_t*> self.arena.take(room * index.n_words, sizeof(uint64_t))
        self.everyone = <uint64_t*> self.arena.take_zeroed(index.n_words, sizeof(uint64_t))
        for row in range(index.n_cases):
            self.everyone[row >> 6] |= <uint64_t> 1 << (row & 63)
        self.of_class = <uint64_t**> self.arena.take_zeroed(len(bars), sizeof(void*))
        self.path = <int32_t*> self.arena.take(room, sizeof(int32_t))
        self.misses = <NearMiss*> self.arena.take(index.n_words, sizeof(NearMiss))
        self.places = <int32_t*> self.arena.take(room, sizeof(int32_t))
        self.counted = <int32_t*> self.arena.take(room, sizeof(int32_t))
        self.bounds = <Bounds*> self.arena.take_zeroed(2 * index.n_attributes, sizeof(Bounds))
        self.sets = <const uint64_t**> self.arena.take(room, sizeof(void*))
        self.used = <int32_t*> self.arena.take(room, sizeof(int32_t))
        self.right = <int32_t*> self.arena.take(room, sizeof(int32_t))
        self.scores = <RuleScore*> self.arena.take_zeroed(room, sizeof(RuleScore))

    def prune(self, leaves, dict rounds=None):
        """For each leaf: its remaining conditions in order, how many cases meet them, and its error.

        `rounds` gets each leaf's rounds. One lists the condition, wrong, used, pessimistic error and
        significance of the base and of each absence, and gives the place of the condition that went, or -1.
        """
        cdef Py_ssize_t at, place, count = len(leaves)
        cdef const int32_t* nodes = <int32_t*> address(leaves, "i4", count)
        cdef Arena scratch = Arena()
        cdef int32_t* paths = <int32_t*> scratch.take(count * self.deepest, sizeof(int32_t))
        cdef int32_t* sizes = <int32_t*> scratch.take(count, sizeof(int32_t))
        cdef RuleScore* bases = <RuleScore*> scratch.take(count, sizeof(RuleScore))
        self.rounds = rounds
        with nogil:
            for at in range(count):
                sizes[at] = self.prune_leaf(nodes[at], bases + at)
                for place in range(sizes[at]):
                    paths[at * self.deepest + place] = self.path[place]
        results = []
        for at in range(count):
            remaining = tuple([paths[at * self.deepest + place] for place in range(sizes[at])])
            results.append((remaining, bases[at].used, bases[at].pessimistic))
        return results

    cdef int prune_leaf(self, int leaf, RuleScore* base) except -1 nogil:
        """Returns the number of conditions that remain. They are at the start of `path`."""
        cdef int at, worst, depth = self.load_path(leaf), count = depth, label = self.labels[leaf]
        while True:
            self.score_absences(count, label)
            base[0] = self.scores[count]
            worst = self.least_needed(count)
            if self.rounds is not None:
                self.record(leaf, count, worst)
            if worst < 0:
                break
            self.path[self.places[worst]] = ELIMINATED
            count -= 1
            for at in range(worst, count):
                self.places[at] = self.places[at + 1]
            if count == 0:
                break
        self.order_conditions(depth, count)
        return count

    cdef int score_absences(self, int count, int label) except -1 nogil:
        """Score the rule without each of its `count` remaining conditions in turn, and then with them all."""
        cdef int at, n_counted = self.choose_counted(count)
        cdef RuleScore* base = self.scores + count
        cdef float bar = self.bars[label]
        count_meeting(
            self.vectors, self.sets, n_counted, self.everyone, self.cases_of(label), self.index.n_words,
            self.misses, self.used, self.right,
        )
        self.score(base, self.used[n_counted], self.used[n_counted] - self.right[n_counted], bar)
        for at in range(count):
            self.scores[at].used = base.used
            self.scores[at].wrong = base.wrong
            self.scores[at].actual = base.actual
            self.scores[at].pessimistic = base.pessimistic
        for at in range(n_counted):
            if self.used[at] != base.used:
                self.score(self.scores + self.counted[at], self.used[at], self.used[at] - self.right[at], bar)
        return 0

    cdef int choose_counted(self, int count) noexcept nogil:
        """List the remaining conditions whose cases must be looked at, and say how many they are.

        A threshold that two tighter ones imply is left out. A case that fails it fails those two as well,
        so it changes no count. Most conditions on a very deep path are such.
        """
        cdef int at, n_counted = 0
        cdef const ConditionRecord* condition
        for at in range(count - 1, -1, -1):
            condition = self.conditions + self.path[self.places[at]]
            if condition.kind != CONTINUOUS or not note_bound(self.bounds_on(condition), condition):
                self.counted[n_counted] = at
                self.sets[n_counted] = self.meeting + self.places[at] * self.index.n_words
                n_counted += 1
        for at in range(n_counted):
            condition = self.conditions + self.path[self.places[self.counted[at]]]
            if condition.kind == CONTINUOUS:
                self.bounds_on(condition).count = 0
        return n_counted

    cdef inline Bounds* bounds_on(self, const ConditionRecord* condition) noexcept nogil:
        return self.bounds + 2 * condition.attribute + condition.branch

    cdef int load_path(self, int leaf) noexcept nogil:
        cdef int at, node = leaf, depth = 0
        cdef uint64_t* cases
        while self.parents[node] >= 0:
            node, depth = self.parents[node], depth + 1
        node = leaf
        for at in range(depth - 1, -1, -1):
            cases = self.meeting + at * self.index.n_words
            if self.cached[at] != node:
                self.index.find_meeting(self.conditions + node, self.subsets, cases)
            self.cached[at] = node
            self.path[at] = node
            self.places[at] = at
            node = self.parents[node]
        return depth

    cdef const uint64_t* cases_of(self, int label) except NULL nogil:
        cdef Py_ssize_t row
        if self.of_class[label] == NULL:
            self.of_class[label] = <uint64_t*> self.arena.take_zeroed(self.index.n_words, sizeof(uint64_t))
            for row in range(self.index.n_cases):
                self.of_class[label][row >> 6] |= <uint64_t> (self.classes[row] == label) << (row & 63)
        return self.of_class[label]

    cdef inline void score(self, RuleScore* score, int used, int wrong, float bar) noexcept nogil:
        score.used, score.wrong, score.actual, score.pessimistic = used, wrong, 0, bar
        if used:
            score.actual = <float> wrong / <float> used
            score.pessimistic = (<float> wrong + extra_errors(&self.confidence, used, wrong)) / <float> used

    cdef int least_needed(self, int count) noexcept nogil:
        """The remaining condition to drop, or -1 if every one of them is needed."""
        cdef const RuleScore* base = self.scores + count
        cdef RuleScore* without
        cdef int at, worst = 0
        cdef bint one_must_go = False
        for at in range(count):
            without = self.scores + at
            one_must_go |= without.pessimistic <= base.pessimistic or without.actual <= base.actual
            if without.pessimistic <= self.scores[worst].pessimistic:
                worst = at
        for at in range(count if self.tests_significance else 0):
            if one_must_go and self.rounds is None:
                break
            without = self.scores + at
            without.significance = significance(
                self.logarithms.of_factorial, base.used, base.wrong, without.used, without.wrong
            )
            one_must_go |= without.significance > self.threshold
        return worst if one_must_go else -1

    cdef int record(self, int leaf, int count, int worst) except -1 with gil:
        cdef int at
        cdef const RuleScore* score
        rows = []
        for at in [count, *range(count)]:
            score = self.scores + at
            condition = self.path[self.places[at]] if at < count else -1
            rows.append((condition, score.wrong, score.used, score.pessimistic, score.significance))
        self.rounds.setdefault(leaf, []).append((rows, worst))
        return 0

    cdef void order_conditions(self, int depth, int count) noexcept nogil:
        """A selection sort. `is_before` is not a true order, so the result depends on this very method."""
        cdef int place, at, pick
        for place in range(count):
            pick = -1
            for at in range(place, depth):
                if self.path[at] != ELIMINATED and (
                    pick < 0 or is_before(self.conditions + self.path[at], self.conditions + self.path[pick])
                ):
                    pick = at
            self.path[place], self.path[pick] = self.path[pick], self.path[place]


cdef inline bint note_bound(Bounds* bounds, const ConditionRecord* condition) noexcept nogil:
    """Add a continuous condition to `bounds`, and say whether the first two of them imply it."""
    # On either side, a higher limit lets more cases through.
    cdef float limit = condition.threshold if condition.branch == 0 else -condition.threshold
    if bounds.count >= 2:
        return limit >= bounds.loosest
    bounds.loosest = max(bounds.loosest, limit) if bounds.count else limit
    bounds.count += 1
    return False


cdef inline bint is_before(const ConditionRecord* one, const ConditionRecord* other) noexcept nogil:
    return (
        one.attribute < other.attribute
        or one.kind < other.kind
        or (one.attribute == other.attribute and one.threshold < other.threshold)
    )
