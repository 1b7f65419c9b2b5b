"""Evaluates a node of a sparse table from its non-zero cells. A column's zeros are the node's other cases.

It leaves out the attributes that cannot give a test, so it serves no trace above level 1.
"""

from libc.string cimport memset

from c45py.engine.cuts cimport SortedColumn, choose_cut, gain_to_beat
from c45py.engine.gain cimport NONE, Criteria, Tally, gain_of, plain_gain, row_of
from c45py.engine.kernels cimport count_classes
from c45py.engine.node_cells cimport CellList
from c45py.engine.sample cimport Sample
from c45py.engine.sorting cimport value_of
from c45py.engine.sparse_table cimport CONTINUOUS_FLAG, MANY_NUMBERS, MANY_VALUES
from c45py.engine.trace cimport Trace
from c45py.engine.unweighted cimport CaseLists


cdef class SparseEvaluator(Evaluator):
    def __cinit__(self, Sample sample, _options, _tuning, Trace trace, CaseLists lists not None):
        if trace.level >= 2:
            raise ValueError("a trace of each attribute needs a dense table")
        self.node = NodeSummary(sample, self.scorer, None)
        self.cells = NodeCells(lists, self.node)
        self.estimates = <int32_t*> self.arena.take(sample.n_cases, sizeof(int32_t))
        self.zeros = <int*> self.arena.take(sample.n_classes, sizeof(int))

    cdef int evaluate(self, int start, int end, float cases, const float* class_weights) except -1 nogil:
        cdef float min_cases = self.scorer.criteria.min_cases
        cdef Split* split = self.splits
        cdef int at, counter, n_cells, arity = 0, kept = 0
        cdef Live live
        self.node.describe(end - start, class_weights)
        self.scorer.trace.note_work(self.cells.move_to(start, end))
        self.scorer.trace.note_work(<double> self.cells.n_live * self.node.n_present)
        self.scorer.tally.known = self.scorer.tally.cases = cases
        self.n_evaluated += 1
        for at in range(self.cells.n_live):
            live = self.cells.live[at]
            n_cells = self.cells.count_of(live.counter)
            if live.kind == MANY_VALUES:
                arity = self.sample.table.arity[self.sample.attributes[live.position]]
                for counter in range(live.counter + 1, live.counter + arity - 1):
                    n_cells += self.cells.count_of(counter)
            if n_cells < min_cases:
                continue  # Here and in every node below, only the branch of 0 could have enough cases.
            self.cells.live[kept] = live
            kept += 1
            split.gain, split.position = NONE, live.position
            if live.kind == MANY_NUMBERS:
                self._evaluate_numbers(live, n_cells, split)
            elif live.kind == MANY_VALUES:
                self._tally(live.counter, arity)
                self.evaluate_tally(self, split)
            else:
                evaluate_flag(self, live, n_cells, split)
            split += split.gain != NONE
        self.cells.n_live, self.n_splits = kept, split - self.splits
        return 0

    cdef float _credal_gain(self, int counter) noexcept nogil:
        cdef KnownGain unshared = KnownGain(0, 0)
        cdef KnownGain* known = &unshared
        cdef int first, second
        if self.node.n_present == 2:
            first = self.cells.counts[self.node.present[0] * self.cells.table.n_counters + counter]
            second = self.cells.counts[self.node.present[1] * self.cells.table.n_counters + counter]
            if (first | second) < FEW_CASES:
                known = &self.known_gains[first][second]
        if known.node != self.n_evaluated:
            self._tally(counter, 2)
            known.gain = gain_of(&self.scorer.criteria, &self.scorer.tally, 2, self.scorer.criteria.min_cases)
            known.node = self.n_evaluated
        return known.gain

    cdef void _tally(self, int counter, int arity) noexcept nogil:
        """Tally the discrete attribute whose counters start at `counter`."""
        cdef const Criteria* criteria = &self.scorer.criteria
        cdef Tally* tally = &self.scorer.tally
        cdef const int32_t* counts
        cdef int at, label, value, zeros
        memset(row_of(criteria, tally, 1), 0, sizeof(float) * arity * criteria.n_classes)
        memset(tally.totals + 1, 0, sizeof(float) * arity)
        tally.base = self.node.discrete_base
        for at in range(self.node.n_present):
            label = self.node.present[at]
            counts = self.cells.counts + label * self.cells.table.n_counters + counter
            zeros = <int> self.node.class_weights[label]
            for value in range(1, arity):
                row_of(criteria, tally, value + 1)[label] = counts[value - 1]
                tally.totals[value + 1] += counts[value - 1]
                zeros -= counts[value - 1]
            row_of(criteria, tally, 1)[label] = zeros
            tally.totals[1] += zeros

    cdef int _evaluate_numbers(self, Live live, int n_cells, Split* split) except -1 nogil:
        cdef SortedColumn column = self.node.column
        cdef int label, zero_at = 0, n_classes = self.sample.n_classes, n_zeros = self.node.count - n_cells
        if n_cells <= column.start:
            return 0  # One side of any cut has no zeros, and so too few cases.
        cdef const CellList* cells = self.cells.sorted_cells(live.position, n_cells)
        column.values, column.tags = self.cells.values + cells.offset, self.cells.tags + cells.offset
        column.count, column.estimates = cells.length, self.estimates
        self.node.prepare_estimates()
        self.scorer.trace.note_work(n_cells)
        while zero_at < column.count and (column.values[zero_at] < 0 or not n_zeros):
            zero_at += 1
        if n_zeros:
            column.zero_at, column.n_more_zeros, column.more_zeros = zero_at, n_zeros - 1, self.zeros
            column.start, column.end = entry_at(&column, column.start), entry_at(&column, column.end)
        if zero_at:
            memset(self.counts, 0, n_classes * sizeof(int))
            self.node.estimate_each(column.tags, min(zero_at, column.end), self.counts, self.estimates)
        if zero_at < column.end:
            for label in range(n_classes):
                self.zeros[label] = self.counts[label] = (
                    <int> self.node.class_weights[label]
                    - self.cells.counts[label * self.cells.table.n_counters + live.counter]
                )
            self.zeros[0] -= 1  # The entry for the zeros counts as one case of class 0.
            count_classes(self.scorer.criteria.vectors, column.tags, zero_at, column.mask, self.counts)
            self.estimates[zero_at] = self.node.estimate_for(self.counts)
            self.node.estimate_each(
                column.tags + zero_at + 1, column.end - zero_at - 1, self.counts, self.estimates + zero_at + 1
            )
        self.scorer.tally.base = self.node.cut_base
        return choose_cut(self.scorer, &column, &self.node.bound, self.counts, split)


cdef inline void evaluate_flag(SparseEvaluator self, Live live, int n_cells, Split* split) noexcept nogil:
    """A flag has one test. This is the arithmetic of `gain_of` and `split_info_of`, without a tally."""
    cdef const double* tabled = self.scorer.criteria.tabled
    cdef const int32_t* counts = self.cells.counts + live.counter
    cdef int at, label, count, n_zeros = self.node.count - n_cells
    cdef bint is_cut = live.kind == CONTINUOUS_FLAG
    cdef float gain, terms, remaining, zero_terms = 0, other_terms = 0
    if n_zeros < self.scorer.criteria.min_cases:
        return
    if is_cut and not self.node.column.start < n_zeros <= self.node.column.end:
        return
    if self.scorer.criteria.credal:
        gain = self._credal_gain(live.counter)
    else:
        for at in range(self.node.n_present):
            label = self.node.present[at]
            count = counts[label * self.cells.table.n_counters]
            zero_terms = <float> (zero_terms + tabled[<int> self.node.class_weights[label] - count])
            other_terms = <float> (other_terms + tabled[count])
        self.scorer.tally.base = self.node.cut_base if is_cut else self.node.discrete_base
        remaining = <float> (tabled[n_zeros] - zero_terms) + <float> (tabled[n_cells] - other_terms)
        gain = plain_gain(&self.scorer.tally, remaining)
    if is_cut:
        # The only candidate costs nothing.
        if not gain > gain_to_beat(&self.scorer.criteria):
            return
        split.below = 0
        split.above = value_of(self.cells.table.ranks[self.sample.attributes[live.position]][0])
        split.largest = split.above
    terms = <float> (<float> tabled[n_zeros] + tabled[n_cells])
    split.split_info = <float> (tabled[self.node.count] - terms) / self.scorer.tally.cases
    split.gain, split.n_branches = gain, 2


cdef inline int entry_at(const SortedColumn* column, int place) noexcept nogil:
    """The entry that holds the case at this place among all the node's cases in order."""
    return place if place <= column.zero_at else max(column.zero_at, place - column.n_more_zeros)
