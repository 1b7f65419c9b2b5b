"""Finds the best cut of a sorted continuous attribute.

Every place has a cheap estimate, which bounds its gain from above. Only the places whose bound reaches the
best gain found are scored exactly, so the winner is the one that scoring them all would give.
"""

from libc.string cimport memcpy, memset

from c45py.engine.gain cimport EPSILON, NONE, ROUNDING, Tally, gain_of, lg, own_worth, potential, row_of
from c45py.engine.kernels cimport NOT_A_CUT, count_classes, mark_cuts, next_within
from c45py.engine.trace cimport Event

# How far the tally has moved along a column: rows 1 and 2 hold the cases before and after.
cdef struct Cursor:
    const Column* column
    int moved
    float low
    int* counts


cdef Bound bound_for(const Rules* rules, double weight, double base, int roundings) noexcept nogil:
    """A bound whose estimates fit 30 bits, and that allows for so many roundings of n lg n."""
    cdef Bound bound = Bound(base, 0, 0, weight + (2 * rules.credal_s if rules.credal else 0))
    bound.scale = 1073741824.0 / (bound.weight * (1 + rules.lg_classes))
    bound.slack = ROUNDING * roundings * (bound.weight * (lg(bound.weight) + 2) + rules.n_classes)
    # The last steps to a gain round it too, and each term of an estimate is cut to a whole number.
    bound.slack += 8 * ROUNDING * bound.weight * (1 + rules.lg_classes) + (rules.n_classes + 2) / bound.scale
    return bound


cdef int poured_class(const float* class_weights, int n_classes, int* empty) noexcept nogil:
    """The smallest class, which takes all of s; or -1 if there are `empty` classes to share it."""
    cdef int label, smallest = 0
    empty[0] = 0
    for label in range(n_classes):
        empty[0] += class_weights[label] == 0
        if class_weights[label] < class_weights[smallest]:
            smallest = label
    return -1 if empty[0] else smallest


cdef float least_side(const Rules* rules, float known) noexcept nogil:
    """The weight that a cut must leave on each side."""
    cdef float least = <float> (0.1 * known / rules.n_classes)
    if least <= rules.min_cases or rules.textbook:
        return rules.min_cases
    return min(least, <float> 25)


cdef int choose_cut(
    Judge judge, const Column* column, const Bound* bound, int* counts, Split* split
) except -1 nogil:
    """The judge's tally holds row 0 and its sums. `counts` is room for one row."""
    cdef Rules* rules = &judge.rules
    cdef Cursor cursor = Cursor(column, column.count, 0, counts)
    cdef int32_t lowest, bar = NOT_A_CUT - 1
    cdef int at, likely = -1, best_at = -1
    cdef int candidates = mark_cuts(
        rules.vectors, column.values, column.estimates, column.start, column.end,
        0 if rules.textbook else 1e-5, &lowest,
    )
    cdef float cost = 0 if rules.textbook else <float> (lg(candidates) / judge.tally.cases)
    cdef float gain, likely_gain = 0, best_low = 0, likely_low = 0
    cdef float best = <float> -EPSILON if rules.textbook else 0
    if rules.estimates and judge.trace.level < 3:
        bar = bar_for(bound, &judge.tally, <double> cost + best)
    if lowest <= bar:
        if rules.estimates and judge.trace.level < 3:
            likely = next_within(rules.vectors, column.estimates, column.start, column.end, lowest)
            likely_gain = gain_at(rules, &judge.tally, &cursor, likely)
            likely_low = cursor.low
            bar = min(bar, bar_for(bound, &judge.tally, likely_gain))
        at = next_within(rules.vectors, column.estimates, column.start, column.end, bar)
        while at < column.end:
            gain = likely_gain if at == likely else gain_at(rules, &judge.tally, &cursor, at)
            if gain - cost > best:
                best, best_at, best_low = gain - cost, at, likely_low if at == likely else cursor.low
            if judge.trace.level >= 3:
                show_cut(judge, column, at, gain)
            judge.trace.note_work(8.0 * rules.n_classes)
            at = next_within(rules.vectors, column.estimates, at + 1, column.end, bar)
    return report_best(judge, column, best_at, best, best_low, split)


cdef int report_best(
    Judge judge, const Column* column, int at, float gain, float low, Split* split
) except -1 nogil:
    if at < 0:
        split.gain = NONE
        return judge.trace.tell(Event.NO_GAIN) if judge.trace.level >= 2 else 0
    judge.tally.totals[1], judge.tally.totals[2] = low, judge.tally.known - low
    split[0] = Split(
        gain, potential(&judge.rules, &judge.tally, 2),
        column.values[at], column.values[at + 1], column.values[column.count - 1], 2,
    )
    if judge.trace.level >= 2:
        judge.trace.tell(Event.BEST_CUT)
        judge.trace.add(midpoint(split.below, split.above))
        judge.trace.add(split.inf)
        judge.trace.add(split.gain)
    return 0


cdef inline int32_t bar_for(const Bound* bound, const Tally* tally, double gain) noexcept nogil:
    """The highest estimate of a place that could have this gain."""
    cdef double share = max(1.0 - tally.unknown_share, 1e-30)
    cdef double bar = bound.scale * ((bound.base - gain / share) * bound.weight + bound.slack) + 1
    return <int32_t> max(-2e9, min(bar, 2e9))


cdef float gain_at(const Rules* rules, Tally* tally, Cursor* cursor, int at) noexcept nogil:
    if at + 1 < cursor.moved:
        cursor.moved, cursor.low = 0, 0
        memset(cursor.counts, 0, rules.n_classes * sizeof(int))
        memset(row_of(rules, tally, 1), 0, rules.n_classes * sizeof(float))
        memcpy(row_of(rules, tally, 2), cursor.column.class_weights, rules.n_classes * sizeof(float))
    if cursor.column.weights == NULL:
        advance_by_counts(rules, tally, cursor, at + 1)
    else:
        advance_by_weights(rules, tally, cursor, at + 1)
    cursor.moved = at + 1
    tally.totals[1], tally.totals[2] = cursor.low, tally.known - cursor.low
    return gain_of(rules, tally, 2, rules.min_cases)


cdef inline void advance_by_counts(const Rules* rules, Tally* tally, Cursor* cursor, int to) noexcept nogil:
    cdef const Column* column = cursor.column
    cdef int label
    count_classes(rules.vectors, column.tags + cursor.moved, to - cursor.moved, column.mask, cursor.counts)
    for label in range(rules.n_classes):
        row_of(rules, tally, 1)[label] = cursor.counts[label]
        row_of(rules, tally, 2)[label] = column.class_weights[label] - <float> cursor.counts[label]
    cursor.low = to


cdef inline void advance_by_weights(const Rules* rules, Tally* tally, Cursor* cursor, int to) noexcept nogil:
    cdef const Column* column = cursor.column
    cdef float* left = row_of(rules, tally, 1)
    cdef float* right = row_of(rules, tally, 2)
    cdef float weight, low = cursor.low
    cdef int at
    for at in range(cursor.moved, to):
        weight = column.weights[at]
        low += weight
        left[column.tags[at]] += weight
        right[column.tags[at]] -= weight
    cursor.low = low


cdef int show_cut(Judge judge, const Column* column, int at, float gain) except -1 nogil:
    judge.trace.tell(Event.CUT)
    judge.trace.add(midpoint(column.values[at], column.values[at + 1]))
    judge.trace.add(gain)
    judge.trace.add(own_worth(&judge.rules, potential(&judge.rules, &judge.tally, 2), gain))
    return judge.show_table(column.attribute, 2, True)
