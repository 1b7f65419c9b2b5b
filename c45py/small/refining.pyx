"""Finds the test that best suits a draft's two subtrees, as they stand.

A case's regret is how much more it would cost in the left subtree than in the right. The best test sends
left the cases whose regrets have the least sum.
"""

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t

from c45py.engine.support.memory cimport Arena
from c45py.small.bins cimport UNKNOWN, BinnedColumn, is_sparse
from c45py.small.draft cimport LEFT, Draft
from c45py.small.histograms cimport add_pair, fill_zero_bins, histogram_size
from c45py.small.losses cimport Losses, losses_of, regret_of_left
from c45py.small.parts cimport CasePart, Parts
from c45py.small.objective cimport FEW_VALUES, Objective, log_tests_of
from c45py.small.sorting cimport Ranked, sort_ranked
from c45py.small.sides cimport fill_sides

cdef struct Sums:
    double weight, regret

cdef struct Proposal:
    # The regret of the cases sent left, and the test's own cost.
    double cost
    double log_tests
    int column
    # The bins that have cases are put in order, and this many take the first branch.
    int n_first
    # Whether the first branch leads to the right subtree.
    bint is_swapped


def with_better_test(Draft draft not None, Parts cases not None, double least_saving):
    """The draft with another test at its root, still to be recounted, or None if none saves enough."""
    cdef Refiner refiner = Refiner(draft)
    cdef Proposal best
    with nogil:
        refiner.tally(cases)
        best = refiner.best()
    if best.cost >= refiner.present_cost() - least_saving:
        return None
    return refiner.carried_out(&best)


cdef class Refiner:
    cdef Draft draft
    cdef Objective objective
    cdef Arena arena
    cdef Losses losses
    cdef Sums* histogram
    cdef Sums total
    # One column: its part of the histogram, and the known bins that have cases, in order.
    cdef const Sums* sums
    cdef Ranked* order
    cdef int n_filled

    def __cinit__(self, Draft draft):
        cdef Py_ssize_t n_slots = histogram_size(draft.objective.bins, 1)
        self.draft = draft
        self.objective = draft.objective
        self.arena = Arena()
        self.losses = losses_of(draft, self.arena)
        self.histogram = <Sums*> self.arena.take_zeroed(n_slots, sizeof(Sums))
        self.order = <Ranked*> self.arena.take(n_slots, sizeof(Ranked))

    cdef void tally(self, Parts cases) noexcept nogil:
        cdef Losses losses = self.losses
        cdef const CasePart* part
        cdef double regret, total_regret = 0
        cdef Py_ssize_t at
        for at in range(cases.held.count):
            part = cases.held.parts + at
            regret = regret_of_left(&losses, part)
            total_regret += regret
            add_pair(&losses.bins, part.row, part.weight, regret, <double*> self.histogram)
        self.total = Sums(cases.held.weight, total_regret)
        if is_sparse(&losses.bins):
            fill_zero_bins(&losses.bins, <double*> &self.total, <double*> self.histogram, 2)

    cdef double present_cost(self) noexcept:
        cdef int bin, column = self.draft.nodes.column
        cdef const Sums* sums = self.histogram + self.objective.bins.first_slots[column]
        cdef const uint8_t* sides = self.draft.sides + self.draft.nodes.first_side
        cdef double regret = self.draft.nodes.left_share * sums[UNKNOWN].regret
        for bin in range(self.objective.bins.columns[column].n_bins):
            if sides[bin] == LEFT:
                regret += sums[bin].regret
        return regret + self.objective.test_cost(self.draft.nodes.log_tests)

    cdef Proposal best(self) noexcept nogil:
        cdef Proposal best = Proposal(INFINITY, 0, 0, 0, False)
        cdef int column
        for column in range(self.objective.bins.n_columns):
            self.list_bins(column)
            if self.n_filled > 1 and self.is_safe(column):
                self.order_bins(column)
                self.try_cuts(column, &best)
        return best

    cdef bint is_safe(self, int column) noexcept nogil:
        """Many values can follow the regrets by chance, so only gain may bring such a column in."""
        if not self.objective.bins.columns[column].is_discrete:
            return True
        if self.objective.identifies(column, self.n_filled, self.total.weight):
            return False
        return self.n_filled <= FEW_VALUES or column == self.draft.nodes.column

    cdef void list_bins(self, int column) noexcept nogil:
        cdef int bin
        self.sums = self.histogram + self.objective.bins.first_slots[column]
        self.n_filled = 0
        for bin in range(1, self.objective.bins.columns[column].n_bins):
            if self.sums[bin].weight > 1e-11 * self.total.weight:
                self.order[self.n_filled].item = bin
                self.n_filled += 1

    cdef void order_bins(self, int column) noexcept nogil:
        """A discrete column's values go by their mean regret."""
        cdef const Sums* sums
        cdef int place
        if self.objective.bins.columns[column].is_discrete:
            for place in range(self.n_filled):
                sums = self.sums + self.order[place].item
                self.order[place].key = <float> (sums.regret / sums.weight)
            sort_ranked(self.order, self.n_filled)

    cdef void try_cuts(self, int column, Proposal* best) noexcept nogil:
        cdef double log_tests = log_tests_of(self.objective.bins.columns[column].is_discrete, self.n_filled)
        cdef double test_cost = self.objective.test_cost(log_tests), tie = 1e-10 * self.total.weight
        cdef Sums unknown = self.sums[UNKNOWN], first = Sums(0, 0)
        cdef double share, regret, per_known = 1 / (self.total.weight - unknown.weight)
        cdef int place
        for place in range(self.n_filled - 1):
            first.weight += self.sums[self.order[place].item].weight
            first.regret += self.sums[self.order[place].item].regret
            share = first.weight * per_known
            if not self.objective.is_heavy_enough(min(share, 1 - share) * self.total.weight):
                continue
            regret = first.regret + share * unknown.regret
            if regret + test_cost < best.cost - tie:
                best[0] = Proposal(regret + test_cost, log_tests, column, place + 1, False)
            regret = self.total.regret - regret
            if regret + test_cost < best.cost - tie:
                best[0] = Proposal(regret + test_cost, log_tests, column, place + 1, True)

    cdef Draft carried_out(self, const Proposal* proposal):
        cdef Draft changed = Draft(self.objective)
        cdef const BinnedColumn* column = self.objective.bins.columns + proposal.column
        changed.copy_subtree(self.draft, 0)
        if proposal.is_swapped:
            changed.set_branches(0, changed.nodes.branches[1], changed.nodes.branches[0])
        cdef uint8_t* sides = changed.set_test(0, proposal.column, proposal.log_tests)
        self.list_bins(proposal.column)
        self.order_bins(proposal.column)
        fill_sides(sides, column, self.order, self.n_filled, proposal.n_first, <const double*> self.sums, 2)
        return changed
