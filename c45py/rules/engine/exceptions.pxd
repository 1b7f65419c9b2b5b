# The bits that it takes to point out the cases that a set of rules gets wrong.
# `exception_bits` is Release 8's figure to the last bit. `estimate_exception_bits` is close, and much faster.

from c45py.engine.scoring.gain cimport lg

cdef enum:
    # The cost of errors where none are expected, or the reverse.
    IMPOSSIBLE = 1000000

cdef struct Mistakes:
    int fired, false_positives, false_negatives


cdef inline float biased_bits(int cases, int errors, float expected) noexcept nogil:
    cdef float rate
    if expected <= 1e-6:
        return 0 if errors == 0 else IMPOSSIBLE
    if expected >= cases - 1e-6:
        return 0 if errors == cases else IMPOSSIBLE
    rate = expected / <float> cases
    return <float> (-errors * lg(rate) - (cases - errors) * lg(<float> (<float> 1 - rate)))


cdef inline float exception_bits(int n_cases, double lg_cases, Mistakes outcome) noexcept nogil:
    cdef int fired = outcome.fired, positives = outcome.false_positives, negatives = outcome.false_negatives
    cdef float half = <float> (0.5 * (positives + negatives))
    cdef bint mostly_fired = 2 * fired > n_cases
    return <float> (
        lg_cases
        + biased_bits(fired, positives, half if mostly_fired else <float> positives)
        + biased_bits(n_cases - fired, negatives, <float> negatives if mostly_fired else half)
    )


cdef inline double estimate_biased_bits(
    const double* lg_half, int cases, int errors, int twice_expected
) noexcept nogil:
    # Near a rate of 1, float32 rounding is magnified without limit. There the exact figure serves.
    if twice_expected == 0 or 4 * twice_expected >= 7 * cases:
        return biased_bits(cases, errors, <float> (0.5 * twice_expected))
    return (
        cases * lg_half[2 * cases]
        - errors * lg_half[twice_expected]
        - (cases - errors) * lg_half[2 * cases - twice_expected]
    )


cdef inline double estimate_exception_bits(
    const double* lg_half, int n_cases, Mistakes outcome
) noexcept nogil:
    """It is within 1.5e-6 bits a case, plus a few float32 roundings of the result, of `exception_bits`.

    The rate is rounded to within 9e-8, and 1 - rate is at least 1/8, so its logarithm is within 1.2e-6.
    """
    cdef int fired = outcome.fired, positives = outcome.false_positives, negatives = outcome.false_negatives
    cdef bint mostly_fired = 2 * fired > n_cases
    cdef int rest = negatives if mostly_fired else positives
    return (
        lg_half[2 * n_cases]
        + estimate_biased_bits(lg_half, fired, positives, positives + rest)
        + estimate_biased_bits(lg_half, n_cases - fired, negatives, negatives + rest)
    )


# A plane that touches `estimate_exception_bits` at one outcome. If d more cases are fired on, or d fewer,
# and d is at most `reach`, the plane is out by at most curvature * d * (d + 1).
cdef struct Tangent:
    double bits, per_right, per_wrong, curvature
    int reach


cdef inline Tangent tangent_at(const double* lg_half, int n_cases, Mistakes outcome) noexcept nogil:
    """The estimate is a sum of terms u lg v, in which u and v change by at most D = 1.5 d.

    While D <= v / 2, Taylor's theorem puts such a term within D^2 (3 / v + 2 u / v^2) / ln 2 of its tangent.
    """
    cdef int fired = outcome.fired, positives = outcome.false_positives, negatives = outcome.false_negatives
    cdef Tangent plane = Tangent(estimate_exception_bits(lg_half, n_cases, outcome), 0, 0, 0, 0)
    cdef bint mostly_fired = 2 * fired > n_cases
    cdef double half = 0.5 * (positives + negatives)
    # The formula changes where half of the cases are fired on.
    cdef double most_change = abs(fired - 0.5 * n_cases)
    cdef double curvature = (
        bend(fired, positives, half if mostly_fired else positives, &most_change)
        + bend(n_cases - fired, negatives, negatives if mostly_fired else half, &most_change)
    )
    if most_change >= 1.5:
        plane.reach, plane.curvature = <int> (most_change / 1.5), 1.5 * 1.5 * 1.4427 * curvature
        outcome = Mistakes(fired + 1, positives, negatives - 1)
        plane.per_right = estimate_exception_bits(lg_half, n_cases, outcome) - plane.bits
        outcome = Mistakes(fired + 1, positives + 1, negatives)
        plane.per_wrong = estimate_exception_bits(lg_half, n_cases, outcome) - plane.bits
    return plane


cdef inline double bend(double cases, double errors, double expected, double* most_change) noexcept nogil:
    """The sum of 3 / v + 2 u / v^2 over the terms of `estimate_biased_bits`, and the D that they allow."""
    cdef double others = cases - expected
    most_change[0] = min(most_change[0], expected / 2, (others - cases / 8) / 2)
    if most_change[0] <= 0:
        return 0
    return 5 / cases + (3 + 2 * errors / expected) / expected + (3 + 2 * (cases - errors) / others) / others
