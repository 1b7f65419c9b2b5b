from libc.math cimport log

from c45py.engine.pruning.pessimism cimport Confidence
from c45py.small.bins cimport BinnedColumn, BinnedTable, Bins

cdef enum:
    TABULATED = 1 << 13
    # A grouping of more values than this has more ways to fit noise than any threshold.
    FEW_VALUES = 9
    # A column of more values than this may name the cases of a node, and not describe them.
    MANY_VALUES = 32


cdef class Objective:
    cdef readonly BinnedTable table
    cdef const Bins* bins
    cdef readonly int n_classes
    cdef readonly double case_weight
    cdef double least_weight, sliver, entropy_price, test_price, log_columns
    cdef Confidence confidence
    cdef double[TABULATED] whole_x_log_x

    cdef double leaf_cost(self, const double* class_weights) noexcept nogil
    cdef void fill_losses(self, const double* class_weights, double* losses) noexcept nogil

    cdef inline double test_cost(self, double log_tests) noexcept nogil:
        return self.test_price * self.case_weight * (self.log_columns + log_tests)

    cdef inline bint identifies(self, int column, int n_values, double weight) noexcept nogil:
        """Whether a column has under two cases for each of its `n_values` at a node of this weight."""
        cdef const BinnedColumn* binned = self.bins.columns + column
        return binned.is_discrete and binned.n_bins > MANY_VALUES and weight < 2 * n_values * self.case_weight

    cdef inline bint is_heavy_enough(self, double weight) noexcept nogil:
        """Whether a leaf may have this weight. Sums of fractions can fall short by a rounding."""
        return weight >= self.least_weight * (1 - 1e-9)


cdef inline double x_log_x(const double* whole_x_log_x, double x) noexcept nogil:
    if x <= 0:
        return 0
    if x < TABULATED and <int> x == x:
        return whole_x_log_x[<int> x]
    return x * log(x)


cdef inline double log_tests_of(bint is_discrete, int n_values) noexcept nogil:
    """The logarithm of the number of ways to put two or more values in two branches."""
    if not is_discrete:
        return log(n_values - 1)
    if n_values > 60:
        return (n_values - 1) * log(2)
    return log((1LL << (n_values - 1)) - 1)


cdef inline int heaviest_class(const double* class_weights, int n_classes) noexcept nogil:
    cdef int label, best = 0
    for label in range(n_classes):
        if class_weights[label] > class_weights[best]:
            best = label
    return best
