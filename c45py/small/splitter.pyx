"""Finds the test with the most gain, by entropy or by Gini's index, from a node's histogram of classes."""

cimport cython
from libc.math cimport INFINITY, log
from libc.stdint cimport uint8_t

from c45py.small.bins cimport BinnedColumn
from c45py.small.objective cimport log_tests_of, x_log_x
from c45py.small.sorting cimport sort_ranked
from c45py.small.sides cimport fill_sides

cdef enum:
    # Of more cuts than this, so many are tried at even steps, and then all those around the best.
    COARSE_CUTS = 32
    # Values are ordered by the share of each class in turn, for at most this many of the heaviest.
    ORDERING_CLASSES = 8


@cython.final
cdef class SplitFinder:
    """For one thread. `weight` is the root's: subtracting histograms leaves crumbs in proportion to it."""

    def __cinit__(self, Objective objective not None, double weight, bint by_gini):
        cdef int column, most_bins = 0
        for column in range(objective.bins.n_columns):
            most_bins = max(most_bins, objective.bins.columns[column].n_bins)
        self.objective = objective
        self.by_gini = by_gini
        self.negligible = 1e-11 * weight
        self.tie = 1e-9 * weight
        self.arena = Arena()
        self.classes = <Ranked*> self.arena.take(objective.n_classes, sizeof(Ranked))
        self.bin_weights = <double*> self.arena.take(most_bins, sizeof(double))
        self.order = <Ranked*> self.arena.take(most_bins, sizeof(Ranked))
        self.running = <double*> self.arena.take(most_bins, (objective.n_classes + 1) * sizeof(double))

    cdef void enter(self, const double* histogram, const double* class_weights) noexcept nogil:
        """Turn to another node."""
        cdef int label
        self.histogram = histogram
        self.weight = 0
        self.n_present = 0
        for label in range(self.objective.n_classes):
            if class_weights[label] > 0:
                self.classes[self.n_present] = Ranked(<float> -class_weights[label], label)
                self.n_present += 1
                self.weight += class_weights[label]
        sort_ranked(self.classes, self.n_present)
        if self.by_gini:
            self.nats_per_gini = nats_per_gini(class_weights, self.objective.n_classes, self.weight)

    cdef BinSplit best(self) noexcept nogil:
        cdef BinSplit split, best = BinSplit(-INFINITY, 0, 0, 0, 0)
        cdef int column
        for column in range(self.objective.bins.n_columns):
            split = self.best_of_column(column)
            if split.worth > best.worth + self.tie:
                best = split
        return best

    cdef BinSplit best_of_column(self, int column) noexcept nogil:
        cdef BinSplit split = BinSplit(-INFINITY, 0, column, 0, 0)
        cdef bint is_discrete = self.objective.bins.columns[column].is_discrete
        cdef int attempt, n_left = 0, n_orders = 1
        cdef double gain, best_gain = 0
        self._load(column)
        if self.n_filled < 2 or self.objective.identifies(column, self.n_filled, self.weight):
            return split
        if is_discrete and self.n_filled > 2 and self.n_present > 2:
            n_orders = min(self.n_present, ORDERING_CLASSES)
        for attempt in range(n_orders):
            if is_discrete:
                self._order_by_share(self.classes[attempt].item)
            self._accumulate()
            gain = self._best_cut(&n_left)
            if gain > best_gain + self.tie:
                best_gain = gain
                split.n_left = n_left
                split.ordering_class = self.classes[attempt].item
        split.log_tests = log_tests_of(is_discrete, self.n_filled)
        # A test that does not pay for its choice is no better than chance would give.
        cdef double worth = best_gain - self.objective.case_weight * split.log_tests
        if worth > self.tie:
            split.worth = worth
        return split

    cdef int install(self, const BinSplit* split, Draft draft, int index) except -1 nogil:
        """Give a draft's node this test."""
        cdef const BinnedColumn* column = self.objective.bins.columns + split.column
        cdef uint8_t* sides = draft.set_test(index, split.column, split.log_tests)
        self._load(split.column)
        if column.is_discrete:
            self._order_by_share(split.ordering_class)
        fill_sides(sides, column, self.order, self.n_filled, split.n_left, self.bin_weights, 1)
        return 0

    cdef void _load(self, int column) noexcept nogil:
        """List the known bins that have cases."""
        cdef Py_ssize_t bin, label, n_classes = self.objective.n_classes
        cdef const double* sums = self.histogram + self.objective.bins.first_slots[column] * n_classes
        cdef double weight, negligible = self.negligible
        cdef double* bin_weights = self.bin_weights
        cdef Ranked* order = self.order
        cdef int n_filled = 0
        for bin in range(1, self.objective.bins.columns[column].n_bins):
            weight = 0
            for label in range(n_classes):
                weight += sums[bin * n_classes + label]
            bin_weights[bin] = weight
            order[n_filled].item = bin
            n_filled += weight > negligible  # An `if` would be unpredictable at small nodes.
        self.sums = sums
        self.n_filled = n_filled

    cdef void _order_by_share(self, int label) noexcept nogil:
        cdef Py_ssize_t place, bin
        cdef double weight
        for place in range(self.n_filled):
            bin = self.order[place].item
            weight = self.sums[bin * self.objective.n_classes + label]
            if weight <= self.negligible:
                weight = 0
            self.order[place].key = <float> (weight / self.bin_weights[bin])
        sort_ranked(self.order, self.n_filled)

    cdef void _accumulate(self) noexcept nogil:
        cdef Py_ssize_t place, layer, step, width = self.n_present + 1, n_filled = self.n_filled
        cdef const Ranked* order = self.order
        cdef const double* sums
        cdef double* running
        cdef double total
        for layer in range(width):
            if layer < self.n_present:
                sums = self.sums + self.classes[layer].item
                step = self.objective.n_classes
            else:
                sums = self.bin_weights
                step = 1
            running = self.running + layer
            total = 0
            for place in range(n_filled):
                total += sums[order[place].item * step]
                running[place * width] = total

    cdef double _best_cut(self, int* n_left) noexcept nogil:
        """The most gain that a cut of the present order gives, or 0. Unknown values give none."""
        cdef int width = self.n_present + 1
        cdef const double* weight_up_to = self.running + self.n_present
        cdef double known = weight_up_to[(self.n_filled - 1) * width]
        cdef double with_unknown = self.weight / known
        cdef int first = 0, last = self.n_filled - 2
        while first <= last and not self.objective.is_heavy_enough(
            weight_up_to[first * width] * with_unknown
        ):
            first += 1
        while first <= last and not self.objective.is_heavy_enough(
            (known - weight_up_to[last * width]) * with_unknown
        ):
            last -= 1
        if first > last:
            return 0
        cdef int step = (last - first) // COARSE_CUTS + 1
        cdef Cut best = Cut(INFINITY, first)
        try_cuts(self, first, last, step, &best)
        if step > 1:
            try_cuts(self, max(best.place - step + 1, first), min(best.place + step - 1, last), 1, &best)
        n_left[0] = best.place + 1
        return self._impurity_after(self.n_filled - 1) - best.impurity

    cdef double _impurity_after(self, int place) noexcept nogil:
        """That of both branches, in nats but for a constant, were the cut after this place in the order."""
        cdef int n_present = self.n_present
        cdef const double* left = self.running + <Py_ssize_t> place * (n_present + 1)
        cdef const double* both = self.running + <Py_ssize_t> (self.n_filled - 1) * (n_present + 1)
        if self.by_gini:
            return self.nats_per_gini * gini_of_branches(left, both, n_present)
        return entropy_of_branches(self.objective.whole_x_log_x, left, both, n_present)


cdef inline double entropy_of_branches(
    const double* table, const double* left, const double* both, int count
) noexcept nogil:
    """Each list has the weights of `count` classes, and then their sum."""
    cdef double entropy = x_log_x(table, left[count]) + x_log_x(table, both[count] - left[count])
    cdef int layer
    for layer in range(count):
        entropy -= x_log_x(table, left[layer]) + x_log_x(table, both[layer] - left[layer])
    return entropy


cdef inline double gini_of_branches(const double* left, const double* both, int count) noexcept nogil:
    cdef double right, left_squares = 0, right_squares = 0
    cdef int layer
    for layer in range(count):
        right = both[layer] - left[layer]
        left_squares += left[layer] * left[layer]
        right_squares += right * right
    right = both[count] - left[count]
    return -left_squares / left[count] - (right_squares / right if right > 0 else 0)


cdef double nats_per_gini(const double* class_weights, int n_classes, double weight) noexcept nogil:
    """A node's entropy over its Gini impurity, which puts both kinds of gain on one scale."""
    cdef double share, entropy = 0, gini = 0
    cdef int label
    for label in range(n_classes):
        share = class_weights[label] / weight
        if share > 0:
            entropy -= share * log(share)
            gini += share * (1 - share)
    return entropy / gini if gini > 0 else 0


cdef struct Cut:
    double impurity
    int place


cdef inline void try_cuts(SplitFinder splitter, int first, int last, int step, Cut* best) noexcept nogil:
    """Try the cuts from `first` at each `step`, and `last`. The earlier wins a tie."""
    cdef double impurity
    cdef int place = first
    while True:
        impurity = splitter._impurity_after(place)
        if impurity < best.impurity - splitter.tie:
            best[0] = Cut(impurity, place)
        if place == last:
            return
        place = min(place + step, last)
