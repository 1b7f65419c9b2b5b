"""Unweighted cases whose values are in a sparse table."""

from libc.stdint cimport int16_t, int64_t, uint32_t, uint64_t

from c45py.engine.nodes cimport Node
from c45py.engine.routing cimport Routes, known_branch
from c45py.engine.sample cimport Sample
from c45py.engine.support.sorting cimport value_of
from c45py.engine.sparse.rows cimport SparseRow, find_cell, leaf_of, load_row

cdef enum:
    # Searching one row for a cell costs about as much as reading this many cells of a column.
    CELLS_PER_SEARCH = 8


cdef class SparseCases(UnweightedCases):
    def __cinit__(self, Sample sample, *_):
        self.table = <SparseTable?> sample.table
        self.turns = <uint16_t*> self.arena.take_zeroed(self.table.n_rows, sizeof(uint16_t))

    cdef void find_branches(
        self, const Node* test, const int16_t* subsets, int start, int end, uint32_t* found
    ) noexcept nogil:
        cdef const uint64_t* column = self.table.ranks[test.attribute]
        cdef const int64_t* starts = self.table.rows.starts
        cdef const uint32_t* tags = self.lists.tags + start
        cdef uint16_t* turns = self.turns
        cdef int at, length = self.table.n_ranks[test.attribute], shift = self.sample.class_bits
        cdef int of_zero = known_branch(test, subsets, 0)
        cdef int64_t first, last
        if length > CELLS_PER_SEARCH * (end - start):
            for at in range(end - start):
                first, last = starts[tags[at] >> shift], starts[(tags[at] >> shift) + 1]
                found[at] = known_branch(test, subsets, find_cell(
                    self.table.rows.columns + first, self.table.rows.cells + first, last - first,
                    test.attribute,
                ))
            return
        for at in range(length):
            turns[<uint32_t> column[at]] = known_branch(test, subsets, value_of(column[at])) ^ of_zero
        for at in range(end - start):
            found[at] = turns[tags[at] >> shift] ^ of_zero
        for at in range(length):
            turns[<uint32_t> column[at]] = 0

    cdef void find_leaves(
        self, const Routes* routes, int root, int start, int count, int* leaves
    ) noexcept nogil:
        cdef SparseRow row
        cdef int at
        row.tail, row.tail_start = NULL, self.table.width
        for at in range(count):
            load_row(&row, &self.table.rows, self.lists.tags[start + at] >> self.sample.class_bits)
            leaves[at] = leaf_of(routes, &row, root)
