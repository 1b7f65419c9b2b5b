cimport cython

from c45py.engine.support.memory cimport Arena
from c45py.small.draft cimport Draft
from c45py.small.objective cimport Objective
from c45py.small.sorting cimport Ranked

# A column's best test at a node.
cdef struct BinSplit:
    # The fall in entropy, in nats, less the price of `log_tests`. It is minus infinity if there is no test.
    double worth
    double log_tests
    int column
    # The bins that have cases are put in order, and this many go left.
    int n_left
    # The class whose share orders a discrete column's values.
    int ordering_class


@cython.final
cdef class SplitFinder:
    cdef Objective objective
    cdef Arena arena
    cdef bint by_gini
    # Weights below the first are crumbs of subtraction, and gains closer than the second are equal.
    cdef double negligible, tie
    # The node: its histogram and weight, and the classes that it has, from the heaviest.
    cdef const double* histogram
    cdef double weight, nats_per_gini
    cdef Ranked* classes
    cdef int n_present
    # The column: its part of the histogram, each bin's weight, and the bins that have cases.
    cdef const double* sums
    cdef double* bin_weights
    cdef Ranked* order
    cdef int n_filled
    # For each place in `order`, the weight of each present class up to there, and then that of all.
    cdef double* running

    cdef void enter(self, const double* histogram, const double* class_weights) noexcept nogil
    cdef BinSplit best_of_column(self, int column) noexcept nogil
    cdef BinSplit best(self) noexcept nogil
    cdef int install(self, const BinSplit* split, Draft draft, int index) except -1 nogil
    cdef void _load(self, int column) noexcept nogil
    cdef void _order_by_share(self, int label) noexcept nogil
    cdef void _accumulate(self) noexcept nogil
    cdef double _best_cut(self, int* n_left) noexcept nogil
    cdef double _impurity_after(self, int place) noexcept nogil
