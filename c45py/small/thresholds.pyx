"""Moves a threshold from the edge of a bin to the best training value near it."""

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t

from c45py.engine.support.memory cimport Arena
from c45py.small.bins cimport Bins, BinnedColumn, bin_at, bin_of, value_at
from c45py.small.draft cimport BY_VALUE, LEFT, Draft
from c45py.small.losses cimport Losses, losses_of, regret_of_left
from c45py.small.parts cimport CasePart, Parts
from c45py.small.sorting cimport Ranked, sort_ranked
from c45py.small.sides cimport fill_threshold

cdef enum:
    # The threshold may move through this many bins with cases, on each side.
    REACH = 1


def with_exact_threshold(Draft draft not None, Parts cases not None, bint may_move):
    """The draft with a training value as its root's threshold. It is still to be recounted if `may_move`.

    Otherwise every case keeps its branch. As in C4.5, it is the greatest that is not above the midpoint of
    the two values that it separates. The root must test a continuous column.
    """
    cdef Neighbourhood near = Neighbourhood(draft, cases)
    cdef Py_ssize_t n_left
    with nogil:
        near.gather()
        n_left = near.best_cut() if may_move else near.n_left
    return with_threshold_between(draft, near.sorted[n_left - 1].key, near.sorted[n_left].key)


cdef class Neighbourhood:
    """The cases whose values lie near the root's threshold. Each branch must have a case of known value."""

    cdef Draft draft
    cdef Parts cases
    cdef Arena arena
    cdef Losses losses
    cdef double* bin_weights
    # Each one's value and its place among the cases, by value. The first `n_left` go left at present.
    cdef Ranked* sorted
    cdef Py_ssize_t count, n_left
    cdef double weight_below, known_weight

    def __cinit__(self, Draft draft, Parts cases):
        self.draft = draft
        self.cases = cases
        self.arena = Arena()
        self.losses = losses_of(draft, self.arena)
        cdef int n_bins = draft.objective.bins.columns[draft.nodes.column].n_bins
        self.bin_weights = <double*> self.arena.take_zeroed(n_bins, sizeof(double))
        self.sorted = <Ranked*> self.arena.take(cases.held.count, sizeof(Ranked))

    cdef void gather(self) noexcept nogil:
        cdef const Bins* bins = &self.losses.bins
        cdef const uint8_t* sides = self.draft.sides + self.draft.nodes.first_side
        cdef const CasePart* parts = self.cases.held.parts
        cdef int bin, column = self.draft.nodes.column, n_bins = bins.columns[column].n_bins, last_left = 0
        cdef Py_ssize_t at
        for at in range(self.cases.held.count):
            self.bin_weights[bin_at(bins, parts[at].row, column)] += parts[at].weight
        while sides[last_left + 1] == LEFT:
            last_left += 1
        cdef int lowest = self.reach(last_left, 0, -1), highest = self.reach(last_left + 1, n_bins, 1)
        for bin in range(1, n_bins):
            self.known_weight += self.bin_weights[bin]
            if bin < lowest:
                self.weight_below += self.bin_weights[bin]
        for at in range(self.cases.held.count):
            bin = bin_at(bins, parts[at].row, column)
            if <unsigned> (bin - lowest) <= <unsigned> (highest - lowest):
                self.sorted[self.count] = Ranked(value_at(bins, parts[at].row, column), at)
                self.count += 1
                if bin <= last_left:
                    self.n_left += 1
        sort_ranked(self.sorted, self.count)

    cdef int reach(self, int bin, int end, int step) noexcept nogil:
        """The farthest bin that the threshold may move through, from `bin` towards `end`."""
        cdef int n_filled = 0
        while True:
            if self.bin_weights[bin] > 0:
                n_filled += 1
            if n_filled == REACH or bin + step == end:
                return bin
            bin += step

    cdef Py_ssize_t best_cut(self) noexcept nogil:
        """How many should go left. The present number wins a tie."""
        cdef double weight = self.cases.held.weight, tie = 1e-10 * weight
        cdef double share, left_weight = self.weight_below, regret = 0, least = INFINITY
        cdef Py_ssize_t count, best = self.n_left
        cdef const CasePart* part
        cdef bint is_better
        for count in range(1, self.count):
            part = self.cases.held.parts + self.sorted[count - 1].item
            left_weight += part.weight
            regret += regret_of_left(&self.losses, part)
            if self.sorted[count - 1].key == self.sorted[count].key:
                continue
            share = left_weight / self.known_weight
            is_better = regret < least + (tie if count == self.n_left else -tie)
            if is_better and self.draft.objective.is_heavy_enough(min(share, 1 - share) * weight):
                least = regret
                best = count
        return best


cdef Draft with_threshold_between(Draft draft, float below, float above):
    cdef Draft changed = Draft(draft.objective)
    changed.copy_subtree(draft, 0)
    cdef const BinnedColumn* column = draft.objective.bins.columns + draft.nodes.column
    cdef uint8_t* sides = changed.sides + changed.nodes.first_side
    cdef float threshold
    with nogil:
        threshold = greatest_up_to(draft.objective.bins, draft.nodes.column, (<double> below + above) / 2)
    cdef int bin = bin_of(column, threshold)
    fill_threshold(sides, column.n_bins, bin)
    if threshold != column.edges[bin - 1]:
        sides[bin] = BY_VALUE
    changed.nodes.threshold = threshold
    return changed


cdef float greatest_up_to(const Bins* bins, int column, double limit) noexcept nogil:
    """The greatest training value that is not above `limit`, which lies between two of them."""
    cdef const float* edges = bins.columns[column].edges
    cdef int row, bin = 1
    while edges[bin - 1] <= limit:
        bin += 1
    cdef float value, greatest = edges[bin - 2] if bin > 1 else -INFINITY
    for row in range(bins.n_rows):
        if bin_at(bins, row, column) == bin:
            value = value_at(bins, row, column)
            if greatest < value <= limit:
                greatest = value
    return greatest
