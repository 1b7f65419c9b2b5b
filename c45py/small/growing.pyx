"""Grows a draft greedily, always at the leaf whose test is worth most."""

from c45py.threads import stop_if_abandoned

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdlib cimport free
from libc.string cimport memset

from c45py.engine.support.memory cimport Arena, resized
from c45py.small.bins cimport cells_per_row
from c45py.small.dividing cimport divide
from c45py.small.draft cimport Draft
from c45py.small.histograms cimport histogram_size, tally_classes
from c45py.small.parts cimport CasePart, PartList, Parts, weigh_classes
from c45py.small.objective cimport Objective
from c45py.small.splitter cimport BinSplit, SplitFinder

cdef enum:
    # About ten milliseconds of tallying and scanning.
    WORK_PER_PULSE = 1 << 23

# A leaf that has a test ready.
cdef struct Bud:
    int node, depth
    double worth
    PartList cases
    # Kept only for a large leaf, whose larger branch then gets its own by subtraction.
    double* histogram


def best_stumps(Objective objective not None, Parts cases not None, int count, bint by_gini=False):
    """A draft of two uncounted leaves for each of the `count` best columns, from the best."""
    cdef Arena arena = Arena()
    cdef SplitFinder splitter = SplitFinder(objective, cases.held.weight, by_gini)
    cdef int column, n_columns = objective.bins.n_columns
    cdef Py_ssize_t size = histogram_size(objective.bins, objective.n_classes)
    cdef double* histogram = <double*> arena.take(size, sizeof(double))
    cdef double* class_weights = <double*> arena.take(objective.n_classes, sizeof(double))
    cdef BinSplit* splits = <BinSplit*> arena.take(n_columns, sizeof(BinSplit))
    cdef Draft stump
    with nogil:
        weigh_classes(&cases.held, class_weights, objective.n_classes)
        tally_classes(objective.bins, &cases.held, class_weights, histogram)
        splitter.enter(histogram, class_weights)
        for column in range(n_columns):
            splits[column] = splitter.best_of_column(column)
    usable = [column for column in range(n_columns) if splits[column].worth > -INFINITY]
    ranked = sorted([(-round(splits[column].worth / splitter.tie), column) for column in usable])
    stumps = []
    for _, column in ranked[:count]:
        stump = Draft(objective)
        stump.add_leaf(class_weights)
        splitter.install(splits + column, stump, 0)
        stump.add_leaf(NULL)
        stump.add_leaf(NULL)
        stump.set_branches(0, 1, 2)
        stumps.append(stump)
    return stumps


def grown(
    Objective objective not None,
    Parts cases not None,
    Py_ssize_t leaves,
    int depth,
    pulse=None,
    Draft stump=None,
    bint by_gini=False,
):
    """A draft with at most so many leaves, and tests on a path. Its first test is `stump`'s, if given.

    `pulse` is called now and then with the number of leaves so far, and may raise.
    """
    cdef BestFirstGrower grower = BestFirstGrower(objective, cases.held.weight, depth, pulse, by_gini)
    cdef bint has_stump = stump is not None
    with nogil:
        if has_stump:
            grower.start_with(stump, &cases.held, leaves)
        else:
            grower.start(&cases.held, leaves)
        while grower.n_buds and grower.n_leaves < leaves:
            grower.open_best(leaves)
    return grower.draft


cdef class BestFirstGrower:
    cdef Objective objective
    cdef SplitFinder splitter
    cdef Draft draft
    cdef object pulse
    cdef int most_depth
    cdef Py_ssize_t n_leaves, histogram_size, work
    cdef Bud* buds
    cdef Py_ssize_t n_buds
    # The leaf being opened and its two branches. They are here so that an error frees them too.
    cdef Bud parent
    cdef Bud[2] twins
    # The root's cases are the caller's.
    cdef CasePart* borrowed

    def __cinit__(self, Objective objective, double weight, int depth, pulse, bint by_gini):
        self.objective = objective
        self.splitter = SplitFinder(objective, weight, by_gini)
        self.draft = Draft(objective)
        self.pulse = pulse
        self.most_depth = depth
        self.n_leaves = 1
        self.histogram_size = histogram_size(objective.bins, objective.n_classes)

    def __dealloc__(self):
        cdef Py_ssize_t at
        for at in range(self.n_buds):
            release(self.buds + at, self.borrowed)
        release(&self.parent, self.borrowed)
        release(self.twins, self.borrowed)
        release(self.twins + 1, self.borrowed)
        free(self.buds)

    cdef int start(self, const PartList* cases, Py_ssize_t leaves) except -1 nogil:
        cdef Bud* root = self.twins
        self.borrowed = cases.parts
        root.cases = cases[0]
        self.add_node(root, 0)
        if leaves > 1 and self.may_split(root):
            self.tally(root)
            self.offer(root)
        return 0

    cdef int start_with(self, Draft stump, const PartList* cases, Py_ssize_t leaves) except -1 nogil:
        self.borrowed = cases.parts
        self.parent.cases = cases[0]
        self.add_node(&self.parent, 0)
        self.draft.copy_test(0, stump, 0)
        return self.open_parent(leaves)

    cdef int open_best(self, Py_ssize_t leaves) except -1 nogil:
        """Of leaves that are worth the same, the oldest is opened first."""
        cdef Py_ssize_t at, best = 0
        cdef double lead
        for at in range(1, self.n_buds):
            lead = self.buds[at].worth - self.buds[best].worth
            if abs(lead) <= self.splitter.tie:
                lead = self.buds[best].node - self.buds[at].node
            if lead > 0:
                best = at
        self.parent = self.buds[best]
        self.n_buds -= 1
        self.buds[best] = self.buds[self.n_buds]
        return self.open_parent(leaves)

    cdef int open_parent(self, Py_ssize_t leaves) except -1 nogil:
        cdef PartList[2] halves
        cdef int side, index = self.parent.node
        memset(halves, 0, sizeof(halves))
        try:
            self.draft.nodes[index].left_share = divide(
                self.draft, index, &self.parent.cases, halves, self.objective.sliver
            )
        finally:
            self.twins[0].cases = halves[0]
            self.twins[1].cases = halves[1]
        for side in range(2):
            self.add_node(self.twins + side, self.parent.depth + 1)
        self.draft.set_branches(index, self.twins[0].node, self.twins[1].node)
        self.n_leaves += 1
        if self.n_leaves < leaves:
            self.offer_twins()
        release(&self.parent, self.borrowed)
        release(self.twins, self.borrowed)
        release(self.twins + 1, self.borrowed)
        if self.work > WORK_PER_PULSE:
            self.work = 0
            with gil:
                PyErr_CheckSignals()
                stop_if_abandoned()
                if self.pulse is not None:
                    self.pulse(self.n_leaves)
        return 0

    cdef int add_node(self, Bud* bud, int depth) except -1 nogil:
        bud.node = self.draft.add_leaf(NULL)
        bud.depth = depth
        weigh_classes(&bud.cases, self.draft.weights_of(bud.node), self.objective.n_classes)
        return 0

    cdef int offer_twins(self) except -1 nogil:
        cdef int side = 0 if self.twins[0].cases.count <= self.twins[1].cases.count else 1
        cdef Bud* smaller = self.twins + side
        cdef Bud* larger = self.twins + 1 - side
        cdef Py_ssize_t at
        if self.parent.histogram != NULL and self.may_split(larger):
            self.tally(smaller)
            larger.histogram = self.parent.histogram
            self.parent.histogram = NULL
            for at in range(self.histogram_size):
                larger.histogram[at] -= smaller.histogram[at]
        for side in range(2):
            if self.may_split(self.twins + side):
                if self.twins[side].histogram == NULL:
                    self.tally(self.twins + side)
                self.offer(self.twins + side)
        return 0

    cdef bint may_split(self, const Bud* bud) noexcept nogil:
        cdef const double* class_weights = self.draft.weights_of(bud.node)
        cdef int label, n_present = 0
        for label in range(self.objective.n_classes):
            if class_weights[label] > 0:
                n_present += 1
        if n_present < 2 or bud.depth >= self.most_depth:
            return False
        return self.objective.is_heavy_enough(bud.cases.weight / 2)

    cdef int tally(self, Bud* bud) except -1 nogil:
        bud.histogram = <double*> resized(NULL, self.histogram_size, sizeof(double))
        tally_classes(self.objective.bins, &bud.cases, self.draft.weights_of(bud.node), bud.histogram)
        self.work += bud.cases.count * cells_per_row(self.objective.bins) + 4 * self.histogram_size
        return 0

    cdef int offer(self, Bud* bud) except -1 nogil:
        """Find a leaf's best test. If it has one, move the leaf to the list of buds."""
        self.splitter.enter(bud.histogram, self.draft.weights_of(bud.node))
        cdef BinSplit split = self.splitter.best()
        if split.worth == -INFINITY:
            return 0
        self.splitter.install(&split, self.draft, bud.node)
        bud.worth = split.worth
        if not self.is_worth_keeping(bud):
            free(bud.histogram)
            bud.histogram = NULL
        if bud.cases.parts != self.borrowed:
            bud.cases.parts = <CasePart*> resized(bud.cases.parts, bud.cases.count, sizeof(CasePart))
        if self.n_buds % 64 == 0:
            self.buds = <Bud*> resized(self.buds, self.n_buds + 64, sizeof(Bud))
        self.buds[self.n_buds] = bud[0]
        self.n_buds += 1
        memset(bud, 0, sizeof(Bud))
        return 0

    cdef bint is_worth_keeping(self, const Bud* bud) noexcept nogil:
        """Whether tallying would take much longer than subtracting. That also bounds the memory kept."""
        return bud.cases.count * cells_per_row(self.objective.bins) > self.histogram_size


cdef void release(Bud* bud, const CasePart* borrowed) noexcept nogil:
    if bud.cases.parts != borrowed:
        free(bud.cases.parts)
    free(bud.histogram)
    memset(bud, 0, sizeof(Bud))
