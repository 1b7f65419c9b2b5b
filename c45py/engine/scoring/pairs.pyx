"""Chooses which two groups of values to merge next.

Scoring a pair takes a pass over the whole tally, but a merge changes only two rows' terms. So each pair
gets a range, from cached terms, that is wider than every float32 rounding of its true score. Two pairs
are scored exactly only when their ranges leave a comparison open.
"""

from libc.math cimport floor
from libc.stdlib cimport free
from libc.string cimport memcpy

from c45py.engine.scoring.gain cimport (
    EPSILON, NONE, ROUNDING, Criteria, gain_of, highest_entropy, info, n_lg_n, own_worth, parent_entropy,
    plain_gain, split_info_of, row_of,
)
from c45py.engine.support.memory cimport resized

cdef enum Verdict:
    KEEP, REPLACE, OPEN

cdef struct Estimate:
    double gain, split_info


cdef MergeScore score_rows(Scorer scorer, const Tally* tally, int blocks) noexcept nogil:
    cdef MergeScore score
    score.gain = gain_of(&scorer.criteria, tally, blocks, 1)
    score.split_info = split_info_of(&scorer.criteria, tally, blocks)
    score.worth = own_worth(&scorer.criteria, score.split_info, score.gain)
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
    def __cinit__(self, Scorer scorer):
        self.scorer = scorer
        scorer.allocate(&self.trial)
        self.infos = <float*> scorer.arena.take(scorer.most_outcomes + 1, sizeof(float))
        self.no_cases = <float*> scorer.arena.take_zeroed(scorer.criteria.n_classes, sizeof(float))

    def __dealloc__(self):
        free(self.terms)

    cdef int begin(self, int blocks) except -1 nogil:
        cdef Criteria* criteria = &self.scorer.criteria
        cdef Tally* tally = &self.scorer.tally
        cdef double weight = 0
        cdef int x, y
        self.side = blocks + 1
        if self.side * self.side > self.capacity:
            self.terms = <Terms*> resized(self.terms, self.side * self.side, sizeof(Terms))
            self.capacity = self.side * self.side
        for y in range(1, blocks + 1):
            weight += tally.totals[y]
            self.scorer.trace.note_work(<double> y * criteria.n_classes)
            for x in range(y):
                self._find_terms(x, y)
        self.base = parent_entropy(criteria, tally, blocks) if criteria.credal else tally.base
        self.scale = 1 / (weight + criteria.credal_s if criteria.credal else tally.known)
        self.size_bits = n_lg_n(criteria, floor(tally.cases) + 1) / tally.cases + 2
        # A row's information rounds twice for each class, and the sum of the rows once for each row.
        self.gain_error = (2 * criteria.n_classes + 4) * (self.size_bits + criteria.lg_classes)
        self.gain_error += (blocks + 8) * (
            criteria.lg_classes + (0 if criteria.whole_counts else 2 + criteria.lg_classes)
        )
        self.gain_error *= ROUNDING * max(1.0, weight / tally.known)
        return 0

    cdef void _find_terms(self, int x, int y) noexcept nogil:
        """For rows x < y as one, or row y alone if x is 0."""
        cdef Criteria* criteria = &self.scorer.criteria
        cdef Tally* tally = &self.scorer.tally
        cdef const float* first = row_of(criteria, tally, x) if x else self.no_cases
        cdef const float* second = row_of(criteria, tally, y)
        cdef Terms* terms = self.terms + x * self.side + y
        cdef float size = tally.totals[y] + (tally.totals[x] if x else 0)
        cdef double weight = 0, cells = 0
        cdef int label
        if criteria.credal:
            for label in range(criteria.n_classes):
                self.trial.cells[label] = first[label] + second[label]
            terms.entropy = highest_entropy(criteria, self.trial.cells, &weight)
            terms.size, terms.remaining = n_lg_n(criteria, size), weight * terms.entropy
        elif criteria.whole_counts:
            for label in range(criteria.n_classes):
                cells += criteria.tabled[<int> (first[label] + second[label])]
            terms.size = criteria.tabled[<int> size]
            terms.remaining = terms.size - cells
        else:
            for label in range(criteria.n_classes):
                weight += first[label] + second[label]
                cells += n_lg_n(criteria, first[label] + second[label])
            terms.size, terms.remaining = n_lg_n(criteria, size), n_lg_n(criteria, weight) - cells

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
                self._find_terms(min(other, x), max(other, x))

    cdef int find(self, int blocks, int left_out, float half, bint must_merge, Pair* best) except -1 nogil:
        """The pair that is left standing when each in turn challenges the best so far.

        If the pairs that may be worth most all keep half of the gain, the others cannot matter: the
        pair worth most wins when its turn comes, and only an equal can replace it.
        """
        cdef Round shared = self._round(blocks, left_out)
        cdef double second = 0
        self.scorer.trace.note_work(<double> blocks * blocks)
        best[0] = self._favourite(&shared, &second) if self.estimating else no_pair()
        if best.least_worth > 0 and best.least_gain >= half:
            if best.least_worth > second or self._contest(&shared, half, False, best.least_worth, best):
                return 0
        return self._contest(&shared, half, must_merge, 0, best)

    cdef Round _round(self, int blocks, int left_out) noexcept nogil:
        cdef Criteria* criteria = &self.scorer.criteria
        cdef Tally* tally = &self.scorer.tally
        cdef double remaining = 0, sizes = 0, weight = tally.totals[0], share = 1.0 - tally.unknown_share
        cdef int row, sturdy = 0
        cdef Round shared
        for row in range(1, blocks + 1):
            remaining += self.terms[row].remaining
            sizes += self.terms[row].size
            weight += tally.totals[row]
            sturdy += tally.totals[row] >= 1
        # With three such rows, two are left after any merge, so no gain is NONE for want of them.
        self.estimating, self.infos_found = criteria.estimates and sturdy >= 3, False
        # The sum of the sizes' terms rounds once for each row, and so does that of fractional sizes.
        self.info_error = ROUNDING * (blocks + 8) * (
            sizes / tally.cases + 2 if criteria.whole_counts else 2 * self.size_bits + 2
        ) + 4 * ROUNDING * self.size_bits
        shared.blocks, shared.left_out = blocks, left_out
        shared.credal_s = criteria.credal_s if criteria.credal else 0
        shared.per_bit, shared.per_case = share * self.scale, 1.0 / tally.cases
        shared.gain = share * self.base - remaining * shared.per_bit
        shared.split_info = n_lg_n(criteria, weight) - n_lg_n(criteria, tally.totals[0]) - sizes
        shared.split_info *= shared.per_case
        shared.top[0] = shared.top[1] = shared.top[2] = 0
        if criteria.credal:
            find_top_entropies(self.terms, &shared)
        return shared

    cdef Pair _favourite(self, const Round* shared, double* runner_up) noexcept nogil:
        """The pair that may be worth most, and the most that any other may be worth."""
        cdef bint by_gain = self.scorer.criteria.by_gain
        cdef double gain_error = self.gain_error, info_error = self.info_error
        cdef double most_worth, highest = 0, second = 0
        cdef int x, y, winner = 0
        cdef Estimate estimate
        cdef Pair pair = no_pair()
        for x in range(1, shared.blocks):
            for y in range(x + 1, shared.blocks + 1):
                estimate = estimate_for(shared, self.terms, self.side, x, y)
                most_worth = estimate.gain + gain_error
                most_worth /= 1.0 if by_gain else max(estimate.split_info - info_error, EPSILON)
                if x == shared.left_out or y == shared.left_out:
                    continue
                second = max(second, min(most_worth, highest))
                winner = x << 16 | y if most_worth > highest else winner
                highest = max(highest, most_worth)
        if winner:
            pair.x, pair.y, runner_up[0] = winner >> 16, winner & 0xFFFF, second
            estimate = estimate_for(shared, self.terms, self.side, pair.x, pair.y)
            self._bracket(&pair, estimate.gain, estimate.split_info)
        return pair

    cdef int _contest(
        self, const Round* shared, float half, bint must_merge, double bar, Pair* best
    ) except -1 nogil:
        """Among all pairs; or, given a `bar`, among those that may reach it. False if that will not do."""
        cdef bint by_gain = self.scorer.criteria.by_gain
        cdef Pair pair = no_pair()
        cdef Estimate estimate
        cdef double needed
        cdef int x, y
        best[0] = pair
        for x in range(1, shared.blocks):
            for y in range(x + 1, shared.blocks + 1):
                estimate = estimate_for(shared, self.terms, self.side, x, y)
                needed = bar * (1.0 if by_gain else estimate.split_info - self.info_error) - self.gain_error
                if x == shared.left_out or y == shared.left_out or (bar and estimate.gain < needed):
                    continue
                pair.x, pair.y = x, y
                self._bracket(&pair, estimate.gain, estimate.split_info)
                if bar and pair.least_gain < half:
                    return False
                if (must_merge and best.x == 0) or self._beats(&pair, best, shared.blocks, half):
                    best[0] = pair
        return True

    cdef int _beats(self, Pair* pair, Pair* best, int blocks, float half) except -1 nogil:
        if compare(pair, best, half) == OPEN:
            self.settle(pair, blocks)
            self.settle(best, blocks)
            self.scorer.trace.note_work(<double> blocks * self.scorer.criteria.n_classes)
        return compare(pair, best, half) == REPLACE

    cdef void _bracket(self, Pair* pair, double gain, double split_info) noexcept nogil:
        cdef bint by_gain = self.scorer.criteria.by_gain
        cdef double usable_from = -EPSILON if by_gain else 0
        pair.is_exact = False
        pair.least_gain, pair.most_gain = gain - self.gain_error, gain + self.gain_error
        pair.least_worth, pair.most_worth = NONE, 1e30
        if not self.estimating:
            pair.least_gain, pair.most_gain = -1e30, 1e30
        elif pair.most_gain < usable_from:
            pair.most_worth = NONE
        elif pair.least_gain > usable_from + 1e-9 and split_info - self.info_error > EPSILON:
            pair.least_worth = pair.least_gain / (1.0 if by_gain else split_info + self.info_error)
            pair.most_worth = pair.most_gain / (1.0 if by_gain else split_info - self.info_error)

    cdef void settle(self, Pair* pair, int blocks) noexcept nogil:
        """Narrow a pair's ranges to its exact score."""
        if pair.is_exact:
            return
        if self.estimating and not self.scorer.criteria.credal:
            pair.score = self._score_from_rows(pair.x, pair.y, blocks)
        else:
            pair.score = self._score_from_cells(pair.x, pair.y, blocks)
        pair.least_gain = pair.most_gain = pair.score.gain
        pair.least_worth = pair.most_worth = pair.score.worth
        pair.is_exact = True

    cdef MergeScore _score_from_cells(self, int x, int y, int blocks) noexcept nogil:
        cdef Tally trial = self.scorer.tally
        cdef int n_classes = self.scorer.criteria.n_classes
        trial.cells = <float*> memcpy(self.trial.cells, trial.cells, sizeof(float) * (blocks + 1) * n_classes)
        trial.totals = <float*> memcpy(self.trial.totals, trial.totals, sizeof(float) * (blocks + 1))
        merge_rows(&trial, n_classes, x, y, blocks)
        return score_rows(self.scorer, &trial, blocks - 1)

    cdef MergeScore _score_from_rows(self, int x, int y, int blocks) noexcept nogil:
        """The same sums in the same order, from each row's information, which is found once a round."""
        cdef Criteria* criteria = &self.scorer.criteria
        cdef Tally* tally = &self.scorer.tally
        cdef float merged, remaining = 0, sizes = <float> n_lg_n(criteria, tally.totals[0])
        cdef float weight = tally.totals[0]
        cdef int place, row
        cdef MergeScore score
        if not self.infos_found:
            for row in range(1, blocks + 1):
                self.infos[row] = info(criteria, row_of(criteria, tally, row), criteria.n_classes)
            self.infos_found = True
        for place in range(criteria.n_classes):
            self.trial.cells[place] = row_of(criteria, tally, x)[place] + row_of(criteria, tally, y)[place]
        merged = info(criteria, self.trial.cells, criteria.n_classes)
        for place in range(1, blocks):
            row = blocks if place == y else place
            remaining += merged if place == x else self.infos[row]
            weight += tally.totals[x] + tally.totals[y] if place == x else tally.totals[row]
            sizes = <float> (sizes + self.terms[x * self.side + y if place == x else row].size)
        score.gain = plain_gain(tally, remaining)
        score.split_info = <float> (n_lg_n(criteria, weight) - sizes) / tally.cases
        score.worth = own_worth(criteria, score.split_info, score.gain)
        return score


cdef inline Pair no_pair() noexcept nogil:
    return Pair(0, 0, True, NONE, NONE, 0, 0, MergeScore(NONE, 0, 0))


cdef inline Estimate estimate_for(
    const Round* shared, const Terms* terms, Py_ssize_t side, int x, int y
) noexcept nogil:
    cdef const Terms* merged = terms + x * side + y
    cdef double lost = merged.remaining - terms[x].remaining - terms[y].remaining
    cdef int place = 0
    if shared.credal_s:
        while shared.top[place] == x or shared.top[place] == y:
            place += 1
        lost += shared.credal_s * max(merged.entropy, terms[shared.top[place]].entropy)
    return Estimate(
        shared.gain - lost * shared.per_bit,
        shared.split_info - (merged.size - terms[x].size - terms[y].size) * shared.per_case,
    )


cdef inline void find_top_entropies(const Terms* terms, Round* shared) noexcept nogil:
    cdef int* top = shared.top
    cdef int row, place
    for row in range(1, shared.blocks + 1):
        place = 3
        while place and (top[place - 1] == 0 or terms[top[place - 1]].entropy < terms[row].entropy):
            place -= 1
            if place < 2:
                top[place + 1] = top[place]
            top[place] = row


cdef inline Verdict compare(const Pair* pair, const Pair* best, float half) noexcept nogil:
    """A pair wins if it keeps half of the gain where the best does not, or is worth as much."""
    if pair.least_worth >= best.most_worth or (pair.least_gain >= half and best.most_gain < half):
        return REPLACE
    if pair.most_worth < best.least_worth and (pair.most_gain < half or best.least_gain >= half):
        return KEEP
    return OPEN
