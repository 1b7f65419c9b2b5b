"""The gain of a tally: Release 8's, and Credal C4.5's."""

from libc.math cimport fabs

ctypedef fused Count:
    float
    double


cdef float gain_of(const Criteria* criteria, const Tally* tally, int outcomes, float minimum) noexcept nogil:
    """The gain of rows 1 to `outcomes`, or NONE unless two of them reach `minimum`."""
    cdef int row
    cdef float remaining = 0
    if not is_sensible(tally, outcomes, minimum):
        return NONE
    if criteria.credal:
        return credal_gain(criteria, tally, outcomes)
    for row in range(1, outcomes + 1):
        if tally.totals[row] != 0:  # An empty row adds exactly 0.
            remaining += info(criteria, row_of(criteria, tally, row), criteria.n_classes)
    return plain_gain(tally, remaining)


cdef float credal_gain(const Criteria* criteria, const Tally* tally, int outcomes) noexcept nogil:
    cdef double weight, entropy, gain, known = 0, remaining = 0, highest = 0
    cdef int row
    for row in range(1, outcomes + 1):
        entropy = entropy_after_pouring(criteria, row_of(criteria, tally, row), &weight)
        known += weight
        remaining += weight * entropy
        highest = max(highest, entropy)
    remaining = (remaining + criteria.credal_s * highest) / (known + criteria.credal_s)
    gain = (1.0 - tally.unknown_share) * (parent_entropy(criteria, tally, outcomes) - remaining)
    return 0 if fabs(gain) < 1e-9 else <float> gain


cdef double parent_entropy(const Criteria* criteria, const Tally* tally, int outcomes) noexcept nogil:
    cdef double weight
    cdef int row, label
    for label in range(criteria.n_classes):
        weight = 0
        for row in range(1, outcomes + 1):
            weight += max(row_of(criteria, tally, row)[label], <float> 0)
        tally.parent[label] = weight
    return entropy_after_pouring(criteria, tally.parent, &weight)


cdef double highest_entropy(const Criteria* criteria, const float* row, double* weight) noexcept nogil:
    """The highest entropy that the imprecise Dirichlet model allows a row, and the row's weight."""
    return entropy_after_pouring(criteria, <float*> row, weight)


cdef inline double entropy_after_pouring(const Criteria* criteria, Count* row, double* weight) noexcept nogil:
    """Pour the mass s into the smallest counts until they share one level. A negative count is 0."""
    cdef double count, covered, terms, mass = 0, level = max(<double> row[0], 0.0)
    cdef int label, under, before = criteria.n_classes + 1
    for label in range(criteria.n_classes):
        count = max(<double> row[label], 0.0)
        mass += count
        level = min(level, count)
    weight[0] = mass
    if mass == 0:
        return n_lg_n(criteria, criteria.n_classes) / criteria.n_classes
    # From above, the level falls each time that a count turns out to stand clear of it.
    level += criteria.credal_s
    while True:
        covered, under = criteria.credal_s, 0
        for label in range(criteria.n_classes):
            count = max(<double> row[label], 0.0)
            covered += count if count <= level else 0.0
            under += count <= level
        if under == 0 or under >= before:
            break
        level, before = covered / under, under
        if under == 1:
            break
    terms = under * n_lg_n(criteria, level)
    for label in range(criteria.n_classes):
        if row[label] > level:
            terms += n_lg_n(criteria, row[label])
    mass += criteria.credal_s
    return (n_lg_n(criteria, mass) - terms) / mass
