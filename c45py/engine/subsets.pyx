"""Evaluates a discrete attribute by merging its values into groups (``-s``)."""

from libc.string cimport memmove

from c45py.engine.gain cimport EPSILON, NONE, Rules, Tally, gain_of, is_sensible, own_worth, row_of
from c45py.engine.nodes cimport heaviest
from c45py.engine.pairs cimport merge_rows, score_rows
from c45py.engine.trace cimport Event, Trace


cdef class SubsetSearch:
    def __cinit__(self, Judge judge):
        self.judge = judge
        self.pairs = PairSearch(judge)
        self.member = <int*> judge.arena.take(judge.most_outcomes + 1, sizeof(int))
        self.next_member = <int*> judge.arena.take(judge.most_outcomes, sizeof(int))

    cdef int evaluate(self, int attribute, int arity, Split* split, int16_t* branches) except -1 nogil:
        """Evaluate the judge's tally. `branches` gets each value's branch."""
        cdef Rules* rules = &self.judge.rules
        cdef bint stale, verbose = self.judge.trace.level >= 2
        split.gain = NONE
        if self.judge.tally.known < EPSILON:
            if not rules.keep_min_cases:
                rules.min_cases = 1  # Release 8 leaves here without restoring it: the slip.
            return self.judge.trace.tell(Event.NO_KNOWN_VALUES, attribute) if verbose else 0
        self.attribute, self.arity = attribute, arity
        # Rows without cases add nothing to a plain gain, so its first score can wait for the pure merges.
        # A stale score may be that of the values, not of the blocks.
        stale = verbose or rules.credal or not rules.counted
        if stale:
            self.current = score_rows(self.judge, &self.judge.tally, arity)
        if verbose:
            self.judge.trace.tell(Event.ATTRIBUTE, attribute)
            self.judge.show_table(attribute, arity, True)
            show_score(self.judge.trace, Event.SUBSET_SCORE, self.current)
        self._form_blocks()
        if self._merge_pure_blocks() or not stale:
            self.current, stale = score_rows(self.judge, &self.judge.tally, self.blocks), False
            if verbose:
                self.judge.trace.tell(Event.PURE_MERGED)
                self.judge.show_table(0, self.blocks, False)
                show_score(self.judge.trace, Event.SUBSET_SCORE, self.current)
        if self.blocks > 2:
            self._merge_best_pairs(branches)
        if self.current.worth <= (NONE if rules.textbook else 0):
            return 0
        split.inf = self.current.inf
        if stale:
            split.gain = gain_of(rules, &self.judge.tally, self.blocks, rules.min_cases)
        elif is_sensible(&self.judge.tally, self.blocks, rules.min_cases):
            split.gain = self.current.gain
        split.n_branches = self.blocks + self._assign(branches)
        if verbose:
            self.judge.trace.tell(Event.FINAL_SUBSETS)
            self.judge.show_table(0, split.n_branches, False)
            self.current = Score(split.gain, split.inf, own_worth(rules, split.inf, split.gain))
            show_score(self.judge.trace, Event.FINAL_SCORE, self.current)
        return 0

    cdef void _form_blocks(self) noexcept nogil:
        cdef Rules* rules = &self.judge.rules
        cdef Tally* tally = &self.judge.tally
        cdef int value
        self.blocks = 0
        for value in range(self.arity):
            if tally.totals[value + 1] > 0.5:
                self.blocks += 1
                tally.totals[self.blocks] = tally.totals[value + 1]
                memmove(
                    row_of(rules, tally, self.blocks),
                    row_of(rules, tally, value + 1),
                    rules.n_classes * sizeof(float),
                )
                self.member[self.blocks] = self.next_member[value] = value

    cdef bint _merge_pure_blocks(self) noexcept nogil:
        cdef Rules* rules = &self.judge.rules
        cdef Tally* tally = &self.judge.tally
        cdef int label, y, x = 1, before = self.blocks
        while x < self.blocks:
            label = 0
            while label < rules.n_classes and not row_of(rules, tally, x)[label] >= 0.1:
                label += 1
            if label < rules.n_classes and is_pure(rules, tally, x, label):
                y = x + 1
                while y <= self.blocks:
                    if is_pure(rules, tally, y, label):
                        self._merge(x, y)
                    else:
                        y += 1
            x += 1
        return self.blocks < before

    cdef int _merge_best_pairs(self, int16_t* branches) except -1 nogil:
        cdef Rules* rules = &self.judge.rules
        cdef const float* totals = self.judge.tally.totals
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
                big += totals[row] >= rules.min_cases
            left_out = 1 + heaviest(totals + 1, self.blocks, 0) if big < 3 else 0
            must_merge = rules.by_gain or big < 2
            self.pairs.find(self.blocks, left_out, half, must_merge, &best)
            if not must_merge and not self._improves(&best, &last):
                break
            self._merge(best.x, best.y)
            self.pairs.note_merge(best.x, best.y, self.blocks)
            last = best
            if self.judge.trace.level >= 2:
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
        self.current = last.score if last.is_exact else score_rows(self.judge, &self.judge.tally, self.blocks)

    cdef void _merge(self, int x, int y) noexcept nogil:
        cdef int* first = self.next_member + self.member[x]
        cdef int* second = self.next_member + self.member[y]
        first[0], second[0] = second[0], first[0]  # Swapping two links joins two rings.
        self.member[y] = self.member[self.blocks]
        merge_rows(&self.judge.tally, self.judge.rules.n_classes, x, y, self.blocks)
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
                self.judge.trace.tell(event, self.attribute, value)
                event = Event.NEXT_MEMBER
        show_score(self.judge.trace, Event.SUBSET_FORMED, self.current, self.blocks)
        if self.judge.trace.level >= 3:
            self.judge.trace.tell(Event.COMBINED, x, y)
            self.judge.show_table(0, self.blocks, False)
        return 0


cdef inline bint is_pure(const Rules* rules, const Tally* tally, int row, int label) noexcept nogil:
    return row_of(rules, tally, row)[label] >= tally.totals[row] - 0.1


cdef int show_score(Trace trace, Event event, Score score, int subject=0) except -1 nogil:
    trace.tell(event, subject)
    trace.add(score.inf)
    trace.add(score.gain)
    trace.add(score.worth)
    return 0
