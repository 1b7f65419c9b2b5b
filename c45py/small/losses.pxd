from libc.stdint cimport uint8_t

from c45py.engine.support.memory cimport Arena
from c45py.small.bins cimport Bins
from c45py.small.draft cimport BOTH, Draft, DraftNode, is_leaf, side_of
from c45py.small.objective cimport heaviest_class
from c45py.small.parts cimport CasePart

# A draft, with what a case of each class would cost at each of its leaves.
cdef struct Losses:
    Bins bins
    const DraftNode* nodes
    const uint8_t* sides
    const double* at_leaves


cdef inline Losses losses_of(Draft draft, Arena arena) except *:
    cdef Py_ssize_t index, n_classes = draft.objective.n_classes
    cdef double* at_leaves = <double*> arena.take(draft.n_nodes * n_classes, sizeof(double))
    for index in range(draft.n_nodes):
        if is_leaf(draft.nodes + index):
            draft.objective.fill_losses(draft.weights_of(index), at_leaves + index * n_classes)
    return Losses(draft.objective.bins[0], draft.nodes, draft.sides, at_leaves)


cdef inline Losses errors_of(Draft draft, Arena arena) except *:
    """Losses that count errors alone: 0 for a leaf's own class, and 1 for any other."""
    cdef Py_ssize_t index, label, predicted, n_classes = draft.objective.n_classes
    cdef double* at_leaves = <double*> arena.take(draft.n_nodes * n_classes, sizeof(double))
    for index in range(draft.n_nodes):
        predicted = heaviest_class(draft.weights_of(index), n_classes)
        for label in range(n_classes):
            at_leaves[index * n_classes + label] = 0 if label == predicted else 1
    return Losses(draft.objective.bins[0], draft.nodes, draft.sides, at_leaves)


cdef inline double loss_through(const Losses* losses, Py_ssize_t index, int row, int label) noexcept nogil:
    """What a case would cost in the subtree at this node."""
    cdef const DraftNode* node = losses.nodes + index
    cdef int side
    cdef double left, right
    while not is_leaf(node):
        side = side_of(&losses.bins, node, losses.sides, row)
        if side == BOTH:
            left = loss_through(losses, node.branches[0], row, label)
            right = loss_through(losses, node.branches[1], row, label)
            return node.left_share * left + (1 - node.left_share) * right
        index = node.branches[side]
        node = losses.nodes + index
    return losses.at_leaves[index * losses.bins.n_classes + label]


cdef inline double regret_of_left(const Losses* losses, const CasePart* part) noexcept nogil:
    """How much more a case would cost in the root's left branch than in its right one."""
    cdef double left = loss_through(losses, losses.nodes.branches[0], part.row, part.label)
    return part.weight * (left - loss_through(losses, losses.nodes.branches[1], part.row, part.label))
