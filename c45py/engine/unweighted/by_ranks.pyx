"""Evaluates a node of unweighted cases: no sorting, and no logarithm for each cut."""

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memset

from c45py.engine.scoring.cuts cimport SortedColumn, choose_cut
from c45py.engine.scoring.gain cimport NONE, Criteria, Split, Tally, is_sensible, row_of
from c45py.engine.support.kernels cimport prefetch
from c45py.engine.sample cimport Sample


cdef class RankedEvaluator(Evaluator):
    def __cinit__(
        self, Sample sample, _options, _tuning, _trace, CaseLists lists not None, RankedEvaluator first
    ):
        """`first` is the first evaluator of this fit, or None."""
        cdef int position, column = 0
        self.table, self.lists, self.workers = <DenseTable?> sample.table, lists, Workers()
        self.node = NodeSummary(sample, self.scorer, None if first is None else first.node)
        self.column_at = <int*> self.arena.take(sample.n_attributes, sizeof(int))
        for position in range(sample.n_attributes):
            self.column_at[position] = column
            column += self.table.arity[sample.attributes[position]] == 0
        if lists.n_columns < sample.n_attributes:
            self.table.list_cells()
            self._find_rare_cells()
            self.cell_counts = <int32_t*> self.arena.take((sample.n_classes + 1) * self.table.n_cells, 4)
            self.cell_totals = self.cell_counts + sample.n_classes * self.table.n_cells
        self.estimates = <int32_t*> self.arena.take(sample.n_cases, sizeof(int32_t))

    cdef int evaluate(self, int start, int end, float cases, const float* class_weights) except -1 nogil:
        cdef double cells = self.table.n_cells * self.sample.n_classes
        self.start, self.end = start, end
        self.node.describe(end - start, class_weights)
        if self.cell_counts != NULL:
            self._count_cells()
        if self.lists.n_columns:
            self.node.prepare_estimates()
        self.scorer.trace.note_work(<double> cases * self.sample.n_attributes + cells)
        cdef double work = <double> cases * self.lists.n_columns + cells
        if self.workers.would_share(work):
            return self.workers.run(evaluate_position, <void*> self, self.sample.n_attributes, work)
        return self._evaluate_all()

    cdef int _evaluate_all(self) except -1 nogil:
        """Evaluate every attribute on this thread. Two-valued ones with equal small tallies share a score."""
        cdef int position, first, second
        cdef Split* splits = self.splits
        cdef Memo* memo
        if self.node.n_present != 2 or self.rare_cells == NULL or self.scorer.trace.level >= 2:
            for position in range(self.sample.n_attributes):
                self._evaluate_position(self, position)
            return 0
        cdef const int32_t* counts = self.cell_counts + self.node.present[0] * self.table.n_cells
        cdef const int32_t* totals = self.cell_totals
        cdef const RareCell* rare = self.rare_cells
        cdef int node = self.n_evaluated + 1
        self.n_evaluated = node
        for position in range(self.sample.n_attributes):
            first = counts[rare[position].cell]
            second = totals[rare[position].cell] - first
            if rare[position].usual < 0 or (first | second) >= FEW_CASES:
                self._evaluate_position(self, position)
                continue
            memo = &self.memos[rare[position].usual][first][second]
            if memo.node != node:
                self._evaluate_position(self, position)
                memo[0] = Memo(splits[position].gain, splits[position].split_info, node)
            splits[position].gain, splits[position].split_info = memo.gain, memo.split_info
            splits[position].n_branches = 2
        return 0

    cdef void _find_rare_cells(self) except *:
        cdef int position, attribute
        self.rare_cells = <RareCell*> self.arena.take(self.sample.n_attributes, sizeof(RareCell))
        for position in range(self.sample.n_attributes):
            attribute = self.sample.attributes[position]
            self.rare_cells[position] = RareCell(0, -1)
            if self.table.arity[attribute] == 2:
                self.rare_cells[position].usual = self.table.usual[attribute]
                self.rare_cells[position].cell = (
                    self.table.first_cell[attribute] + 1 - self.table.usual[attribute]
                )

    cdef int _count_cells(self) except -1 nogil:
        """Tally every discrete attribute in one pass over the cases."""
        cdef Py_ssize_t cell, n_cells = self.table.n_cells
        cdef double n_discrete = self.sample.n_attributes - self.lists.n_columns
        cdef double work = (self.end - self.start) * n_discrete
        cdef int at, part, parts = self.workers.size if self.workers.would_share(work) else 1
        cdef const int32_t* more
        cdef int32_t* counts
        if parts > 1:
            self.workers.run(count_part, <void*> self, parts, work)
        else:
            self._count_part(self, self.start, self.end)
        memset(self.cell_totals, 0, n_cells * sizeof(int32_t))
        for at in range(self.node.n_present):
            counts = self.cell_counts + self.node.present[at] * n_cells
            for part in range(1, parts):
                more = (<RankedEvaluator> self.peers[part]).cell_counts + self.node.present[at] * n_cells
                for cell in range(n_cells):
                    counts[cell] += more[cell]
            for cell in range(n_cells):
                self.cell_totals[cell] += counts[cell]
        return 0

    cdef void _count_part(self, RankedEvaluator owner, int start, int end) noexcept nogil:
        cdef const uint32_t* tags = self.lists.tags
        cdef const uint32_t* cells = self.table.cells
        cdef const uint32_t* ahead
        cdef const int64_t* row_start = self.table.row_start
        cdef Py_ssize_t at, row, n_cells = self.table.n_cells
        cdef int shift = self.sample.class_bits
        cdef uint32_t mask = self.sample.class_mask
        cdef int32_t* counts
        for at in range(owner.node.n_present):
            memset(self.cell_counts + owner.node.present[at] * n_cells, 0, n_cells * sizeof(int32_t))
        for at in range(start, end):
            prefetch(row_start + (tags[min(at + 16, end - 1)] >> shift))
            ahead = cells + row_start[tags[min(at + 8, end - 1)] >> shift]
            prefetch(ahead)
            prefetch(ahead + 16)
            row, counts = tags[at] >> shift, self.cell_counts + (tags[at] & mask) * n_cells
            count_each(counts, cells + row_start[row], row_start[row + 1] - row_start[row])

    cdef int _evaluate_position(self, RankedEvaluator owner, int position) except -1 nogil:
        cdef int attribute = self.sample.attributes[position]
        cdef Tally* tally = &self.scorer.tally
        owner.splits[position].gain = NONE
        tally.known = tally.cases = owner.end - owner.start
        if self.table.arity[attribute]:
            return 0 if owner.spent[position] else self._evaluate_discrete(owner, position)
        cdef Py_ssize_t offset = self.column_at[position] * self.lists.stride + owner.start
        cdef SortedColumn column = owner.node.column
        column.attribute, column.estimates = attribute, self.estimates
        column.values, column.tags = self.lists.column_values + offset, self.lists.column_tags + offset
        if column.values[0] == column.values[column.count - 1]:
            column.end = 0
        tally.base = owner.node.cut_base
        self.announce_continuous(attribute)
        memset(self.counts, 0, self.sample.n_classes * sizeof(int))
        owner.node.estimate_each(column.tags, column.end, self.counts, self.estimates)
        return choose_cut(self.scorer, &column, &owner.node.bound, self.counts, owner.splits + position)

    cdef int _evaluate_discrete(self, RankedEvaluator owner, int position) except -1 nogil:
        cdef int attribute = self.sample.attributes[position]
        cdef Criteria* criteria = &self.scorer.criteria
        cdef Tally* tally = &self.scorer.tally
        cdef Py_ssize_t first = self.table.first_cell[attribute], n_cells = self.table.n_cells
        cdef int value, at, label, others, unusual = 0, count = owner.end - owner.start
        cdef int arity = self.table.arity[attribute], usual = self.table.usual[attribute]
        cdef const int32_t* counts
        for value in range(arity):
            unusual += owner.cell_totals[first + value]
            tally.totals[value + 1] = owner.cell_totals[first + value]
        if unusual < criteria.min_cases and self.scorer.trace.level < 2:
            return 0  # Only the usual value's branch could have enough cases.
        tally.totals[usual + 1], tally.base = count - unusual, owner.node.discrete_base
        if not is_sensible(tally, arity, 1) and self.scorer.trace.level < 2:
            return 0
        memset(row_of(criteria, tally, 1), 0, sizeof(float) * arity * criteria.n_classes)
        for at in range(owner.node.n_present):
            label, others = owner.node.present[at], 0
            counts = owner.cell_counts + label * n_cells + first
            for value in range(arity):
                row_of(criteria, tally, value + 1)[label] = counts[value]
                others += counts[value]
            row_of(criteria, tally, usual + 1)[label] = owner.node.class_weights[label] - <float> others
        return self.evaluate_tally(owner, owner.splits + position)


cdef inline void count_each(int32_t* counts, const uint32_t* cells, Py_ssize_t length) noexcept nogil:
    """Add 1 to each listed cell. Reading four indices at a time lets the processor overlap the additions."""
    cdef uint32_t first, second, third, fourth
    cdef Py_ssize_t at
    for at in range(0, length - 3, 4):
        first, second, third, fourth = cells[at], cells[at + 1], cells[at + 2], cells[at + 3]
        counts[first] += 1
        counts[second] += 1
        counts[third] += 1
        counts[fourth] += 1
    for at in range(length & ~3, length):
        counts[cells[at]] += 1


cdef int evaluate_position(void* owner, int position, int thread) except -1 nogil:
    cdef void* worker = (<RankedEvaluator> owner).peers[thread] if thread else owner
    return (<RankedEvaluator> worker)._evaluate_position(<RankedEvaluator> owner, position)


cdef int count_part(void* owner, int part, int _thread) except -1 nogil:
    """Count one part of the node's cases. Part k goes into peer k's counts, whichever thread runs it."""
    cdef long long start = (<RankedEvaluator> owner).start, parts = (<RankedEvaluator> owner).workers.size
    cdef long long count = (<RankedEvaluator> owner).end - start
    (<RankedEvaluator> (<RankedEvaluator> owner).peers[part])._count_part(
        <RankedEvaluator> owner, start + count * part // parts, start + count * (part + 1) // parts
    )
    return 0
