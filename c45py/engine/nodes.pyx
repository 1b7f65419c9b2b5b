"""A growable store of nodes, and its conversion to and from `layout.Arrays`."""

import numpy as np

from c45py.engine.layout import NODE, Arrays

from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from c45py.engine.support.memory cimport Arena, address, resized

cdef enum:
    MOST_ENTRIES = 0x7FFFFFFF


cdef int too_large() except -1 with gil:
    raise MemoryError("the tree needs more than 2,147,483,647 nodes or subset entries")


cdef class NodeStore:
    def __cinit__(self, int n_classes):
        self.n_classes = n_classes
        self.subsets = <int16_t*> resized(NULL, 1, sizeof(int16_t))
        self.subsets[0] = 0

    def __dealloc__(self):
        free(self.nodes)
        free(self.class_weights)
        free(self.subsets)

    cdef Py_ssize_t add_nodes(self, Py_ssize_t count) except -1 nogil:
        """Add leaves whose class weights are still to be set. Returns the first."""
        cdef Py_ssize_t first = self.n_nodes, capacity = 2 * (first + count) + 64
        if first + count > MOST_ENTRIES:
            too_large()
        if first + count >= self.node_capacity:
            self.nodes = <Node*> resized(self.nodes, capacity, sizeof(Node))
            self.class_weights = <float*> resized(
                self.class_weights, capacity * self.n_classes, sizeof(float)
            )
            self.node_capacity = capacity
        memset(self.nodes + first, 0, count * sizeof(Node))
        self.n_nodes += count
        return first

    cdef Py_ssize_t add_subset(self, const int16_t* branches, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t first = self.n_subsets
        if first + count > MOST_ENTRIES:
            too_large()
        if first + count > self.subset_capacity:
            self.subsets = <int16_t*> resized(self.subsets, 2 * (first + count), sizeof(int16_t))
            self.subset_capacity = 2 * (first + count)
        memcpy(self.subsets + first, branches, count * sizeof(int16_t))
        self.n_subsets += count
        return first

    cdef void copy_node(self, Py_ssize_t source, Py_ssize_t target) noexcept nogil:
        """Put the subtree at `source` in the place of `target`."""
        self.nodes[target] = self.nodes[source]
        memcpy(
            self.class_weights + target * self.n_classes,
            self.class_weights + source * self.n_classes,
            self.n_classes * sizeof(float),
        )

    cdef Py_ssize_t append(self, NodeStore other) except -1 nogil:
        """Copy all of another store's nodes. Returns what is added to their numbers."""
        cdef Py_ssize_t index, shift = self.add_nodes(other.n_nodes)
        cdef Py_ssize_t subset_shift = self.add_subset(other.subsets, other.n_subsets)
        cdef Node* node
        for index in range(other.n_nodes):
            node = self.nodes + shift + index
            node[0] = other.nodes[index]
            if node.kind != LEAF:
                node.first_branch += shift
            if node.kind == SUBSET:
                node.subset += subset_shift
        for index in range(other.n_nodes * self.n_classes):
            self.class_weights[shift * self.n_classes + index] = other.class_weights[index]
        return shift

    cdef load(self, arrays):
        """Fill an empty store from the arrays of a sound tree."""
        cdef Py_ssize_t count = len(arrays.nodes), n_weights = count * self.n_classes
        self.add_nodes(count)
        memcpy(self.nodes, address(arrays.nodes, NODE, count), count * sizeof(Node))
        memcpy(self.class_weights, address(arrays.class_weights, "f4", n_weights), n_weights * sizeof(float))
        count = len(arrays.subsets)
        self.add_subset(<int16_t*> address(arrays.subsets, "i2", count), count)

    cdef arrays(self, const int32_t* arity):
        """The nodes that node 0 reaches, breadth first: the same whichever threads grew them."""
        cdef Arena arena = Arena()
        cdef int32_t* order = <int32_t*> arena.take(self.n_nodes, sizeof(int32_t))
        cdef Py_ssize_t count = 1, n_subsets = 0, index = 0
        cdef int branch
        cdef Node* node
        order[0] = 0
        while index < count:
            node = self.nodes + order[index]
            for branch in range(node.n_branches):
                order[count + branch] = node.first_branch + branch
            count += node.n_branches
            if node.kind == SUBSET:
                n_subsets += arity[node.attribute]
            index += 1
        result = Arrays(
            np.empty(count, NODE), np.empty((count, self.n_classes), "f4"), np.empty(n_subsets, "i2")
        )
        renumber(
            self,
            order,
            count,
            arity,
            <Node*> address(result.nodes, NODE, count),
            <float*> address(result.class_weights, "f4", count * self.n_classes),
            <int16_t*> address(result.subsets, "i2", n_subsets),
        )
        return result


cdef void renumber(
    NodeStore store,
    const int32_t* order,
    Py_ssize_t count,
    const int32_t* arity,
    Node* nodes,
    float* class_weights,
    int16_t* subsets,
) noexcept nogil:
    cdef Py_ssize_t index, width = store.n_classes
    cdef int32_t next_node = 1, next_subset = 0
    cdef Node* node
    for index in range(count):
        node = nodes + index
        node[0] = store.nodes[order[index]]
        memcpy(
            class_weights + index * width, store.class_weights + order[index] * width, width * sizeof(float)
        )
        if node.kind != LEAF:
            node.first_branch = next_node
            next_node += node.n_branches
        if node.kind == SUBSET:
            memcpy(
                subsets + next_subset, store.subsets + node.subset, arity[node.attribute] * sizeof(int16_t)
            )
            node.subset = next_subset
            next_subset += arity[node.attribute]
