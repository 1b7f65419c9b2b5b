# The measures of a split. Their roundings settle near-ties, so each cast and each order of summing is
# part of the behaviour: `float` arithmetic stays in float32 unless a `double` takes part.

from libc.math cimport log

cdef extern from *:
    """
    #define C45_EPSILON 0.001
    #define C45_LEAST_GAP 1e-5
    #define C45_NONE (-0.001f)
    #define C45_ROUNDING (1.0 / 16777216.0)
    """
    const double EPSILON "C45_EPSILON"
    # Release 8 cuts only between neighbouring values that are further apart than this.
    const double LEAST_GAP "C45_LEAST_GAP"
    # No usable gain: a shade below -EPSILON.
    const float NONE "C45_NONE"
    # The most relative error of one float32 operation.
    const double ROUNDING "C45_ROUNDING"

# What decides a test, taken from the fit's `Options` and `Tuning`.
cdef struct Criteria:
    int n_classes
    float min_cases
    bint by_gain, subsets, credal, textbook, midpoints, all_cuts, keep_min_cases, estimates, vectors
    # Each attribute's best test is found by gain, and the attributes are then compared by gain ratio.
    bint textbook_ratio
    double credal_s, lg_classes
    # n lg n for the whole numbers below `n_tabled`, exactly as `n_lg_n` would compute it.
    const double* tabled
    int n_tabled
    # Whether every count is a whole number in that table.
    bint whole_counts

# Class weights by outcome of one test. Row 0 is for unknown values.
cdef struct Tally:
    float* cells
    float* totals
    # Room for one row, for Credal gain.
    double* parent
    # `base` is the entropy of the known cases. `known` is their weight, and `cases` the whole node's.
    float base, unknown_share, known, cases

# The best test on one attribute.
cdef struct Split:
    # The split information is the entropy of the branches' sizes, by which gain ratio divides.
    float gain, split_info
    # A continuous test cuts between the values `below` and `above`; `largest` is the node's last.
    float below, above, largest
    int n_branches
    # The attribute's place in the sample's list of attributes.
    int position


cdef inline double lg(double x) noexcept nogil:
    # Not log2, whose last bit can differ.
    return log(x) / 0.69314718055994530942 if x > 0 else 0


cdef inline double n_lg_n(const Criteria* criteria, double n) noexcept nogil:
    if 0 <= n < criteria.n_tabled and <int> n == n:
        return criteria.tabled[<int> n]
    return n * lg(n)


cdef inline float total(const float* counts, int length) noexcept nogil:
    cdef float result = 0
    cdef int index
    for index in range(length):
        result += counts[index]
    return result


cdef inline float info(const Criteria* criteria, const float* counts, int length) noexcept nogil:
    """The bits needed to name the group of every case."""
    cdef float terms = 0, weight = 0
    cdef int index
    if criteria.whole_counts:
        for index in range(length):
            terms = <float> (terms + criteria.tabled[<int> counts[index]])
            weight += counts[index]
        return <float> (criteria.tabled[<int> weight] - terms)
    for index in range(length):
        terms = <float> (terms + n_lg_n(criteria, counts[index]))
        weight += counts[index]
    return <float> (n_lg_n(criteria, weight) - terms)


cdef inline float* row_of(const Criteria* criteria, const Tally* tally, Py_ssize_t row) noexcept nogil:
    return tally.cells + row * criteria.n_classes


cdef inline float split_info_of(const Criteria* criteria, const Tally* tally, int outcomes) noexcept nogil:
    return info(criteria, tally.totals, outcomes + 1) / tally.cases


cdef inline float worth(const Criteria* criteria, float split_info, float gain, float floor) noexcept nogil:
    if criteria.by_gain:
        return gain if split_info > 0 and gain > -EPSILON else NONE
    return gain / split_info if gain >= floor - EPSILON and split_info > EPSILON else NONE


cdef inline float final_worth(
    const Criteria* criteria, float split_info, float gain, float floor
) noexcept nogil:
    """The worth by which one attribute's test is compared with another's."""
    if criteria.textbook_ratio and split_info > 0:
        return max(gain, <float> 0) / split_info
    return worth(criteria, split_info, gain, floor)


cdef inline float own_worth(const Criteria* criteria, float split_info, float gain) noexcept nogil:
    """The worth where no other attribute sets a floor."""
    return worth(criteria, split_info, gain, <float> EPSILON)


cdef inline float plain_gain(const Tally* tally, float remaining) noexcept nogil:
    """`remaining` is the sum of the outcome rows' information."""
    return (<float> 1 - tally.unknown_share) * (tally.base - remaining / tally.known)


cdef inline bint is_sensible(const Tally* tally, int outcomes, float minimum) noexcept nogil:
    cdef int row, sizeable = 0
    for row in range(1, outcomes + 1):
        sizeable += tally.totals[row] >= minimum
    return tally.known != 0 and sizeable >= 2


cdef float gain_of(const Criteria* criteria, const Tally* tally, int outcomes, float minimum) noexcept nogil
cdef double highest_entropy(const Criteria* criteria, const float* row, double* weight) noexcept nogil
cdef double parent_entropy(const Criteria* criteria, const Tally* tally, int outcomes) noexcept nogil
