"""Evaluates a discrete attribute by merging its values into groups (``-s``)."""

from libc.string cimport memmove

from c45py.engine.scoring.gain cimport EPSILON, NONE, Criteria, Tally, gain_of, is_sensible, own_worth, row_of
from c45py.engine.nodes cimport heaviest
from c45py.engine.scoring.pairs cimport merge_rows, score_rows
from c45py.engine.support.trace cimport Event, Trace


cdef class SubsetSearch:
    def __cinit__(self, Scorer scorer):
        self.scorer = scorer
        self.pairs = PairSearch(scorer)
        self.member = <int*> scorer.arena.take(scorer.most_outcomes + 1, sizeof(int))
        self.next_member = <int*> scorer.arena.take(scorer.most_outcomes, sizeof(int))

    cdef int evaluate(self, int attribute, int arity, Split* split, int16_t* branches) except -1 nogil:
        """Evaluate the scorer's tally. `branches` gets each value's branch."""
        cdef Criteria* criteria = &self.scorer.criteria
        cdef bint stale, verbose = self.scorer.trace.level >= 2
        split.gain = NONE
        if self.scorer.tally.known < EPSILON:
            if not criteria.keep_min_cases:
                criteria.min_cases = 1  # Release 8 lowers it here, and forgets to restore it.
            return self.scorer.trace.tell(Event.NO_KNOWN_VALUES, attribute) if verbose else 0
        self.attribute, self.arity = attribute, arity
        # Release 8 first scores the values, empty ones included; `stale` says that `current` is that score.
        # Empty rows add nothing to a plain gain of whole counts, so then we score only the merged blocks.
        stale = verbose or criteria.credal or not criteria.whole_counts
        if stale:
            self.current = score_rows(self.scorer, &self.scorer.tally, arity)
        if verbose:
            self.scorer.trace.tell(Event.ATTRIBUTE, attribute)
            self.scorer.show_table(attribute, arity, True)
            self.scorer.explain_table(arity, 1)
            show_score(self.scorer.trace, Event.SUBSET_SCORE, self.current)
        self._form_blocks()
        if self._merge_pure_blocks() or not stale:
            self.current, stale = score_rows(self.scorer, &self.scorer.tally, self.blocks), False
            if verbose:
                self.scorer.trace.tell(Event.PURE_MERGED)
                self.scorer.show_table(0, self.blocks, False)
                self.scorer.explain_table(self.blocks, 1)
                show_score(self.scorer.trace, Event.SUBSET_SCORE, self.current)
        if self.blocks > 2:
            self._merge_best_pairs(branches)
        if self.current.worth <= (NONE if criteria.textbook else 0):
            return 0
        split.split_info = self.current.split_info
        if stale:
            split.gain = gain_of(criteria, &self.scorer.tally, self.blocks, criteria.min_cases)
        elif is_sensible(&self.scorer.tally, self.blocks, criteria.min_cases):
            split.gain = self.current.gain
        split.n_branches = self.blocks + self._assign(branches)
        if verbose:
            self.scorer.trace.tell(Event.FINAL_SUBSETS)
            self.scorer.show_table(0, split.n_branches, False)
            self.scorer.explain_table(self.blocks, criteria.min_cases, True)
            self.current = MergeScore(
                split.gain, split.split_info, own_worth(criteria, split.split_info, split.gain)
            )
            show_score(self.scorer.trace, Event.FINAL_SCORE, self.current)
        return 0

    cdef void _form_blocks(self) noexcept nogil:
        cdef Criteria* criteria = &self.scorer.criteria
        cdef Tally* tally = &self.scorer.tally
        cdef int value
        self.blocks = 0
        for value in range(self.arity):
            if tally.totals[value + 1] > 0.5:
                self.blocks += 1
                tally.totals[self.blocks] = tally.totals[value + 1]
                memmove(
                    row_of(criteria, tally, self.blocks),
                    row_of(criteria, tally, value + 1),
                    criteria.n_classes * sizeof(float),
                )
                self.member[self.blocks] = self.next_member[value] = value

    cdef bint _merge_pure_blocks(self) noexcept nogil:
        cdef Criteria* criteria = &self.scorer.criteria
        cdef Tally* tally = &self.scorer.tally
        cdef int label, y, x = 1, before = self.blocks
        while x < self.blocks:
            label = 0
            while label < criteria.n_classes and not row_of(criteria, tally, x)[label] >= 0.1:
                label += 1
            if label < criteria.n_classes and is_pure(criteria, tally, x, label):
                y = x + 1
                while y <= self.blocks:
                    if is_pure(criteria, tally, y, label):
                        self._merge(x, y)
                    else:
                        y += 1
            x += 1
        return self.blocks < before

    cdef int _merge_best_pairs(self, int16_t* branches) except -1 nogil:
        cdef Criteria* criteria = &self.scorer.criteria
        cdef const float* totals = self.scorer.tally.totals
        cdef float half = self.current.gain / 2
        cdef int row, big, left_out
        cdef bint must_merge
        cdef Pair best, last
        last.is_exact, last.score = True, self.current
        last.least_worth = last.most_worth = self.current.worth
        self.pairs.begin(self.blocks)
        while self.blocks > 2:
            big = 0
            for row in range(1, self.blocks + 1):
                big += totals[row] >= criteria.min_cases
            left_out = 1 + heaviest(totals + 1, self.blocks, 0) if big < 3 else 0
            must_merge = criteria.by_gain or big < 2
            self.pairs.find(self.blocks, left_out, half, must_merge, &best)
            if not must_merge and not self._improves(&best, &last):
                break
            self._merge(best.x, best.y)
            self.pairs.note_merge(best.x, best.y, self.blocks)
            last = best
            if self.scorer.trace.level >= 2:
                self._settle_current(&last)
                self._show_merge(best.x, best.y, branches)
        self._settle_current(&last)
        return 0

    cdef bint _improves(self, Pair* best, Pair* last) noexcept nogil:
        """Whether the best pair is worth more than the last merge left."""
        if best.x == 0 or best.most_worth < last.least_worth + 1e-5:
            return False
        if best.least_worth >= last.most_worth + 1e-5:
            return True
        self.pairs.settle(best, self.blocks)
        self._settle_current(last)
        return not best.score.worth < self.current.worth + 1e-5

    cdef void _settle_current(self, const Pair* last) noexcept nogil:
        if last.is_exact:
            self.current = last.score
        else:
            self.current = score_rows(self.scorer, &self.scorer.tally, self.blocks)

    cdef void _merge(self, int x, int y) noexcept nogil:
        cdef int* first = self.next_member + self.member[x]
        cdef int* second = self.next_member + self.member[y]
        first[0], second[0] = second[0], first[0]  # Swapping two links joins two rings.
        self.member[y] = self.member[self.blocks]
        merge_rows(&self.scorer.tally, self.scorer.criteria.n_classes, x, y, self.blocks)
        self.blocks -= 1

    cdef bint _assign(self, int16_t* branches) noexcept nogil:
        """Give each value its branch. Returns whether values in no block need one more."""
        cdef int row, value, assigned = 0
        for value in range(self.arity):
            branches[value] = self.blocks
        for row in range(1, self.blocks + 1):
            value = self.member[row]
            while branches[value] != row - 1:
                branches[value] = row - 1
                assigned += 1
                value = self.next_member[value]
        return assigned < self.arity

    cdef int _show_merge(self, int x, int y, int16_t* branches) except -1 nogil:
        cdef Event event = Event.FIRST_MEMBER
        cdef int value
        self._assign(branches)
        for value in range(self.arity):
            if branches[value] == x - 1:
                self.scorer.trace.tell(event, self.attribute, value)
                event = Event.NEXT_MEMBER
        show_score(self.scorer.trace, Event.SUBSET_FORMED, self.current, self.blocks)
        if self.scorer.trace.level >= 3:
            self.scorer.trace.tell(Event.COMBINED, x, y)
            self.scorer.show_table(0, self.blocks, False)
            self.scorer.explain_table(self.blocks, 1)
        return 0


cdef inline bint is_pure(const Criteria* criteria, const Tally* tally, int row, int label) noexcept nogil:
    return row_of(criteria, tally, row)[label] >= tally.totals[row] - 0.1


cdef int show_score(Trace trace, Event event, MergeScore score, int subject=0) except -1 nogil:
    trace.tell(event, subject)
    trace.add(score.split_info)
    trace.add(score.gain)
    trace.add(score.worth)
    return 0
