"""Chooses, among thresholds that make the same errors, the one that leaves most room for new cases.

At a small node several columns often separate the cases equally well. A case is decisive if the root's two
subtrees differ in whether they classify it correctly. A threshold's margin is the gap between the decisive
cases on its two sides, in standard deviations of their values.
"""

from libc.math cimport INFINITY, isnan, sqrt

from c45py.engine.support.memory cimport Arena
from c45py.small.bins cimport Bins, value_at
from c45py.small.draft cimport BOTH, LEFT, Draft, side_of
from c45py.small.losses cimport Losses, errors_of, regret_of_left
from c45py.small.parts cimport CasePart, Parts
from c45py.small.sorting cimport Ranked, sort_ranked
from c45py.small.thresholds cimport with_threshold_between

cdef struct DecisiveCase:
    int row
    double weight
    # How many more errors it makes in the left subtree than in the right.
    double regret

cdef struct Gap:
    # The sum of the regrets of the cases that it sends to the left subtree.
    double regret
    double margin
    int column
    float below, above
    # Whether the lower values go to the right subtree.
    bint is_swapped


def with_widest_margin(Draft draft not None, Parts cases not None):
    """The draft with the exact threshold of fewest errors, and then of widest margin, at its root.

    It is still to be recounted. The result is None if the present test makes fewer errors than any.
    """
    cdef GapFinder finder = GapFinder(draft, cases)
    cdef int column
    with nogil:
        finder.gather(cases)
        for column in range(draft.objective.bins.n_columns):
            if finder.sort_by(column):
                finder.try_gaps(column)
    if finder.best.regret > finder.present_regret + finder.tie:
        return None
    cdef Draft changed = Draft(draft.objective)
    changed.copy_subtree(draft, 0)
    if finder.best.is_swapped:
        changed.set_branches(0, changed.nodes.branches[1], changed.nodes.branches[0])
    # The test keeps the price at which pruning accepted it.
    changed.set_test(0, finder.best.column, draft.nodes.log_tests)
    return with_threshold_between(changed, finder.best.below, finder.best.above)


cdef class GapFinder:
    cdef Arena arena
    cdef Losses errors
    cdef DecisiveCase* decisive
    cdef int count
    # One column's value of each decisive case, with its place among them, from the least value.
    cdef Ranked* sorted
    cdef double total_regret, present_regret, tie
    cdef Gap best

    def __cinit__(self, Draft draft, Parts cases):
        self.arena = Arena()
        self.errors = errors_of(draft, self.arena)
        self.decisive = <DecisiveCase*> self.arena.take(cases.held.count, sizeof(DecisiveCase))
        self.sorted = <Ranked*> self.arena.take(cases.held.count, sizeof(Ranked))
        self.tie = 1e-10 * cases.held.weight
        self.best.regret = INFINITY

    cdef void gather(self, Parts cases) noexcept nogil:
        """List the decisive cases, and sum the regrets of those that the present test sends left."""
        cdef const CasePart* part
        cdef double regret
        cdef int side
        cdef Py_ssize_t at
        for at in range(cases.held.count):
            part = cases.held.parts + at
            regret = regret_of_left(&self.errors, part)
            if abs(regret) <= self.tie:
                continue
            self.decisive[self.count] = DecisiveCase(part.row, part.weight, regret)
            self.count += 1
            self.total_regret += regret
            side = side_of(&self.errors.bins, self.errors.nodes, self.errors.sides, part.row)
            if side == LEFT:
                self.present_regret += regret
            elif side == BOTH:
                self.present_regret += regret * self.errors.nodes.left_share

    cdef bint sort_by(self, int column) noexcept nogil:
        """Sort the decisive cases by a column. False if it is discrete, or unknown for one of them."""
        cdef const Bins* bins = &self.errors.bins
        cdef int at
        if bins.columns[column].is_discrete:
            return False
        for at in range(self.count):
            self.sorted[at] = Ranked(value_at(bins, self.decisive[at].row, column), at)
            if isnan(self.sorted[at].key):
                return False
        sort_ranked(self.sorted, self.count)
        return True

    cdef void try_gaps(self, int column) noexcept nogil:
        """Try each gap between the sorted values, either way round."""
        cdef double margin, regret_below = 0, deviation = self.standard_deviation()
        cdef float below, above
        cdef int at
        for at in range(self.count - 1):
            regret_below += self.decisive[self.sorted[at].item].regret
            below = self.sorted[at].key
            above = self.sorted[at + 1].key
            if below == above:
                continue
            margin = (<double> above - below) / deviation
            self.consider(Gap(regret_below, margin, column, below, above, False))
            self.consider(Gap(self.total_regret - regret_below, margin, column, below, above, True))

    cdef void consider(self, Gap gap) noexcept nogil:
        """Keep the gap if it is the best so far. The earlier wins a tie."""
        cdef bint has_fewer_errors = gap.regret < self.best.regret - self.tie
        cdef bint has_same_errors = abs(gap.regret - self.best.regret) <= self.tie
        cdef bint is_wider = gap.margin > self.best.margin * (1 + 1e-6)
        if has_fewer_errors or (has_same_errors and is_wider):
            self.best = gap

    cdef double standard_deviation(self) noexcept nogil:
        """That of the sorted values, each counted by its case's weight."""
        cdef double weight, offset, total_weight = 0, offsets = 0, squares = 0
        cdef int at
        for at in range(self.count):
            weight = self.decisive[self.sorted[at].item].weight
            # Measuring from the median keeps the digits that large, close values would lose.
            offset = <double> self.sorted[at].key - self.sorted[self.count // 2].key
            total_weight += weight
            offsets += weight * offset
            squares += weight * offset * offset
        return sqrt((squares - offsets * offsets / total_weight) / total_weight)
