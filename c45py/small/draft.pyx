"""A tree of two-way tests on bins, as the search holds it."""

import numpy as np

from libc.math cimport NAN
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from c45py.engine.support.memory cimport resized
from c45py.small.objective cimport heaviest_class


cdef class Draft:
    """Node 0 is the root. A draft that Python holds never changes: each step of the search makes another."""

    def __cinit__(self, Objective objective not None):
        self.objective = objective

    def __dealloc__(self):
        free(self.nodes)
        free(self.class_weights)
        free(self.sides)

    cdef int add_leaf(self, const double* class_weights) except -1 nogil:
        """Returns the new node. Its class weights are 0 if none are given."""
        cdef int index = self.n_nodes
        cdef size_t row_size = self.objective.n_classes * sizeof(double)
        if index == self.node_capacity:
            self.nodes = <DraftNode*> resized(self.nodes, 2 * index + 8, sizeof(DraftNode))
            self.class_weights = <double*> resized(self.class_weights, 2 * index + 8, row_size)
            self.node_capacity = 2 * index + 8
        self.n_nodes += 1
        memset(self.nodes + index, 0, sizeof(DraftNode))
        self.nodes[index].threshold = NAN
        if class_weights == NULL:
            memset(self.weights_of(index), 0, row_size)
        else:
            memcpy(self.weights_of(index), class_weights, row_size)
        return index

    cdef uint8_t* set_test(self, int index, int column, double log_tests) except NULL nogil:
        """Give a node a test, whose sides the caller then fills in. It is a leaf until it has branches."""
        cdef Py_ssize_t end = self.n_sides + self.objective.bins.columns[column].n_bins
        if end > self.side_capacity:
            self.sides = <uint8_t*> resized(self.sides, 2 * end, 1)
            self.side_capacity = 2 * end
        self.nodes[index].column = column
        self.nodes[index].log_tests = log_tests
        self.nodes[index].first_side = self.n_sides
        self.n_sides = end
        return self.sides + self.nodes[index].first_side

    cdef int copy_test(self, int index, Draft source, int original) except -1 nogil:
        cdef const DraftNode* test = source.nodes + original
        cdef uint8_t* sides = self.set_test(index, test.column, test.log_tests)
        memcpy(sides, source.sides + test.first_side, self.objective.bins.columns[test.column].n_bins)
        self.nodes[index].threshold = test.threshold
        self.nodes[index].left_share = test.left_share
        return 0

    cdef int copy_subtree(self, Draft source, int original) except -1 nogil:
        """Add a subtree of another draft. Returns its new root."""
        cdef int left, right, index = self.add_leaf(source.weights_of(original))
        if not is_leaf(source.nodes + original):
            self.copy_test(index, source, original)
            left = self.copy_subtree(source, source.nodes[original].branches[LEFT])
            right = self.copy_subtree(source, source.nodes[original].branches[RIGHT])
            self.set_branches(index, left, right)
        return index

    cdef void set_branches(self, int index, int left, int right) noexcept nogil:
        self.nodes[index].branches[LEFT] = left
        self.nodes[index].branches[RIGHT] = right

    def branches(self):
        """The two subtrees of the root, which is a test."""
        cdef Draft left = Draft(self.objective), right = Draft(self.objective)
        left.copy_subtree(self, self.nodes.branches[LEFT])
        right.copy_subtree(self, self.nodes.branches[RIGHT])
        return left, right

    def with_branches(self, Draft left not None, Draft right not None):
        """The root's test over other subtrees."""
        cdef Draft joined = Draft(self.objective)
        joined.add_leaf(self.class_weights)
        joined.copy_test(0, self, 0)
        cdef int left_root = joined.copy_subtree(left, 0)
        joined.set_branches(0, left_root, joined.copy_subtree(right, 0))
        return joined

    @property
    def leaves(self):
        return (self.n_nodes + 1) // 2

    @property
    def cost(self):
        cdef double total = 0
        cdef int index
        for index in range(self.n_nodes):
            if is_leaf(self.nodes + index):
                total += self.objective.leaf_cost(self.weights_of(index))
            else:
                total += self.objective.test_cost(self.nodes[index].log_tests)
        return total

    @property
    def errors(self):
        """The weight of the cases that their leaves misclassify."""
        cdef double total = 0
        cdef int index, label, n_classes = self.objective.n_classes
        cdef const double* class_weights
        for index in range(self.n_nodes):
            if is_leaf(self.nodes + index):
                class_weights = self.weights_of(index)
                total -= class_weights[heaviest_class(class_weights, n_classes)]
                for label in range(n_classes):
                    total += class_weights[label]
        return total

    @property
    def root_class_weights(self):
        return np.array([self.class_weights[label] for label in range(self.objective.n_classes)])

    @property
    def root_column(self):
        return self.nodes.column

    @property
    def root_log_tests(self):
        return self.nodes.log_tests

    @property
    def root_threshold(self):
        """NaN until `with_exact_threshold` has set it."""
        return self.nodes.threshold

    @property
    def root_sides(self):
        """The branch of each known bin, which for a discrete column is each value."""
        cdef const uint8_t* sides = self.sides + self.nodes.first_side
        return np.frombuffer(sides[1 : self.objective.bins.columns[self.nodes.column].n_bins], np.uint8)
