"""Evaluates a node of ordered cases. Each continuous attribute sorts them, as in Release 8."""

from libc.math cimport fabs
from libc.string cimport memcpy, memset

from c45py.engine.scoring.cuts cimport bound_for, choose_cut, least_side, poured_class
from c45py.engine.scoring.gain cimport NONE, Criteria, Tally, highest_entropy, info, lg, row_of, total
from c45py.engine.support.kernels cimport rough_terms, rough_x_lg_x
from c45py.engine.sample cimport Sample
from c45py.engine.support.sorting cimport classic_sort, record_of, value_of
from c45py.engine.support.trace cimport Event

# After each case of the walk: its class's weight on either side, and all the weight on either side.
cdef enum:
    LEFT_CLASS, RIGHT_CLASS, LEFT_ALL, RIGHT_ALL


cdef class SortingEvaluator(Evaluator):
    def __cinit__(self, Sample sample, _options, _tuning, _trace, OrderedCases cases not None):
        cdef int side
        self.cases = cases
        self.records = <uint64_t*> self.arena.take(2 * cases.count, sizeof(uint64_t))
        self.unsorted = <Case*> self.arena.take(cases.count, sizeof(Case))
        self.values = <float*> self.arena.take(cases.count, sizeof(float))
        self.weights = <float*> self.arena.take(cases.count, sizeof(float))
        self.labels = <uint32_t*> self.arena.take(cases.count, sizeof(uint32_t))
        self.sorted_labels = <uint32_t*> self.arena.take(cases.count, sizeof(uint32_t))
        self.estimates = <int32_t*> self.arena.take(cases.count, sizeof(int32_t))
        for side in range(4):
            self.sides[side] = <float*> self.arena.take_zeroed(cases.count, sizeof(float))
        self.class_weights = <float*> self.arena.take(sample.n_classes, sizeof(float))
        self.poured = <float*> self.arena.take_zeroed(sample.n_classes, sizeof(float))
        self.drift = <float*> self.arena.take_zeroed(sample.n_classes, sizeof(float))
        self.terms = <float*> self.arena.take(sample.n_classes, sizeof(float))

    cdef int evaluate(self, int start, int end, float cases, const float* class_weights) except -1 nogil:
        cdef int position
        for position in range(self.sample.n_attributes):
            self.splits[position].gain = NONE
            if self.sample.table.arity[self.sample.attributes[position]] == 0:
                self._evaluate_continuous(position, start, end)
            elif not self.spent[position]:
                self._evaluate_discrete(position, start, end, cases)
            self.scorer.trace.note_work(8.0 * (end - start))
        return 0

    cdef float _fetch(self, int attribute, int start, int end) noexcept nogil:
        """Copy a stretch's values and classes, and weigh it afresh.

        Copying them first is faster: these scattered reads overlap only in a loop that does nothing else.
        """
        cdef const float* column = self.sample.table.values + attribute
        cdef const Case* cases = self.cases.cases + start
        cdef const int32_t* classes = self.sample.classes
        cdef Py_ssize_t at, width = self.sample.table.width
        cdef float weight = 0
        for at in range(end - start):
            self.values[at], self.labels[at] = column[cases[at].row * width], classes[cases[at].row]
            weight += cases[at].weight
        return end - start if self.cases.whole else weight

    cdef int _evaluate_discrete(self, int position, int start, int end, float cases) except -1 nogil:
        cdef int attribute = self.sample.attributes[position]
        cdef const Case* listed = self.cases.cases + start
        cdef Tally* tally = &self.scorer.tally
        cdef uint32_t* places = self.labels
        cdef int at, row, n_classes = self.sample.n_classes, arity = self.sample.table.arity[attribute]
        cdef float weight = self._fetch(attribute, start, end)
        memset(tally.cells, 0, sizeof(float) * (arity + 1) * n_classes)
        for at in range(end - start):  # Unknown is row 0.
            places[at] += (<int> (self.values[at] if self.values[at] > -1 else <float> -1) + 1) * n_classes
        for at in range(end - start):
            tally.cells[places[at]] += listed[at].weight
        for row in range(arity + 1):
            tally.totals[row] = total(tally.cells + row * n_classes, n_classes)
        tally.cases = cases
        self.scorer.describe_discrete(arity, weight)
        self.scorer.trace.note_work(4.0 * arity * n_classes)
        return self.evaluate_tally(self, self.splits + position)

    cdef int _evaluate_continuous(self, int position, int start, int end) except -1 nogil:
        cdef int attribute = self.sample.attributes[position]
        cdef Criteria* criteria = &self.scorer.criteria
        cdef Tally* tally = &self.scorer.tally
        self.announce_continuous(attribute)
        tally.cases = self._fetch(attribute, start, end)
        cdef int unknown = self._gather_unknowns(start, end)
        tally.known = tally.cases - tally.totals[0]
        tally.unknown_share = <float> (1.0 - <float> (tally.known / tally.cases))
        if tally.known < <float> 2 * criteria.min_cases:
            return self.scorer.trace.tell(Event.TOO_FEW_KNOWN) if self.scorer.trace.level >= 2 else 0
        cdef SortedColumn column = self._sort(attribute, self.records + unknown, start + unknown, end)
        tally.base = info(criteria, self.class_weights, criteria.n_classes) / tally.known
        cdef Bound bound = self._bound()
        self._walk(&column)
        self._estimate(&column, &bound)
        return choose_cut(self.scorer, &column, &bound, self.counts, self.splits + position)

    cdef int _gather_unknowns(self, int start, int end) noexcept nogil:
        """Move the unknown cases to the front, and return their number.

        This also tallies them in row 0, and makes a sort record for each known case.
        """
        cdef Case* cases = self.cases.cases + start
        cdef uint64_t* records = self.records
        cdef Tally* tally = &self.scorer.tally
        cdef int at, mark = 0
        memcpy(self.unsorted, cases, (end - start) * sizeof(Case))
        memset(tally.cells, 0, self.sample.n_classes * sizeof(float))
        for at in range(end - start):
            records[at] = record_of(self.values[at], at)
        for at in range(end - start):
            if self.values[at] != self.values[at]:
                tally.cells[self.labels[at]] += self.unsorted[at].weight
                cases[at], cases[mark], records[at] = cases[mark], cases[at], records[mark]
                mark += 1
        tally.totals[0] = total(tally.cells, self.sample.n_classes)
        return mark

    cdef SortedColumn _sort(self, int attribute, uint64_t* records, int start, int end) noexcept nogil:
        cdef Case* cases = self.cases.cases + start
        cdef int at, count = end - start
        classic_sort(records, records + count, count, self.scorer.criteria.vectors)
        for at in range(count):
            cases[at], self.values[at] = self.unsorted[<uint32_t> records[at]], value_of(records[at])
            self.weights[at] = self.unsorted[<uint32_t> records[at]].weight
            self.sorted_labels[at] = self.labels[<uint32_t> records[at]]
        memset(self.class_weights, 0, self.sample.n_classes * sizeof(float))
        for at in range(count):
            self.class_weights[self.sorted_labels[at]] += self.weights[at]
        return SortedColumn(
            attribute, count, self.values, self.sorted_labels, 0xFFFF, self.weights, self.class_weights, 0, 0,
            self.estimates, 0, 0, NULL,
        )

    cdef Bound _bound(self) noexcept nogil:
        """What this attribute's estimates will mean. For Credal gain, this also fills `poured`."""
        cdef Criteria* criteria = &self.scorer.criteria
        cdef double weight = self.scorer.tally.known, base = self.scorer.tally.base
        cdef int label, smallest, empty
        if criteria.credal:
            base = highest_entropy(criteria, self.class_weights, &weight)
            smallest = poured_class(self.class_weights, criteria.n_classes, &empty)
            for label in range(criteria.n_classes):
                self.poured[label] = criteria.credal_s / empty if self.class_weights[label] == 0 else 0
            if empty == 0:
                self.poured[smallest] = criteria.credal_s
        # Each class rounds the exact score and the estimate a few times, by a share of the largest term.
        return bound_for(criteria, weight, base, 2 * criteria.n_classes + 40)

    cdef void _walk(self, SortedColumn* column) noexcept nogil:
        """Move the cases one by one from the right side to the left, rounding as Release 8 does.

        This fills `sides`, and sets the column's range of places that may be cut.
        """
        cdef Criteria* criteria = &self.scorer.criteria
        cdef float* left = row_of(criteria, &self.scorer.tally, 1)
        cdef float* right = row_of(criteria, &self.scorer.tally, 2)
        cdef float least = least_side(criteria, self.scorer.tally.known)
        cdef float most = self.scorer.tally.known - least, low = 0, before, after, weight
        # A row's information uses the sum of its cells, which drifts away from `low`.
        cdef double left_sum = 0, right_sum = 0
        cdef int at = 0, label
        for label in range(criteria.n_classes):
            left[label], right[label], self.drift[label] = 0, self.class_weights[label], 0
            left_sum += self.poured[label]
            right_sum += <double> self.poured[label] + right[label]
        while at < column.count - 1:
            weight, label = self.weights[at], column.tags[at]
            low += weight
            if low >= least and low > most:
                break
            column.start += low < least
            before, after = left[label], left[label] + weight
            left[label], self.sides[LEFT_CLASS][at] = after, after + self.poured[label]
            left_sum += <double> after - before
            before, after = right[label], right[label] - weight
            right[label] = after
            if criteria.credal:
                before, after = max(before, <float> 0), max(after, <float> 0)
                self.drift[label] = max(
                    self.drift[label], <float> fabs(<double> left[label] + after - self.class_weights[label])
                )
            self.sides[RIGHT_CLASS][at] = after + self.poured[label]
            right_sum += <double> after - before
            self.sides[LEFT_ALL][at], self.sides[RIGHT_ALL][at] = left_sum, right_sum
            at += 1
        column.end = at

    cdef void _estimate(self, const SortedColumn* column, Bound* bound) noexcept nogil:
        cdef Criteria* criteria = &self.scorer.criteria
        cdef const float* class_terms = self.sides[LEFT_CLASS]
        cdef const float* size_terms = self.sides[LEFT_ALL]
        cdef double estimate, terms = 0, scale = bound.scale
        cdef int at, label
        rough_terms(criteria.vectors, self.sides[LEFT_CLASS], self.sides[RIGHT_CLASS], column.end)
        rough_terms(criteria.vectors, self.sides[LEFT_ALL], self.sides[RIGHT_ALL], column.end)
        for label in range(criteria.n_classes):
            self.terms[label] = rough_x_lg_x(self.class_weights[label] + self.poured[label])
            if self.poured[label]:
                self.terms[label] += rough_x_lg_x(self.poured[label])
            terms += self.terms[label]
            # Credal gain's parent is the sum of the two rows, so it moves with their drift.
            if self.drift[label]:
                bound.slack += self.drift[label] * (
                    lg(bound.weight / self.class_weights[label]) + 2 * criteria.lg_classes + 6
                )
        for at in range(column.end):
            label = column.tags[at]
            terms += <double> class_terms[at] - self.terms[label]
            self.terms[label] = class_terms[at]
            estimate = (size_terms[at] - terms) * scale
            self.estimates[at] = <int32_t> estimate if fabs(estimate) < 2e9 else -2000000000
