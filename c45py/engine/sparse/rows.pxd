# Reads single cells of sparse rows, to send the rows down a tree.

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from c45py.engine.support.memory cimport address
from c45py.engine.nodes cimport LEAF, NO_BRANCH, SUBSET, Node
from c45py.engine.routing cimport SPREAD, Routes, branch_of

cdef enum:
    FILTER_WORDS = 16

# The arrays of a `SparseValues`.
cdef struct StoredRows:
    const int64_t* starts
    const int32_t* columns
    const float* cells

# One case. Its attributes from `tail_start` on are dense, so a dense row is all tail.
cdef struct SparseRow:
    const int32_t* columns
    const float* cells
    int count, tail_start
    const float* tail
    # A bit for each stored column, modulo the number of bits. Most absent columns need no search.
    uint64_t filter[FILTER_WORDS]


cdef inline StoredRows stored_rows(values) except *:
    """The caller keeps `values` alive. Rows that would lead out of bounds are refused."""
    cdef Py_ssize_t row, n_rows = len(values), n_cells = len(values.cells)
    cdef StoredRows rows = StoredRows(
        <int64_t*> address(values.starts, "i8", n_rows + 1),
        <int32_t*> address(values.columns, "i4", n_cells),
        <float*> address(values.cells, "f4", n_cells),
    )
    cdef bint sound = rows.starts[0] == 0 and rows.starts[n_rows] == n_cells
    for row in range(n_rows):
        sound &= 0 <= rows.starts[row] <= rows.starts[row + 1]
    if not sound:
        raise ValueError("the sparse rows do not divide their cells among them")
    return rows


cdef inline float find_cell(
    const int32_t* columns, const float* cells, Py_ssize_t count, int column
) noexcept nogil:
    cdef Py_ssize_t half, at = 0
    while count > 1:
        half = count >> 1
        at += half if columns[at + half] <= column else 0
        count -= half
    return cells[at] if count and columns[at] == column else 0


cdef inline void load_row(SparseRow* row, const StoredRows* rows, Py_ssize_t index) noexcept nogil:
    """Set all but the tail."""
    cdef int at
    row.columns, row.cells = rows.columns + rows.starts[index], rows.cells + rows.starts[index]
    row.count = rows.starts[index + 1] - rows.starts[index]
    memset(row.filter, 0, sizeof(row.filter))
    for at in range(row.count):
        row.filter[row.columns[at] >> 6 & FILTER_WORDS - 1] |= <uint64_t> 1 << (row.columns[at] & 63)


cdef inline float value_at(const SparseRow* row, int attribute) noexcept nogil:
    if attribute >= row.tail_start:
        return row.tail[attribute - row.tail_start]
    if not row.filter[attribute >> 6 & FILTER_WORDS - 1] >> (attribute & 63) & 1:
        return 0
    return find_cell(row.columns, row.cells, row.count, attribute)


cdef inline int leaf_of(const Routes* routes, const SparseRow* row, int root) noexcept nogil:
    """The row's leaf, or SPREAD."""
    cdef const Node* node = routes.nodes + root
    cdef float value
    cdef int branch
    while node.kind != LEAF:
        value = value_at(row, node.attribute)
        # The usual step. The processor predicts it, and so runs ahead down the tree.
        if value == 0 and node.kind != SUBSET and node.threshold >= 0:
            node = routes.nodes + node.first_branch
            continue
        branch = branch_of(routes, node, value)
        if branch == NO_BRANCH:
            return SPREAD
        node = routes.nodes + node.first_branch + branch
    return node - routes.nodes
