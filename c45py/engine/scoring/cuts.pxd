from libc.stdint cimport int32_t, uint32_t

from c45py.engine.scoring.gain cimport EPSILON, Criteria, Split
from c45py.engine.scoring.scorer cimport Scorer

# A node's known cases in order of one attribute. Place i is the cut after case i.
cdef struct SortedColumn:
    int attribute, count
    const float* values
    # A case's class is its tag & mask.
    const uint32_t* tags
    uint32_t mask
    # NULL where every weight is 1.
    const float* weights
    const float* class_weights
    # The places that leave enough weight on both sides.
    int start, end
    int32_t* estimates
    # In a sparse column, the entry at `zero_at` stands for more cases than its own: so many in all, and so
    # many of each class.
    int zero_at, n_more_zeros
    const int* more_zeros

# What estimates mean: a place's gain is at most share * (base - (estimate / scale - slack) / weight).
# An estimate is the information left in the two sides. For Credal gain, the mass s is first poured into
# each side in one fixed way; no way gives more entropy than the best way, so the bound holds.
cdef struct Bound:
    double base, scale, slack, weight


cdef Bound bound_for(const Criteria* criteria, double weight, double base, int roundings) noexcept nogil
cdef int poured_class(const float* class_weights, int n_classes, int* empty) noexcept nogil
cdef float least_side(const Criteria* criteria, float known) noexcept nogil
cdef int choose_cut(
    Scorer scorer, const SortedColumn* column, const Bound* bound, int* counts, Split* split
) except -1 nogil


cdef inline float gain_to_beat(const Criteria* criteria) noexcept nogil:
    """A textbook tree takes even a cut that gains nothing."""
    return <float> -EPSILON if criteria.textbook else 0


cdef inline float midpoint(float below, float above) noexcept nogil:
    return (below + above) / <float> 2
