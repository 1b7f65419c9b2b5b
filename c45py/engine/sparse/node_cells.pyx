"""Follows the non-zero cells from node to node, as a tree grows on a sparse table.

Most tests on sparse data send a few cases aside, and the rest on to the first branch. So a step down the
tree only takes out the cases that have left. Any other step starts again, from the new node's own rows.
"""

from libc.stdint cimport int64_t
from libc.string cimport memset

from c45py.engine.support.kernels cimport lowest_bit, sift
from c45py.engine.nodes cimport heaviest
from c45py.engine.support.sorting cimport record_of, records_up_to, sort_records
from c45py.engine.sparse.table cimport EMPTY, MANY_NUMBERS

cdef enum:
    # A list has room for the entry that stands for its zeros, and for what `Sample.expand` writes in vain.
    EXTRA_ROOM = 5
    # A node with at least one in so many of the table's rows picks its cells from the table's sorted columns.
    LARGE_NODE = 8
    NO_CLASS = -1
    EVERY_CLASS = -2


cdef class NodeCells:
    def __cinit__(self, CaseLists lists not None, NodeSummary node not None):
        cdef Sample sample = lists.sample
        cdef SparseTable table = <SparseTable?> sample.table
        cdef Py_ssize_t at
        cdef int position, attribute, first, n_attributes = sample.n_attributes
        self.arena, self.sample, self.table, self.lists, self.node = Arena(), sample, table, lists, node
        self.copies = <int32_t*> self.arena.take_zeroed(table.n_rows, sizeof(int32_t))
        self.absent = <uint16_t*> self.arena.take_zeroed(table.n_rows + 1, sizeof(uint16_t))
        self.counts = <int32_t*> self.arena.take_zeroed(table.n_counters * sample.n_classes, sizeof(int32_t))
        self.live = <Live*> self.arena.take(n_attributes, sizeof(Live))
        self.by_position = <Live*> self.arena.take(n_attributes, sizeof(Live))
        self.position_of = <int*> self.arena.take(table.n_counters, sizeof(int))
        self.marks = <uint64_t*> self.arena.take_zeroed(n_attributes // 64 + 1, sizeof(uint64_t))
        self.rows = <int*> self.arena.take(sample.n_cases, sizeof(int))
        for at in range(table.n_counters):
            self.position_of[at] = n_attributes
        for position in range(n_attributes):
            attribute = sample.attributes[position]
            first = table.first_counter[attribute]
            self.by_position[position] = Live(
                position, first, table.kinds[attribute], table.highest[attribute]
            )
            if table.kinds[attribute] != EMPTY:
                for at in range(first, first + table.counters_of(attribute)):
                    self.position_of[at] = position
        if table.has_many_numbers:
            self._make_room_for_lists()

    cdef void _make_room_for_lists(self) except *:
        cdef const int64_t* starts = self.table.rows.starts
        cdef Py_ssize_t at, room = EXTRA_ROOM * <Py_ssize_t> self.sample.n_attributes
        for at in range(self.sample.n_cases):
            room += starts[self.sample.rows[at] + 1] - starts[self.sample.rows[at]]
        self.cell_lists = <CellList*> self.arena.take_zeroed(self.sample.n_attributes + 1, sizeof(CellList))
        self.records = <uint64_t*> self.arena.take(room, sizeof(uint64_t))
        self.values = <float*> self.arena.take(room, sizeof(float))
        self.tags = <uint32_t*> self.arena.take(room, sizeof(uint32_t))
        self.spare = <uint64_t*> self.arena.take(self.sample.n_cases + 16, sizeof(uint64_t))

    cdef double move_to(self, int start, int end) noexcept nogil:
        """Go to the node with this stretch, which `node` describes. Returns how many cells that took."""
        cdef double work
        if self.start <= start and end <= self.end:
            work = self._count(self.start, start, False, NO_CLASS)
            work += self._count(end, self.end, False, NO_CLASS)
            self.start, self.end, self.n_cells = start, end, self.n_cells - work
            return work
        work = self.n_cells
        self._clear()
        self.start, self.end, self.n_rows = start, end, 0
        if self._is_whole_table(start, end):
            self._count_whole_table()
        else:
            self.n_cells = self._count(start, end, True, NO_CLASS)
        self._list_live()
        if self.table.has_many_numbers:
            self._start_lists()
        return work + self.n_cells

    cdef void _clear(self) noexcept nogil:
        cdef Py_ssize_t n_counts = self.table.n_counters * self.sample.n_classes
        if self.n_cells > n_counts // 8:
            self._count(self.start, self.end, False, EVERY_CLASS)
            memset(self.counts, 0, n_counts * sizeof(int32_t))
        else:
            self._count(self.start, self.end, False, NO_CLASS)

    cdef bint _is_whole_table(self, int start, int end) noexcept nogil:
        cdef int row
        if end - start != self.table.n_rows or end - start != self.sample.n_cases:
            return False
        for row in range(self.table.n_rows):
            if self.sample.repeats[row] != 1:
                return False
        return True

    cdef void _count_whole_table(self) noexcept nogil:
        """The largest class need not be counted: it has what the others leave of the table's totals."""
        cdef int largest = heaviest(self.node.class_weights, self.sample.n_classes, 0)
        cdef int32_t* counts = self.counts + largest * self.table.n_counters
        cdef int counter
        self.n_cells = self._count(self.start, self.end, True, largest)
        for counter in range(self.table.n_counters):
            counts[counter] = self.table.totals[counter] - self.count_of(counter)

    cdef double _count(self, int start, int end, bint joining, int skipped) noexcept nogil:
        """Let a stretch's rows join or leave, each with all its copies. Returns how many cells they store.

        The counts of the class `skipped` are left for the caller to set.
        """
        cdef const int64_t* starts = self.table.rows.starts
        cdef const int32_t* counters = self.table.counters
        cdef Py_ssize_t at, cell, n_cells = 0
        cdef int row, change
        cdef int32_t* counts
        for at in range(start, end):
            row = self.lists.tags[at] >> self.sample.class_bits
            change = (self.sample.repeats[row] if joining else 0) - self.copies[row]
            if change == 0:
                continue
            self.copies[row] += change
            self.absent[row] = not joining
            if joining:
                self.rows[self.n_rows] = row
                self.n_rows += 1
            n_cells += starts[row + 1] - starts[row]
            if skipped != EVERY_CLASS and skipped != self.sample.classes[row]:
                counts = self.counts + self.sample.classes[row] * self.table.n_counters
                for cell in range(starts[row], starts[row + 1]):
                    counts[counters[cell]] += change
        return n_cells

    cdef void _list_live(self) noexcept nogil:
        """List the attributes that the node's rows hold. With many cells, it is quicker to list all."""
        cdef const int64_t* starts = self.table.rows.starts
        cdef const int32_t* counters = self.table.counters
        cdef int at, position, count = 0, n_attributes = self.sample.n_attributes
        cdef Py_ssize_t cell
        cdef uint64_t bits
        if self.n_cells > 2.0 * n_attributes:
            for position in range(n_attributes):
                self.live[count] = self.by_position[position]
                count += self.live[count].kind != EMPTY
            self.n_live = count
            return
        for at in range(self.n_rows):
            for cell in range(starts[self.rows[at]], starts[self.rows[at] + 1]):
                position = self.position_of[counters[cell]]
                self.marks[position >> 6] |= <uint64_t> 1 << (position & 63)
        for at in range(n_attributes // 64 + 1):
            bits, self.marks[at] = self.marks[at], 0
            while bits:
                position = 64 * at + lowest_bit(bits)
                bits &= bits - 1
                if position < n_attributes:
                    self.live[count] = self.by_position[position]
                    count += 1
        self.n_live = count

    cdef void _start_lists(self) noexcept nogil:
        """Give each live column of many numbers its room, and the records from which to fill it."""
        cdef bint gathering = LARGE_NODE * <int64_t> self.n_rows < self.table.n_rows
        cdef const int64_t* starts = self.table.rows.starts
        cdef Py_ssize_t cell, offset = 0
        cdef int at, count, attribute
        cdef CellList* cells
        self.n_starts += 1
        for at in range(self.n_live):
            count = self.count_of(self.live[at].counter) if self.live[at].kind == MANY_NUMBERS else 0
            if count < self.node.criteria.min_cases:
                continue
            cells = self.cell_lists + self.live[at].position
            attribute = self.sample.attributes[self.live[at].position]
            if gathering:
                cells[0] = CellList(self.records + offset, offset, 0, self.n_starts)
            else:
                cells[0] = CellList(self.table.ranks[attribute], offset, self.table.n_ranks[attribute], 0)
            offset += count + EXTRA_ROOM
        for at in range(self.n_rows if gathering else 0):
            for cell in range(starts[self.rows[at]], starts[self.rows[at] + 1]):
                cells = self.cell_lists + self.position_of[self.table.counters[cell]]
                if cells.gathered_at == self.n_starts:
                    cells.records[cells.length] = record_of(self.table.rows.cells[cell], self.rows[at])
                    cells.length += 1

    cdef const CellList* sorted_cells(self, int position, int n_cells) noexcept nogil:
        """Bring a column's list up to date. If the node has zeros in it, one entry stands for them all.

        That entry has the value 0, the class 0, and the row past the table's last.
        """
        cdef CellList* cells = self.cell_lists + position
        cdef float* values = self.values + cells.offset
        cdef uint32_t* tags = self.tags + cells.offset
        cdef bint has_zeros = n_cells < self.node.count
        cdef int negative, length
        if cells.records != NULL:
            if cells.gathered_at:
                sort_records(cells.records, self.spare, cells.length)
            negative = records_up_to(cells.records, cells.length, 0)
            length = self.sample.expand(cells.records, negative, self.copies, values, tags)
            values[length], tags[length] = 0, <uint32_t> self.table.n_rows << self.sample.class_bits
            length += has_zeros
            length += self.sample.expand(
                cells.records + negative, cells.length - negative, self.copies, values + length, tags + length
            )
            cells.records, cells.length = NULL, length
        elif cells.length != n_cells + has_zeros:
            self.absent[self.table.n_rows] = not has_zeros
            cells.length = sift(
                self.node.criteria.vectors, values, tags, cells.length, self.absent, self.sample.class_bits,
                <float*> self.spare, <uint32_t*> self.spare + self.sample.n_cases + 16,
            )
        return cells
