"""Chooses which two groups of values to merge next.

Scoring a pair takes a pass over the whole tally, but a merge changes only two rows' terms. So each pair
gets a range, from cached terms, that is wider than every float32 rounding of its true score. Two pairs
are scored exactly only when their ranges leave a comparison open.
"""

from libc.stdlib cimport free
from libc.string cimport memcpy

from c45py.engine.gain cimport (
    EPSILON, NONE, ROUNDING, Rules, gain_of, highest_entropy, lg, n_lg_n, own_worth, parent_entropy,
    potential, row_of,
)
from c45py.engine.memory cimport resized

cdef enum Verdict:
    KEEP, REPLACE, OPEN

# The sums of the rows' terms, and the rows of highest entropy in order.
cdef struct Sums:
    double remaining, size
    int top[3]


cdef Score score_rows(Judge judge, const Tally* tally, int blocks) noexcept nogil:
    cdef Score score
    score.gain = gain_of(&judge.rules, tally, blocks, 1)
    score.inf = potential(&judge.rules, tally, blocks)
    score.worth = own_worth(&judge.rules, score.inf, score.gain)
    return score


cdef void merge_rows(Tally* tally, int n_classes, int x, int y, int blocks) noexcept nogil:
    """Add row y to row x, and move the last row to y."""
    cdef Py_ssize_t label, width = n_classes
    for label in range(width):
        tally.cells[x * width + label] += tally.cells[y * width + label]
        tally.cells[y * width + label] = tally.cells[blocks * width + label]
    tally.totals[x] += tally.totals[y]
    tally.totals[y] = tally.totals[blocks]


cdef class PairSearch:
    def __cinit__(self, Judge judge):
        self.judge = judge
        judge.allocate(&self.trial)

    def __dealloc__(self):
        free(self.terms)

    cdef int begin(self, int blocks) except -1 nogil:
        cdef Rules* rules = &self.judge.rules
        cdef Tally* tally = &self.judge.tally
        cdef double weight = 0, steps = 2 * ROUNDING * (rules.n_classes + blocks + 8)
        cdef int x, y
        self.side = blocks + 1
        if self.side * self.side > self.capacity:
            self.terms = <Terms*> resized(self.terms, self.side * self.side, sizeof(Terms))
            self.capacity = self.side * self.side
        for y in range(1, blocks + 1):
            weight += tally.totals[y]
            for x in range(y):
                self.terms[x * self.side + y] = self._terms(x, y)
        self.base = parent_entropy(rules, tally, blocks) if rules.credal else tally.base
        self.scale = 1 / (weight + rules.credal_s if rules.credal else tally.known)
        # Each rounding is of a sum below n (lg n + 2), or of one small term for each cell.
        self.inf_error = steps * (lg(tally.cases + rules.n_classes) + 4)
        self.gain_error = self.inf_error * max(1.0, (weight + rules.n_classes * blocks) / tally.known)
        return 0

    cdef Terms _terms(self, int x, int y) noexcept nogil:
        """For rows x and y as one, or row y alone if x is 0."""
        cdef Rules* rules = &self.judge.rules
        cdef Tally* tally = &self.judge.tally
        cdef float* row = row_of(rules, tally, y)
        cdef double weight = 0
        cdef Terms terms = Terms(0, 0, 0)
        cdef int label
        if x:
            for label in range(rules.n_classes):
                self.trial.cells[label] = row[label] + row_of(rules, tally, x)[label]
            row = self.trial.cells
        terms.size = n_lg_n(rules, tally.totals[y] + tally.totals[x] if x else tally.totals[y])
        if rules.credal:
            terms.entropy = highest_entropy(rules, row, &weight)
            terms.remaining = weight * terms.entropy
        else:
            for label in range(rules.n_classes):
                weight += row[label]
                terms.remaining -= n_lg_n(rules, row[label])
            terms.remaining += n_lg_n(rules, weight)
        return terms

    cdef void note_merge(self, int x, int y, int blocks) noexcept nogil:
        """Follow `merge_rows`, which left this many blocks."""
        cdef int other
        self.terms[x] = self.terms[x * self.side + y]
        for other in range(blocks + 1):
            if y <= blocks and other != y:
                self.terms[min(other, y) * self.side + max(other, y)] = (
                    self.terms[other * self.side + blocks + 1]
                )
            if other != x and other != 0:
                self.terms[min(other, x) * self.side + max(other, x)] = self._terms(other, x)

    cdef Pair best_pair(self, int blocks, int left_out, float half, bint must_merge) noexcept nogil:
        """The pair that is left standing when each in turn challenges the best so far."""
        cdef Rules* rules = &self.judge.rules
        cdef Tally* tally = &self.judge.tally
        cdef Pair pair, best = Pair(0, 0, True, NONE, NONE, 0, 0, Score(NONE, 0, 0))
        cdef Sums sums = sum_terms(self.terms, blocks)
        cdef double remaining, gain, inf, weight = 0, share = 1.0 - tally.unknown_share
        cdef double per_case = 1.0 / tally.cases, spread
        cdef const Terms* merged
        cdef int x, y, sturdy = 0
        cdef Verdict verdict
        for x in range(blocks + 1):
            weight += tally.totals[x]
            sturdy += x > 0 and tally.totals[x] >= 1
        spread = n_lg_n(rules, weight) - n_lg_n(rules, tally.totals[0]) - sums.size
        # With three such rows, two are left after any merge, so no gain is NONE for want of them.
        self.estimating = rules.estimates and sturdy >= 3
        for x in range(1, blocks):
            for y in range(x + 1, blocks + 1):
                if x == left_out or y == left_out:
                    continue
                merged = self.terms + x * self.side + y
                remaining = sums.remaining - self.terms[x].remaining - self.terms[y].remaining
                if rules.credal:
                    remaining += rules.credal_s * max(merged.entropy, top_entropy(self.terms, &sums, x, y))
                gain = share * (self.base - (remaining + merged.remaining) * self.scale)
                inf = (spread + self.terms[x].size + self.terms[y].size - merged.size) * per_case
                if self.estimating and is_hopeless(
                    &best, gain + self.gain_error, 1.0 if rules.by_gain else inf - self.inf_error, half
                ):
                    continue
                pair.x, pair.y = x, y
                self._bracket(&pair, gain, inf)
                verdict = REPLACE if must_merge and best.x == 0 else compare(&pair, &best, half)
                if verdict == OPEN:
                    self._settle(&pair, blocks)
                    self._settle(&best, blocks)
                    verdict = compare(&pair, &best, half)
                if verdict == REPLACE:
                    best = pair
        self._settle(&best, blocks)
        return best

    cdef void _bracket(self, Pair* pair, double gain, double inf) noexcept nogil:
        cdef bint by_gain = self.judge.rules.by_gain
        cdef double usable_from = -EPSILON if by_gain else 0
        pair.is_exact = False
        pair.least_gain, pair.most_gain = gain - self.gain_error, gain + self.gain_error
        pair.least_worth, pair.most_worth = NONE, 1e30
        if not self.estimating:
            pair.least_gain, pair.most_gain = -1e30, 1e30
        elif pair.most_gain < usable_from:
            pair.most_worth = NONE
        elif pair.least_gain > usable_from + 1e-9 and inf - self.inf_error > EPSILON:
            pair.least_worth = pair.least_gain / (1.0 if by_gain else inf + self.inf_error)
            pair.most_worth = pair.most_gain / (1.0 if by_gain else inf - self.inf_error)

    cdef void _settle(self, Pair* pair, int blocks) noexcept nogil:
        """Narrow a pair's ranges to its exact score."""
        cdef Tally trial = self.judge.tally
        cdef int n_classes = self.judge.rules.n_classes
        if pair.is_exact:
            return
        trial.cells = <float*> memcpy(self.trial.cells, trial.cells, sizeof(float) * (blocks + 1) * n_classes)
        trial.totals = <float*> memcpy(self.trial.totals, trial.totals, sizeof(float) * (blocks + 1))
        merge_rows(&trial, n_classes, pair.x, pair.y, blocks)
        pair.score = score_rows(self.judge, &trial, blocks - 1)
        pair.least_gain = pair.most_gain = pair.score.gain
        pair.least_worth = pair.most_worth = pair.score.worth
        pair.is_exact = True


cdef inline Sums sum_terms(const Terms* terms, int blocks) noexcept nogil:
    cdef Sums sums
    cdef int row, place
    sums.remaining = sums.size = 0
    sums.top[0] = sums.top[1] = sums.top[2] = 0
    for row in range(1, blocks + 1):
        sums.remaining += terms[row].remaining
        sums.size += terms[row].size
        place = 3
        while place and (sums.top[place - 1] == 0 or terms[sums.top[place - 1]].entropy < terms[row].entropy):
            place -= 1
            if place < 2:
                sums.top[place + 1] = sums.top[place]
            sums.top[place] = row
    return sums


cdef inline double top_entropy(const Terms* terms, const Sums* sums, int x, int y) noexcept nogil:
    """The highest entropy among the rows other than x and y."""
    cdef int place = 0
    while sums.top[place] == x or sums.top[place] == y:
        place += 1
    return terms[sums.top[place]].entropy


cdef inline bint is_hopeless(const Pair* best, double most_gain, double least_inf, float half) noexcept nogil:
    """The usual KEEP of `compare`, found without dividing."""
    return (
        most_gain < best.least_worth * least_inf
        and best.least_worth > 0
        and best.x != 0
        and (best.least_gain >= half or most_gain < half)
    )


cdef inline Verdict compare(const Pair* pair, const Pair* best, float half) noexcept nogil:
    """A pair wins if it keeps half of the gain where the best does not, or is worth as much."""
    if pair.least_worth >= best.most_worth or (pair.least_gain >= half and best.most_gain < half):
        return REPLACE
    if pair.most_worth < best.least_worth and (pair.most_gain < half or best.least_gain >= half):
        return KEEP
    return OPEN
