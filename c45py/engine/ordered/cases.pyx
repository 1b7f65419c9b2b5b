"""Cases with weights, in exactly the order that Release 8 leaves them.

Sums of fractional weights round differently in another order, and windowing draws on the order too.
"""

from c45py.engine.cases cimport Descent
from c45py.engine.support.memory cimport address
from c45py.engine.nodes cimport NO_BRANCH, Node
from c45py.engine.routing cimport known_branch
from c45py.engine.sample cimport Sample

cdef enum:
    TAKEN = -2


cdef class OrderedCases(Cases):
    def __cinit__(self, Sample sample, order, bint growing):
        """`order` holds rows of the sample. `save_order` writes their new order back to it."""
        cdef const int32_t* rows = <int32_t*> address(order, "i4", len(order))
        cdef int at
        if sample.table.values == NULL:
            raise ValueError("ordered cases need a dense table")
        self.order, self.count, self.growing = order, len(order), growing
        self.whole = sample.weights == NULL
        self.cases = <Case*> self.arena.take(self.count, sizeof(Case))
        self.branches = <int16_t*> self.arena.take(self.count, sizeof(int16_t))
        for at in range(self.count):
            if not sample.has_class(rows[at]):
                raise ValueError(f"case {rows[at]} is not in the sample")
            self.cases[at] = Case(rows[at], 1 if self.whole else sample.weights[rows[at]])

    cdef int save_order(self) except -1:
        cdef int32_t* rows = <int32_t*> address(self.order, "i4", self.count)
        cdef int at
        for at in range(self.count):
            rows[at] = self.cases[at].row
        return 0

    cdef float weight(self, int start, int end) noexcept nogil:
        cdef float weight = 0
        cdef int at
        if self.whole:
            return end - start
        for at in range(start, end):
            weight += self.cases[at].weight
        return weight

    cdef float weigh(self, int start, int end, float* class_weights) noexcept nogil:
        cdef const int32_t* classes = self.sample.classes
        cdef float weight = 0
        cdef int at
        for at in range(self.sample.n_classes):
            class_weights[at] = 0
        for at in range(start, end):
            class_weights[classes[self.cases[at].row]] += self.cases[at].weight
            weight += self.cases[at].weight
        return end - start if self.whole else weight

    cdef int gather(self, int start, int end, int16_t branch) noexcept nogil:
        """Bring the cases of a branch to the front by trading places. Returns where they end."""
        cdef Case* cases = self.cases
        cdef int16_t* branches = self.branches
        cdef int at, mark = start
        for at in range(start, end):
            if branches[at] == branch:
                cases[at], cases[mark] = cases[mark], cases[at]
                branches[at] = branches[mark]
                branches[mark] = TAKEN
                mark += 1
        return mark

    cdef int divide(self, Descent* descent, const Node* test, const int16_t* subsets) except -1 nogil:
        cdef const float* column = self.sample.table.values + test.attribute
        cdef Py_ssize_t width = self.sample.table.width
        cdef Node copy = test[0]
        cdef float value
        cdef int at
        for at in range(descent.start, descent.end):
            value = column[self.cases[at].row * width]
            self.branches[at] = known_branch(&copy, subsets, value) if value == value else NO_BRANCH
        descent.attribute, descent.was_whole = test.attribute, self.whole
        descent.known_start = self.gather(descent.start, descent.end, NO_BRANCH)
        if not self.growing:
            descent.known = self.weight(descent.known_start, descent.end)
        if descent.known_start > descent.start:
            self.whole = False
        if self.growing:
            descent.known -= self.weight(descent.start, descent.known_start)
        return 0

    cdef bint enter(self, Descent* descent) noexcept nogil:
        cdef int at
        descent.branch_start = descent.start
        descent.branch_end = self.gather(descent.known_start, descent.end, descent.branch)
        descent.share = self.weight(descent.known_start, descent.branch_end) / descent.known
        # Weights can underflow to 0 far down a tree, and could not be divided by such a share again.
        if not 0 < descent.share < 1e30:
            return False
        for at in range(descent.start, descent.known_start):
            self.cases[at].weight *= descent.share
        return True

    cdef void leave(self, const Descent* descent) noexcept nogil:
        cdef const float* column = self.sample.table.values + descent.attribute
        cdef Py_ssize_t width = self.sample.table.width
        cdef Case* cases = self.cases
        cdef int at = descent.start, mark = descent.start
        cdef float value
        while mark < descent.known_start and at < descent.branch_end:
            value = column[cases[at].row * width]
            if value != value:
                cases[at], cases[mark] = cases[mark], cases[at]
                cases[mark].weight /= descent.share
                mark += 1
            at += 1
        for at in range(descent.known_start, descent.branch_end):
            self.branches[at] = TAKEN

    cdef void finish(self, const Descent* descent) noexcept nogil:
        self.whole = descent.was_whole
