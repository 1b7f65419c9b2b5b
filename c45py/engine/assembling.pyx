"""Completes the nodes that another learner has made, as growing and pruning complete the engine's own."""

from libc.stdint cimport int32_t

from c45py.engine.nodes cimport LEAF, Node, NodeStore
from c45py.engine.pruning.pessimism cimport AsLeaf, Confidence, as_leaf, confidence_of
from c45py.engine.support.memory cimport address


def assembled(arrays, arity, confidence):
    """The nodes breadth first, each with its class and its errors.

    `arrays` gives their tests and weights. A test's branches are consecutive, and lie anywhere after it.
    The errors are pessimistic at this `confidence`, or if it is None, those on the training cases.
    """
    cdef NodeStore store = NodeStore(arrays.class_weights.shape[1])
    cdef Confidence level = confidence_of(25 if confidence is None else confidence)
    cdef Py_ssize_t index, branch
    cdef Node* node
    cdef AsLeaf leaf
    store.load(arrays)
    for index in range(store.n_nodes - 1, -1, -1):
        node = store.nodes + index
        leaf = as_leaf(&level, node.items, store.class_weights + index * store.n_classes, store.n_classes, 0)
        node.label = leaf.label
        node.errors = 0
        if node.kind == LEAF:
            node.errors = leaf.wrong if confidence is None else leaf.errors
        for branch in range(node.first_branch, node.first_branch + node.n_branches):
            node.errors += store.nodes[branch].errors
    return store.arrays(<int32_t*> address(arity, "i4", len(arity)))
