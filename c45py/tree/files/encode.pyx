"""Writes a tree's nodes as Release 8 stores them. Compiled, since a tree can have a million."""

from c45py.engine.layout import NODE

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t
from libc.string cimport memcpy

from c45py.engine.support.memory cimport Arena, address
from c45py.engine.nodes cimport CONTINUOUS, LEAF, SUBSET, Node


def encode_nodes(arrays, arity):
    """The nodes of a sound tree, each before its branches."""
    cdef Py_ssize_t index, n_nodes = len(arrays.nodes), n_classes = arrays.class_weights.shape[1]
    cdef const Node* nodes = <Node*> address(arrays.nodes, NODE, n_nodes)
    cdef const float* class_weights = <float*> address(arrays.class_weights, "f4", n_nodes * n_classes)
    cdef const int16_t* subsets = <int16_t*> address(arrays.subsets, "i2", len(arrays.subsets))
    cdef const int32_t* arities = <int32_t*> address(arity, "i4", len(arity))
    cdef Arena arena = Arena()
    cdef int* stack = <int*> arena.take(n_nodes, sizeof(int))
    cdef Py_ssize_t size = n_nodes * (28 + 4 * n_classes)
    cdef int branch, depth = 1
    cdef const Node* node
    for index in range(n_nodes):
        if nodes[index].kind == SUBSET:
            size += nodes[index].n_branches * (arities[nodes[index].attribute] // 8 + 1)
    cdef uint8_t* start = <uint8_t*> arena.take_zeroed(size, 1)
    cdef uint8_t* out = start
    stack[0] = 0
    while depth:
        depth -= 1
        node = nodes + stack[depth]
        out = put_floats(put_shorts(out, node.kind, node.label), &node.items, 2)
        out = put_floats(out, class_weights + stack[depth] * n_classes, n_classes)
        if node.kind != LEAF:
            out = put_shorts(out, node.attribute, node.n_branches)
        if node.kind == CONTINUOUS:
            out = put_floats(out, &node.threshold, 3)
        elif node.kind == SUBSET:
            out = put_subsets(out, subsets + node.subset, arities[node.attribute], node.n_branches)
        for branch in range(node.n_branches):
            stack[depth] = node.first_branch + node.n_branches - 1 - branch
            depth += 1
    return PyBytes_FromStringAndSize(<char*> start, out - start)


cdef inline uint8_t* put_word(uint8_t* out, uint32_t word) noexcept:
    out[0], out[1], out[2], out[3] = word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24
    return out + 4


cdef inline uint8_t* put_shorts(uint8_t* out, uint32_t first, uint32_t second) noexcept:
    return put_word(out, first | second << 16)


cdef inline uint8_t* put_floats(uint8_t* out, const void* floats, Py_ssize_t count) noexcept:
    cdef uint32_t word
    cdef Py_ssize_t at
    for at in range(count):
        memcpy(&word, <const char*> floats + 4 * at, 4)
        out = put_word(out, word)
    return out


cdef uint8_t* put_subsets(uint8_t* out, const int16_t* branches, int arity, int n_branches) noexcept:
    cdef Py_ssize_t value, width = arity // 8 + 1
    for value in range(1, arity + 1):
        if branches[value - 1] >= 0:
            out[branches[value - 1] * width + value // 8] |= 1 << value % 8
    return out + n_branches * width
