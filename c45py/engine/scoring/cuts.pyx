"""Finds the best cut of a sorted continuous attribute.

Every place has a cheap estimate, which bounds its gain from above. Only the places whose bound reaches the
best gain found are scored exactly, so the winner is the one that scoring them all would give.
"""

from libc.string cimport memcpy, memset

from c45py.engine.scoring.gain cimport (
    EPSILON, LEAST_GAP, NONE, ROUNDING, Tally, final_worth, gain_of, lg, row_of, split_info_of,
)
from c45py.engine.support.kernels cimport NOT_A_CUT, count_classes, mark_cuts, next_within
from c45py.engine.support.trace cimport Event

# How far the tally has moved along a column: rows 1 and 2 hold the cases before and after.
cdef struct Cursor:
    const SortedColumn* column
    int moved
    float low
    int* counts


cdef Bound bound_for(const Criteria* criteria, double weight, double base, int roundings) noexcept nogil:
    """A bound whose estimates fit 30 bits, and that allows for so many roundings of n lg n."""
    cdef Bound bound = Bound(base, 0, 0, weight + (2 * criteria.credal_s if criteria.credal else 0))
    bound.scale = 1073741824.0 / (bound.weight * (1 + criteria.lg_classes))
    bound.slack = ROUNDING * roundings * (bound.weight * (lg(bound.weight) + 2) + criteria.n_classes)
    # The last steps to a gain round it too, and each term of an estimate is cut to a whole number.
    bound.slack += 8 * ROUNDING * bound.weight * (1 + criteria.lg_classes)
    bound.slack += (criteria.n_classes + 2) / bound.scale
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


cdef float least_side(const Criteria* criteria, float known) noexcept nogil:
    """The weight that a cut must leave on each side."""
    cdef float least = <float> (0.1 * known / criteria.n_classes)
    if least <= criteria.min_cases or criteria.all_cuts:
        return criteria.min_cases
    return min(least, <float> 25)


cdef int choose_cut(
    Scorer scorer, const SortedColumn* column, const Bound* bound, int* counts, Split* split
) except -1 nogil:
    """The scorer's tally holds row 0 and its sums. `counts` is room for one row."""
    cdef Criteria* criteria = &scorer.criteria
    cdef Cursor cursor = Cursor(column, column.count, 0, counts)
    cdef int32_t lowest, bar = NOT_A_CUT - 1
    cdef int at, likely = -1, best_at = -1
    cdef int candidates = mark_cuts(
        criteria.vectors, column.values, column.estimates, column.start, column.end,
        0 if criteria.all_cuts else LEAST_GAP, &lowest,
    )
    cdef float cost = 0 if criteria.textbook else <float> (lg(candidates) / scorer.tally.cases)
    cdef float gain, likely_gain = 0, best_low = 0, likely_low = 0
    cdef float best = gain_to_beat(criteria)
    if criteria.estimates and scorer.trace.level < 3:
        bar = bar_for(bound, &scorer.tally, <double> cost + best)
    if lowest <= bar:
        if criteria.estimates and scorer.trace.level < 3:
            likely = next_within(criteria.vectors, column.estimates, column.start, column.end, lowest)
            likely_gain = gain_at(criteria, &scorer.tally, &cursor, likely)
            likely_low = cursor.low
            bar = min(bar, bar_for(bound, &scorer.tally, likely_gain))
        at = next_within(criteria.vectors, column.estimates, column.start, column.end, bar)
        while at < column.end:
            gain = likely_gain if at == likely else gain_at(criteria, &scorer.tally, &cursor, at)
            if gain - cost > best:
                best, best_at, best_low = gain - cost, at, likely_low if at == likely else cursor.low
            if scorer.trace.level >= 3:
                show_cut(scorer, column, at, gain)
            scorer.trace.note_work(8.0 * criteria.n_classes)
            at = next_within(criteria.vectors, column.estimates, at + 1, column.end, bar)
    if scorer.trace.level >= 3 and scorer.trace.annotating:
        scorer.trace.tell(Event.CUTS_COMPARED)
        scorer.trace.add(scorer.tally.cases)
        scorer.trace.add(cost)
        scorer.trace.add(least_side(criteria, scorer.tally.known))
    return report_best(scorer, column, best_at, best, best_low, split)


cdef int report_best(
    Scorer scorer, const SortedColumn* column, int at, float gain, float low, Split* split
) except -1 nogil:
    if at < 0:
        split.gain = NONE
        return scorer.trace.tell(Event.NO_GAIN) if scorer.trace.level >= 2 else 0
    scorer.tally.totals[1], scorer.tally.totals[2] = low, scorer.tally.known - low
    split.gain, split.split_info = gain, split_info_of(&scorer.criteria, &scorer.tally, 2)
    split.below, split.above = column.values[at], column.values[at + 1]
    split.largest, split.n_branches = column.values[column.count - 1], 2
    if scorer.trace.level >= 2:
        scorer.trace.tell(Event.BEST_CUT)
        scorer.trace.add(midpoint(split.below, split.above))
        scorer.trace.add(split.split_info)
        scorer.trace.add(split.gain)
    return 0


cdef inline int32_t bar_for(const Bound* bound, const Tally* tally, double gain) noexcept nogil:
    """The highest estimate of a place that could have this gain."""
    cdef double share = max(1.0 - tally.unknown_share, 1e-30)
    cdef double bar = bound.scale * ((bound.base - gain / share) * bound.weight + bound.slack) + 1
    return <int32_t> max(-2e9, min(bar, 2e9))


cdef float gain_at(const Criteria* criteria, Tally* tally, Cursor* cursor, int at) noexcept nogil:
    if at + 1 < cursor.moved:
        cursor.moved, cursor.low = 0, 0
        memset(cursor.counts, 0, criteria.n_classes * sizeof(int))
        memset(row_of(criteria, tally, 1), 0, criteria.n_classes * sizeof(float))
        memcpy(row_of(criteria, tally, 2), cursor.column.class_weights, criteria.n_classes * sizeof(float))
    if cursor.column.weights == NULL:
        advance_by_counts(criteria, tally, cursor, at + 1)
    else:
        advance_by_weights(criteria, tally, cursor, at + 1)
    cursor.moved = at + 1
    tally.totals[1], tally.totals[2] = cursor.low, tally.known - cursor.low
    return gain_of(criteria, tally, 2, criteria.min_cases)


cdef inline void advance_by_counts(
    const Criteria* criteria, Tally* tally, Cursor* cursor, int to
) noexcept nogil:
    cdef const SortedColumn* column = cursor.column
    cdef int label
    count_classes(criteria.vectors, column.tags + cursor.moved, to - cursor.moved, column.mask, cursor.counts)
    if column.more_zeros != NULL and cursor.moved <= column.zero_at < to:
        for label in range(criteria.n_classes):
            cursor.counts[label] += column.more_zeros[label]
    for label in range(criteria.n_classes):
        row_of(criteria, tally, 1)[label] = cursor.counts[label]
        row_of(criteria, tally, 2)[label] = column.class_weights[label] - <float> cursor.counts[label]
    cursor.low = to + (column.n_more_zeros if column.zero_at < to else 0)


cdef inline void advance_by_weights(
    const Criteria* criteria, Tally* tally, Cursor* cursor, int to
) noexcept nogil:
    cdef const SortedColumn* column = cursor.column
    cdef float* left = row_of(criteria, tally, 1)
    cdef float* right = row_of(criteria, tally, 2)
    cdef float weight, low = cursor.low
    cdef int at
    for at in range(cursor.moved, to):
        weight = column.weights[at]
        low += weight
        left[column.tags[at]] += weight
        right[column.tags[at]] -= weight
    cursor.low = low


cdef int show_cut(Scorer scorer, const SortedColumn* column, int at, float gain) except -1 nogil:
    cdef float split_info = split_info_of(&scorer.criteria, &scorer.tally, 2)
    scorer.trace.tell(Event.CUT)
    scorer.trace.add(midpoint(column.values[at], column.values[at + 1]))
    scorer.trace.add(gain)
    scorer.trace.add(final_worth(&scorer.criteria, split_info, gain, <float> EPSILON))
    scorer.show_table(column.attribute, 2, True)
    return scorer.explain_table(2, scorer.criteria.min_cases)
