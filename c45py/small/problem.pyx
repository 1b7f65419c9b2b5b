"""What the search minimises: the cost of a tree, which is the sum of its leaves' and its tests'."""

from c45py.engine.pruning.pessimism cimport confidence_of, extra_errors


cdef class Problem:
    """A table, the prices and the least weight of a leaf. It never changes, so threads may share it.

    Costs are in errors. `entropy_price` is that of one nat of the leaves' entropy, and `test_price` that
    of one nat spent on choosing a test. While a tree grows, a part lighter than `sliver` is not divided.
    """

    def __cinit__(
        self,
        BinnedTable table not None,
        double least_weight,
        float confidence,
        double entropy_price,
        double test_price,
        double sliver,
        double extra_price=1,
        double gate=1,
    ):
        cdef int whole
        self.table = table
        self.bins = &table.bins
        self.n_classes = table.bins.n_classes
        self.least_weight = least_weight
        self.confidence = confidence_of(confidence)
        self.entropy_price = entropy_price
        self.test_price = test_price
        self.sliver = sliver
        self.extra_price = extra_price
        self.gate = gate
        self.log_columns = log(max(table.bins.n_columns, 1))
        for whole in range(1, TABULATED):
            self.whole_x_log_x[whole] = whole * log(whole)

    cdef double leaf_cost(self, const double* class_weights) noexcept nogil:
        """Release 8's pessimistic errors, and the price of the entropy, which rewards ranking the cases."""
        cdef double weight = 0, entropy = 0
        cdef int label
        for label in range(self.n_classes):
            weight += class_weights[label]
            entropy -= x_log_x(self.whole_x_log_x, class_weights[label])
        if weight <= 0:
            return 0
        entropy += x_log_x(self.whole_x_log_x, weight)
        cdef double wrong = weight - class_weights[heaviest_class(class_weights, self.n_classes)]
        cdef double extra = extra_errors(&self.confidence, <float> weight, <float> wrong)
        return wrong + self.extra_price * extra + self.entropy_price * entropy

    cdef void fill_losses(self, const double* class_weights, double* losses) noexcept nogil:
        """What one more case of each class would cost at a leaf."""
        cdef int label, predicted = heaviest_class(class_weights, self.n_classes)
        cdef double weight = 0
        for label in range(self.n_classes):
            weight += class_weights[label] + 0.5
        for label in range(self.n_classes):
            losses[label] = self.entropy_price * log(weight / (class_weights[label] + 0.5))
            if label != predicted:
                losses[label] += 1
