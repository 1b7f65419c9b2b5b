from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t

from c45py.engine.support.memory cimport Arena
from c45py.engine.sample cimport Sample
from c45py.engine.sparse.table cimport SparseTable
from c45py.engine.unweighted.summary cimport NodeSummary
from c45py.engine.unweighted.cases cimport CaseLists

# An attribute that may still give a test in the current subtree.
cdef struct Live:
    int position, counter, kind
    float highest

# The node's non-zero cells in one column of many numbers. They are sorted only when first asked for.
cdef struct CellList:
    # Until then, records of rows; afterwards NULL.
    uint64_t* records
    # Where its room starts in `values` and `tags`.
    Py_ssize_t offset
    int length
    # If the records were gathered from the node's rows, the number of that start. The table's own have 0.
    int gathered_at


cdef class NodeCells:
    # The non-zero cells of one node at a time: counted by class, and sorted where cuts need that.
    cdef Arena arena
    cdef Sample sample
    cdef SparseTable table
    cdef CaseLists lists
    cdef NodeSummary node
    cdef int start, end, n_starts
    # How many cells the node's rows store.
    cdef double n_cells
    # For each row: how many of the node's cases it is, and whether that is none.
    cdef int32_t* copies
    cdef uint16_t* absent
    # `counts[class * n_counters + counter]`
    cdef int32_t* counts
    # In order of position. The evaluator strikes out those that are of no more use.
    cdef Live* live
    cdef int n_live

    # The position of each counter's attribute. One that is not in the sample has `n_attributes`.
    cdef int* position_of
    cdef Live* by_position
    cdef uint64_t* marks
    cdef int* rows
    cdef int n_rows

    cdef CellList* cell_lists
    cdef uint64_t* records
    cdef uint64_t* spare
    cdef float* values
    cdef uint32_t* tags

    cdef void _make_room_for_lists(self) except *
    cdef double move_to(self, int start, int end) noexcept nogil
    cdef double _count(self, int start, int end, bint joining, int skipped) noexcept nogil
    cdef void _clear(self) noexcept nogil
    cdef bint _is_whole_table(self, int start, int end) noexcept nogil
    cdef void _count_whole_table(self) noexcept nogil
    cdef void _list_live(self) noexcept nogil
    cdef void _start_lists(self) noexcept nogil
    cdef const CellList* sorted_cells(self, int position, int n_cells) noexcept nogil

    cdef inline int count_of(self, int counter) noexcept nogil:
        cdef int at, count = 0
        for at in range(self.node.n_present):
            count += self.counts[self.node.present[at] * self.table.n_counters + counter]
        return count
