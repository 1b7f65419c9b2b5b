"""Evaluates a node of a sparse table from its non-zero cells. A column's zeros are the node's other cases.

It leaves out the attributes that cannot give a test, so it serves no trace above level 1.
"""

from libc.string cimport memset

from c45py.engine.scoring.cuts cimport SortedColumn, choose_cut, gain_to_beat
from c45py.engine.scoring.gain cimport NONE, Criteria, Tally, gain_of, plain_gain, row_of
from c45py.engine.support.kernels cimport count_classes
from c45py.engine.sparse.node_cells cimport CellList
from c45py.engine.sample cimport Sample
from c45py.engine.sparse.table cimport CONTINUOUS_FLAG, MANY_NUMBERS, MANY_VALUES
from c45py.engine.support.trace cimport Trace
from c45py.engine.unweighted.cases cimport CaseLists


cdef class SparseEvaluator(Evaluator):
    def __cinit__(self, Sample sample, _options, _tuning, Trace trace, CaseLists lists not None):
        if trace.level >= 2:
            raise ValueError("a trace of each attribute needs a dense table")
        self.node = NodeSummary(sample, self.scorer, None)
        self.cells = NodeCells(lists, self.node)
        self.estimates = <int32_t*> self.arena.take(sample.n_cases, sizeof(int32_t))
        self.zeros = <int*> self.arena.take(sample.n_classes, sizeof(int))

    cdef int evaluate(self, int start, int end, float cases, const float* class_weights) except -1 nogil:
        self.node.describe(end - start, class_weights)
        self.scorer.trace.note_work(self.cells.move_to(start, end))
        self.scorer.trace.note_work(<double> self.cells.n_live * self.node.n_present)
        self.scorer.tally.known = self.scorer.tally.cases = cases
        self.n_evaluated += 1
        # This loop is most of the work, so what it reads is held in locals. A node has at least two classes.
        cdef const int32_t* firsts = self.cells.counts + self.node.present[0] * self.cells.table.n_counters
        cdef const int32_t* seconds = self.cells.counts + self.node.present[1] * self.cells.table.n_counters
        cdef bint more_classes = self.node.n_present > 2
        cdef int at, first, second, n_cells, node = self.n_evaluated, few = 0 if more_classes else FEW_CASES
        cdef int min_cases = <int> self.scorer.criteria.min_cases, too_few = self.node.column.start
        cdef Live* lives = self.cells.live
        cdef Live* live = lives
        cdef Split* split = self.splits
        cdef FlagScore unshared = FlagScore(NONE, 0, 0)
        cdef FlagScore* score
        for at in range(self.cells.n_live):
            live[0] = lives[at]
            first, second = firsts[live.counter], seconds[live.counter]
            n_cells = self._cells_of(live) if more_classes or live.kind == MANY_VALUES else first + second
            if live.kind <= CONTINUOUS_FLAG:
                score = &unshared
                if (first | second) < few:
                    score = &self.scores[live.kind == CONTINUOUS_FLAG][first][second]
                if score.node != node:
                    score_flag(self, live, n_cells, score)
                    score.node, unshared.node = node, 0
                split[0] = Split(
                    score.gain, score.split_info, 0, live.highest, live.highest, 2, live.position
                )
                split += score.gain != NONE
            # One side of any cut has none of the zeros, so it needs enough of the other cases.
            elif n_cells > (too_few if live.kind == MANY_NUMBERS else min_cases - 1):
                split.position = live.position
                if live.kind == MANY_NUMBERS:
                    self._evaluate_numbers(live, n_cells, split)
                else:
                    self._tally(live.counter, self.sample.table.arity[self.sample.attributes[live.position]])
                    self.evaluate_tally(self, split)
                split += split.gain != NONE
            # With fewer, only the branch of 0 could have enough cases, here and in every node below.
            live += n_cells >= min_cases
        self.cells.n_live, self.n_splits = live - lives, split - self.splits
        return 0

    cdef int _cells_of(self, const Live* live) noexcept nogil:
        cdef int counter, n_cells = self.cells.count_of(live.counter)
        if live.kind == MANY_VALUES:
            for counter in range(1, self.cells.table.counters_of(self.sample.attributes[live.position])):
                n_cells += self.cells.count_of(live.counter + counter)
        return n_cells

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

    cdef int _evaluate_numbers(self, const Live* live, int n_cells, Split* split) except -1 nogil:
        cdef SortedColumn column = self.node.column
        cdef int label, zero_at = 0, n_classes = self.sample.n_classes, n_zeros = self.node.count - n_cells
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


cdef inline void score_flag(
    SparseEvaluator self, const Live* live, int n_cells, FlagScore* score
) noexcept nogil:
    """A flag has one test. This is the arithmetic of `gain_of` and `split_info_of`, without a tally."""
    cdef const Criteria* criteria = &self.scorer.criteria
    cdef const double* tabled = criteria.tabled
    cdef const int32_t* counts = self.cells.counts + live.counter
    cdef int at, label, count, n_zeros = self.node.count - n_cells
    cdef bint is_cut = live.kind == CONTINUOUS_FLAG
    cdef float gain, terms, remaining, zero_terms = 0, other_terms = 0
    score.gain = NONE
    if min(n_zeros, n_cells) < criteria.min_cases:
        return
    if is_cut and not self.node.column.start < n_zeros <= self.node.column.end:
        return
    if criteria.credal:
        self._tally(live.counter, 2)
        gain = gain_of(criteria, &self.scorer.tally, 2, criteria.min_cases)
    else:
        for at in range(self.node.n_present):
            label = self.node.present[at]
            count = counts[label * self.cells.table.n_counters]
            zero_terms = <float> (zero_terms + tabled[<int> self.node.class_weights[label] - count])
            other_terms = <float> (other_terms + tabled[count])
        remaining = <float> (tabled[n_zeros] - zero_terms) + <float> (tabled[n_cells] - other_terms)
        self.scorer.tally.base = self.node.cut_base if is_cut else self.node.discrete_base
        gain = plain_gain(&self.scorer.tally, remaining)
    # A lone cut has no threshold cost.
    score.gain = NONE if is_cut and not gain > gain_to_beat(criteria) else gain
    terms = <float> (<float> tabled[n_zeros] + tabled[n_cells])
    score.split_info = <float> (tabled[self.node.count] - terms) / self.scorer.tally.cases


cdef inline int entry_at(const SortedColumn* column, int place) noexcept nogil:
    """The entry that holds the case at this place among all the node's cases in order."""
    return place if place <= column.zero_at else max(column.zero_at, place - column.n_more_zeros)
