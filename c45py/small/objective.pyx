"""What the search minimises: the cost of a tree, which is the sum of its leaves' and its tests'."""

from c45py.engine.pruning.pessimism cimport confidence_of, extra_errors

# Costs are in errors. These are the prices of a nat of the leaves' entropy, and of a nat spent on a test.
cdef double ENTROPY_PRICE = 0.25
cdef double TEST_PRICE = 0.5


cdef class Objective:
    """A table, with all that decides the cost of a tree on it. Threads may share one.

    `case_weight` is the weight that is as much evidence as one case, and `lightest` the least of any case.
    """

    def __cinit__(
        self,
        BinnedTable table not None,
        double least_weight,
        float confidence,
        double case_weight,
        double lightest,
    ):
        cdef int whole
        self.table = table
        self.bins = &table.bins
        self.n_classes = table.bins.n_classes
        self.least_weight = least_weight
        self.confidence = confidence_of(confidence)
        self.case_weight = case_weight
        self.entropy_price = ENTROPY_PRICE
        self.test_price = TEST_PRICE
        # Unknown values could otherwise put a part of every case at every leaf of a large tree.
        self.sliver = lightest / 16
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
        cdef double unit = self.case_weight
        cdef float extra = extra_errors(&self.confidence, <float> (weight / unit), <float> (wrong / unit))
        return wrong + unit * extra + self.entropy_price * entropy

    cdef void fill_losses(self, const double* class_weights, double* losses) noexcept nogil:
        """What one more case of each class would cost at a leaf."""
        cdef int label, predicted = heaviest_class(class_weights, self.n_classes)
        cdef double weight = 0
        for label in range(self.n_classes):
            weight += class_weights[label] + self.case_weight / 2
        for label in range(self.n_classes):
            losses[label] = self.entropy_price * log(weight / (class_weights[label] + self.case_weight / 2))
            if label != predicted:
                losses[label] += 1
