"""Scores a draft on cases that it was not grown on."""

import numpy as np

cimport cython
from libc.math cimport log
from libc.string cimport memset

from c45py.engine.support.memory cimport Arena, address
from c45py.small.draft cimport BOTH, Draft, DraftNode, is_leaf, side_of
from c45py.small.parts cimport CasePart, Parts
from c45py.small.objective cimport heaviest_class


def held_out_losses(Draft draft not None, Parts cases not None):
    """The weight of the cases that it misclassifies, and each case's loss.

    A loss is 1 for an error, and the price of minus the logarithm of the true class's probability.
    """
    losses = np.empty(cases.held.count, "f4")
    cdef float* each_loss = <float*> address(losses, "f4", cases.held.count)
    cdef Judge judge = Judge(draft)
    cdef double errors = 0
    cdef const CasePart* part
    cdef Py_ssize_t at
    with nogil:
        for at in range(cases.held.count):
            part = cases.held.parts + at
            memset(judge.probabilities, 0, judge.n_classes * sizeof(double))
            judge.smoothed = 0
            judge.visit(0, part, 1)
            each_loss[at] = <float> (-draft.objective.entropy_price * log(judge.smoothed))
            if heaviest_class(judge.probabilities, judge.n_classes) != part.label:
                each_loss[at] += 1
                errors += part.weight
    return errors, losses


@cython.final
cdef class Judge:
    cdef Draft draft
    cdef Arena arena
    cdef int n_classes
    cdef double* node_weights
    # Of one case: each class's probability, and its own class's with half a case added to every count.
    cdef double* probabilities
    cdef double smoothed

    def __cinit__(self, Draft draft):
        cdef int index, label
        self.draft = draft
        self.n_classes = draft.objective.n_classes
        self.arena = Arena()
        self.probabilities = <double*> self.arena.take(self.n_classes, sizeof(double))
        self.node_weights = <double*> self.arena.take_zeroed(draft.n_nodes, sizeof(double))
        for index in range(draft.n_nodes):
            for label in range(self.n_classes):
                self.node_weights[index] += draft.weights_of(index)[label]

    cdef void visit(self, int index, const CasePart* part, double share) noexcept nogil:
        cdef const DraftNode* node = self.draft.nodes + index
        cdef int side, label
        while not is_leaf(node):
            side = side_of(self.draft.objective.bins, node, self.draft.sides, part.row)
            if side == BOTH:
                self.visit(node.branches[0], part, share * node.left_share)
                share *= 1 - node.left_share
                side = 1
            index = node.branches[side]
            node = self.draft.nodes + index
        cdef const double* class_weights = self.draft.weights_of(index)
        cdef double weight = self.node_weights[index]
        cdef double half_case = self.draft.objective.case_weight / 2
        cdef double padded_weight = weight + half_case * self.n_classes
        self.smoothed += share * (class_weights[part.label] + half_case) / padded_weight
        if weight > 0:
            share /= weight
            for label in range(self.n_classes):
                self.probabilities[label] += share * class_weights[label]
