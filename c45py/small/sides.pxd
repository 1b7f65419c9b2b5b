# Turns a cut of a column's bins into the side that each bin takes.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from c45py.small.bins cimport UNKNOWN, BinnedColumn
from c45py.small.draft cimport BOTH, LEFT, RIGHT
from c45py.small.sorting cimport Ranked


cdef inline void fill_threshold(uint8_t* sides, int n_bins, int last_left) noexcept nogil:
    cdef int bin
    sides[UNKNOWN] = BOTH
    for bin in range(1, n_bins):
        sides[bin] = LEFT if bin <= last_left else RIGHT


cdef inline void fill_sides(
    uint8_t* sides,
    const BinnedColumn* column,
    const Ranked* order,
    int n_filled,
    int n_left,
    const double* bin_weights,
    int step,
) noexcept nogil:
    """`order` lists the bins that have cases, and its first `n_left` go left.

    A threshold falls midway among the empty bins. A value that has no cases joins the heavier branch.
    The bins' weights lie `step` apart.
    """
    cdef double weight, left_lead = 0
    cdef int place
    if not column.is_discrete:
        fill_threshold(sides, column.n_bins, (order[n_left - 1].item + order[n_left].item - 1) // 2)
        return
    for place in range(n_filled):
        weight = bin_weights[order[place].item * step]
        left_lead += weight if place < n_left else -weight
    memset(sides, LEFT if left_lead >= 0 else RIGHT, column.n_bins)
    sides[UNKNOWN] = BOTH
    for place in range(n_filled):
        sides[order[place].item] = LEFT if place < n_left else RIGHT
