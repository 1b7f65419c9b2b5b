"""Checks a tree's arrays, and classifies cases by them."""

from c45py.data.sparse import SparseValues
from c45py.engine.layout import NODE

from libc.math cimport isfinite
from libc.stdint cimport int16_t, int32_t
from libc.string cimport memset

from c45py.engine.scoring.gain cimport EPSILON
from c45py.engine.support.memory cimport Arena, address
from c45py.engine.nodes cimport CONTINUOUS, DISCRETE, LEAF, NO_BRANCH, SUBSET, Node, heaviest
from c45py.engine.routing cimport BLOCK, SPREAD, Routes, branch_of, descend
from c45py.engine.sparse.rows cimport SparseRow, StoredRows, leaf_of, load_row, stored_rows, value_at

# A node that part of a case has yet to visit.
cdef struct Part:
    int node
    float weight


cdef class Classifier:
    """Raises ValueError unless the arrays are a sound tree. They must not change afterwards."""

    cdef object keep_alive
    cdef Arena arena
    cdef const Node* nodes
    cdef const float* class_weights
    cdef const int16_t* subsets
    cdef const int32_t* arity
    cdef Py_ssize_t n_nodes, n_classes, width
    cdef Routes routes
    cdef bint softened
    # The class of a case that reaches only this leaf.
    cdef int32_t* verdicts

    def __cinit__(self, arrays, arity, int n_classes):
        self.keep_alive, self.arena = (arrays, arity), Arena()
        self.n_nodes, self.n_classes, self.width = arrays.nodes.size, n_classes, arity.size
        if self.n_nodes == 0 or arrays.class_weights.shape != (self.n_nodes, n_classes):
            raise ValueError("it has no nodes, or not one weight for each node and class")
        if arrays.nodes.ndim != 1 or arrays.subsets.ndim != 1:
            raise ValueError("its nodes and subsets are not lists")
        self.nodes = <Node*> address(arrays.nodes, NODE, self.n_nodes)
        self.class_weights = <float*> address(arrays.class_weights, "f4", self.n_nodes * n_classes)
        self.subsets = <int16_t*> address(arrays.subsets, "i2", arrays.subsets.size)
        if arrays.subsets.size == 0:
            self.subsets = <int16_t*> self.arena.take_zeroed(1, sizeof(int16_t))
        self.arity = <int32_t*> address(arity, "i4", self.width)
        self.check(arrays.subsets.size)
        self.routes = Routes(self.nodes, self.subsets, self.arity)
        self.find_verdicts()

    cdef check(self, Py_ssize_t n_subsets):
        """Breadth-first order gives each node one parent, before it, so no walk can loop or stray."""
        cdef Py_ssize_t index, at, next_node = 1, next_subset = 0
        cdef const Node* node
        for index in range(self.n_nodes):
            node = self.nodes + index
            if index >= next_node or (node.kind != LEAF and node.first_branch != next_node):
                raise ValueError(f"node {index} is out of place")
            self.check_node(index)
            next_node += node.n_branches
            self.softened |= node.kind == CONTINUOUS and node.lower != node.upper
            if node.kind == SUBSET:
                if node.subset != next_subset or next_subset + self.arity[node.attribute] > n_subsets:
                    raise ValueError(f"the subsets of node {index} are out of place")
                next_subset += self.arity[node.attribute]
                for at in range(node.subset, next_subset):
                    if not NO_BRANCH <= self.subsets[at] < node.n_branches:
                        raise ValueError(f"a value of node {index} leads to no branch")
        if next_node != self.n_nodes or next_subset != n_subsets:
            raise ValueError("it has too few nodes or too many subsets")

    cdef int check_node(self, Py_ssize_t index) except -1:
        cdef const Node* node = self.nodes + index
        cdef int arity = self.arity[node.attribute] if 0 <= node.attribute < self.width else -1
        cdef double weights = <double> node.items + node.errors + node.threshold + node.lower + node.upper
        cdef float weight
        cdef Py_ssize_t label
        for label in range(self.n_classes):
            weight = self.class_weights[index * self.n_classes + label]
            weights += weight
            if weight < 0 or weight > 2 * node.items > 0:
                raise ValueError(f"a class of node {index} has an impossible weight")
        if not isfinite(weights) or not 0 <= node.items < 1e18 or not 0 <= node.label < self.n_classes:
            raise ValueError(f"node {index} has an impossible class or number")
        if not (
            (node.kind == LEAF and node.n_branches == 0 and node.attribute == 0)
            or (node.kind == CONTINUOUS and arity == 0 and node.n_branches == 2)
            or (node.kind == DISCRETE and 0 < node.n_branches == arity)
            or (node.kind == SUBSET and 0 < node.n_branches <= arity)
        ):
            raise ValueError(f"the test of node {index} does not fit its attribute")
        return 0

    cdef find_verdicts(self):
        cdef float* sums = <float*> self.arena.take(self.n_classes, sizeof(float))
        cdef Py_ssize_t index
        self.verdicts = <int32_t*> self.arena.take(self.n_nodes, sizeof(int32_t))
        for index in range(self.n_nodes):
            if self.nodes[index].kind == LEAF:
                memset(sums, 0, self.n_classes * sizeof(float))
                self.add_leaf(index, 1, sums)
                self.verdicts[index] = heaviest(sums, self.n_classes, 0)

    def classify(self, values, classes, Py_ssize_t start):
        """Write each row's class by the subtree at node `start`, under hard thresholds."""
        if not 0 <= start < self.n_nodes:
            raise ValueError(f"there is no node {start}")
        self.run(values, None, start, False, <int32_t*> address(classes, "i4", len(values)), NULL)

    def class_sums(self, values, tail, sums, bint soft):
        """Write each row's weight for each class. `tail` is None, or dense columns after sparse `values`."""
        cdef float* all_sums = <float*> address(sums, "f4", len(values) * self.n_classes)
        self.run(values, tail, 0, soft and self.softened, NULL, all_sums)

    def find_leaves(self, values, fallbacks, leaves):
        """Write each row's leaf. Where a test gives a row no branch, it takes that node's of `fallbacks`."""
        cdef Py_ssize_t at, count = len(values)
        cdef const int32_t* branches = <int32_t*> address(fallbacks, "i4", self.n_nodes)
        cdef int32_t* reached = <int32_t*> address(leaves, "i4", count)
        cdef bint sparse = isinstance(values, SparseValues)
        cdef const float* dense = NULL
        cdef StoredRows stored = StoredRows(NULL, NULL, NULL)
        cdef SparseRow row
        for at in range(self.n_nodes):
            if self.nodes[at].kind != LEAF and not 0 <= branches[at] < self.nodes[at].n_branches:
                raise ValueError(f"node {at} has no branch {branches[at]}")
        if not sparse:
            dense = <float*> address(values, "f4", count * self.width)
        elif values.width == self.width:
            stored = stored_rows(values)
        else:
            raise ValueError(f"expected {self.width} columns, found {values.width}")
        row.tail_start = self.width if sparse else 0
        with nogil:
            for at in range(count):
                if sparse:
                    load_row(&row, &stored, at)
                else:
                    row.tail = dense + at * self.width
                reached[at] = self.single_leaf(&row, branches)

    cdef int single_leaf(self, const SparseRow* row, const int32_t* fallbacks) noexcept nogil:
        cdef int branch, index = 0
        cdef const Node* node = self.nodes
        while node.kind != LEAF:
            branch = branch_of(&self.routes, node, value_at(row, node.attribute))
            index = node.first_branch + (fallbacks[index] if branch == NO_BRANCH else branch)
            node = self.nodes + index
        return index

    cdef run(self, values, tail, int root, bint soft, int32_t* classes, float* all_sums):
        cdef Py_ssize_t at, tail_width, count = len(values)
        cdef bint sparse = isinstance(values, SparseValues)
        cdef const float* dense = NULL
        cdef StoredRows stored = StoredRows(NULL, NULL, NULL)
        cdef SparseRow row
        cdef Arena arena = Arena()
        cdef Part* stack = <Part*> arena.take(self.n_nodes, sizeof(Part))
        cdef float* sums = <float*> arena.take(self.n_classes, sizeof(float))
        cdef const float* block[BLOCK]
        cdef int leaves[BLOCK]
        cdef int leaf
        row.tail_start = values.width if sparse else 0
        tail_width = self.width - row.tail_start
        if sparse:
            stored = stored_rows(values)
        if not sparse or tail is not None:
            dense = <float*> address(tail if sparse else values, "f4", count * tail_width)
        elif tail_width:
            raise ValueError(f"expected {self.width} columns, found {values.width}")
        with nogil:
            for at in range(count):
                row.tail = dense + at * tail_width if tail_width else NULL
                if sparse:
                    load_row(&row, &stored, at)
                    leaves[at % BLOCK] = SPREAD if soft else leaf_of(&self.routes, &row, root)
                elif at % BLOCK == 0 and not soft:
                    for leaf in range(min(BLOCK, count - at)):
                        block[leaf] = dense + (at + leaf) * self.width
                    descend(&self.routes, block, min(BLOCK, count - at), root, leaves)
                leaf = SPREAD if soft else leaves[at % BLOCK]
                if classes != NULL and leaf != SPREAD:
                    classes[at] = self.verdicts[leaf]
                    continue
                if all_sums != NULL:
                    sums = all_sums + at * self.n_classes
                memset(sums, 0, self.n_classes * sizeof(float))
                if leaf == SPREAD:
                    self.spread(&row, root, soft, stack, sums)
                else:
                    self.add_leaf(leaf, 1, sums)
                if classes != NULL:
                    classes[at] = heaviest(sums, self.n_classes, 0)

    cdef void spread(
        self, const SparseRow* row, int root, bint soft, Part* stack, float* sums
    ) noexcept nogil:
        """Classify a case that may take several branches. Leaves add in order, as rounding needs."""
        cdef int branch, depth = 1
        cdef const Node* node
        cdef float share, weight
        stack[0] = Part(root, 1)
        while depth:
            depth -= 1
            node, weight = self.nodes + stack[depth].node, stack[depth].weight
            if node.kind == LEAF:
                self.add_leaf(stack[depth].node, weight, sums)
                continue
            branch = branch_of(&self.routes, node, value_at(row, node.attribute))
            if branch == NO_BRANCH:
                for branch in range(node.first_branch + node.n_branches - 1, node.first_branch - 1, -1):
                    share = weight * self.nodes[branch].items / node.items
                    stack[depth] = Part(branch, min(share, <float> 2))  # Only a damaged tree nears 2.
                    depth += stack[depth].weight > 0 and node.items > 0
            elif soft and node.kind == CONTINUOUS:
                share = soft_share(node, value_at(row, node.attribute))
                stack[depth] = Part(node.first_branch + 1, weight * (<float> 1 - share))
                depth += share < 1
                stack[depth] = Part(node.first_branch, weight * share)
                depth += share > 0
            else:
                stack[depth].node = node.first_branch + branch
                depth += 1

    cdef inline void add_leaf(self, Py_ssize_t index, float weight, float* sums) noexcept nogil:
        cdef const float* class_weights = self.class_weights + index * self.n_classes
        cdef float items = self.nodes[index].items
        cdef int label
        if items == 0:
            sums[self.nodes[index].label] += weight
            return
        for label in range(self.n_classes):
            sums[label] += weight * class_weights[label] / items


cdef inline float soft_share(const Node* node, float value) noexcept nogil:
    """The share of a case that takes the first branch of a softened test."""
    cdef double lower = node.lower, threshold = node.threshold, upper = node.upper
    if value <= lower:
        return 1
    if value <= threshold:
        return <float> (1 - 0.5 * (value - lower) / (threshold - lower + EPSILON))
    if value < upper:
        return <float> (0.5 - 0.5 * (value - threshold) / (upper - threshold + EPSILON))
    return 0
