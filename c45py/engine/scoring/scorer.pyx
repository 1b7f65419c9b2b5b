"""One thread's tally, and the evaluation of a discrete attribute with a branch for each value."""

from c45py.engine.scoring.gain cimport NONE, gain_of, is_sensible, n_lg_n, split_info_of, row_of
from c45py.engine.support.trace cimport Event


cdef class Scorer:
    cdef void allocate(self, Tally* tally) except *:
        cdef size_t rows = self.most_outcomes + 1
        tally.cells = <float*> self.arena.take_zeroed(rows * self.criteria.n_classes, sizeof(float))
        tally.totals = <float*> self.arena.take_zeroed(rows, sizeof(float))
        tally.parent = <double*> self.arena.take(self.criteria.n_classes, sizeof(double))

    cdef int show_table(self, int attribute, int outcomes, bint by_name) except -1 nogil:
        cdef int row, label
        if self.trace.level < 3:
            return 0
        self.trace.tell(Event.TABLE_HEAD)
        for row in range(outcomes + 1):
            self.trace.tell(Event.NAMED_ROW if by_name else Event.NUMBERED_ROW, attribute, row)
            for label in range(self.criteria.n_classes):
                self.trace.add(row_of(&self.criteria, &self.tally, row)[label])
        return 0

    cdef int explain_table(self, int outcomes, float minimum, bint is_final=False) except -1 nogil:
        """Say how rows 1 to `outcomes` of the table just shown were scored."""
        if self.trace.level < 3 or not self.trace.annotating:
            return 0
        self.trace.tell(Event.TABLE_SCORED, is_final, outcomes)
        self.trace.add(self.tally.base)
        self.trace.add(self.tally.known)
        self.trace.add(self.tally.cases)
        self.trace.add(1.0 - self.tally.unknown_share)
        self.trace.add(minimum)
        self.trace.add(is_sensible(&self.tally, outcomes, minimum))
        return 0

    cdef void describe_discrete(self, int arity, float weight) noexcept nogil:
        """Complete a tally whose cells, totals and `cases` are set. `weight` is `cases`, summed afresh."""
        cdef Tally* tally = &self.tally
        cdef double terms = 0
        cdef float count
        cdef int row, label
        tally.unknown_share = tally.totals[0] / weight
        tally.known = tally.cases - tally.totals[0]
        for label in range(self.criteria.n_classes):
            count = 0
            for row in range(1, arity + 1):
                count += row_of(&self.criteria, tally, row)[label]
            terms += n_lg_n(&self.criteria, count)
        tally.base = <float> ((n_lg_n(&self.criteria, tally.known) - terms) / tally.known)

    cdef int evaluate_discrete(self, int attribute, int arity, Split* split) except -1 nogil:
        split.gain = NONE
        if self.tally.cases <= self.tally.totals[0]:
            return self.trace.tell(Event.NO_KNOWN_VALUES, attribute) if self.trace.level >= 2 else 0
        split.gain = gain_of(&self.criteria, &self.tally, arity, self.criteria.min_cases)
        if split.gain == NONE and self.trace.level < 2:
            return 0
        split.split_info = split_info_of(&self.criteria, &self.tally, arity)
        split.n_branches = arity
        if self.trace.level >= 2:
            self.trace.tell(Event.ATTRIBUTE, attribute)
            self.show_table(attribute, arity, True)
            self.explain_table(arity, self.criteria.min_cases)
            self.trace.tell(Event.DISCRETE_SCORE)
            self.trace.add(split.split_info)
            self.trace.add(split.gain)
        return 0
