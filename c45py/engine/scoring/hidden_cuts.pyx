"""Finds the continuous columns in which Release 8's rules hide cuts.

Both functions give a set of bits for each column, and look only at the `wanted` ones.
"""

import numpy as np

from libc.math cimport ceil
from libc.stdint cimport int32_t, int64_t, uint8_t

from c45py.engine.scoring.cuts cimport least_side
from c45py.engine.scoring.gain cimport LEAST_GAP, Criteria
from c45py.engine.support.memory cimport Arena, address

cpdef enum Finding:
    # A run of distinct values, each too close to the next for a cut, holds over 1% of the known cases.
    CLOSE_VALUES = 1
    # Some cut leaves `min_cases` on each side, but none leaves as many as Release 8 asks for.
    RARE_VALUES = 2

cdef enum:
    # Dense columns are copied out this many at a time, so that each row is fetched less often.
    COLUMNS_AT_ONCE = 8
    SAMPLED_ROWS = 256
    MIDDLING_OF = 15

# A walk up a column's distinct values.
cdef struct Walk:
    int known, passed, min_cases, least, longest_run
    # The cases of the current run of close values, and whether they differ at all.
    int run
    bint is_mixed
    float last
    bint has_small_cut, has_legal_cut


def survey_dense(values, wanted, int n_classes, int min_cases):
    cdef Py_ssize_t n_rows = len(values), width = values.shape[1], row, at, count
    cdef const float* cells = <float*> address(values, "f4", n_rows * width)
    cdef const int64_t* chosen
    cdef float* copies
    findings, columns = np.zeros(width, "u1"), np.flatnonzero(wanted).astype("i8")
    # Sorting is dear, and two quick checks clear most columns of both findings.
    cleared = has_wide_cut(values, columns, max(least_cases(n_rows, n_classes, min_cases), min_cases))
    if cleared.any():
        columns = columns[~(cleared & has_four_decimals(cells, n_rows, width)[columns])]
    block = np.empty((min(COLUMNS_AT_ONCE, len(columns)), n_rows), "f4")
    copies = <float*> address(block, "f4", block.size)
    for first in range(0, len(columns), COLUMNS_AT_ONCE):
        group = columns[first : first + COLUMNS_AT_ONCE]
        count = len(group)
        chosen = <int64_t*> address(group, "i8", count)
        for row in range(n_rows):
            for at in range(count):
                copies[at * n_rows + row] = cells[row * width + chosen[at]]
        block[:count].sort()
        for at in range(count):
            findings[chosen[at]] = survey(copies + at * n_rows, n_rows, 0, n_classes, min_cases)
    return findings


cdef int least_cases(int known, int n_classes, int min_cases) noexcept:
    """How many cases Release 8 asks for on each side of a cut."""
    cdef Criteria criteria
    criteria.n_classes, criteria.min_cases, criteria.all_cuts = n_classes, min_cases, False
    return <int> min(ceil(least_side(&criteria, known)), 2e9)


cdef has_wide_cut(values, columns, Py_ssize_t side):
    """For each of these columns, whether a sample of the rows already shows `side` cases on each side."""
    sample = values[:: max(len(values) // SAMPLED_ROWS, 1)]
    if len(sample) < 2 * side:
        return np.zeros(len(columns), "?")
    # Only the two cuts beside a middling value are tried. An unknown value is on neither side.
    few = np.sort(sample[:: max(len(sample) // MIDDLING_OF, 1)], axis=0)
    middling = few[len(few) // 2]
    below, equal, above = (
        test(sample, middling).sum(axis=0, dtype="i2")[columns] for test in (np.less, np.equal, np.greater)
    )
    return (np.minimum(below, equal + above) >= side) | (np.minimum(below + equal, above) >= side)


cdef has_four_decimals(const float* cells, Py_ssize_t n_rows, Py_ssize_t width):
    """For each column, whether rounding to four decimals changes no value. Then no two are close."""
    changed = np.zeros(width, "i4")
    cdef int32_t* changes = <int32_t*> address(changed, "i4", width)
    cdef double shift = 6755399441055744.0  # Adding 1.5 * 2^52 rounds to a whole number.
    cdef Py_ssize_t row, at
    cdef float value, rounded
    for row in range(n_rows):
        for at in range(width):
            value = cells[row * width + at]
            rounded = <float> ((value * 1e4 + shift - shift) * 1e-4)
            changes[at] |= (rounded < value) | (rounded > value)
    return changed == 0


def survey_sparse(values, wanted, int n_classes, int min_cases):
    cdef Py_ssize_t n_rows = len(values), width = values.width, n_cells = len(values.cells), at, count
    cdef const int32_t* columns = <int32_t*> address(values.columns, "i4", n_cells)
    cdef const float* cells = <float*> address(values.cells, "f4", n_cells)
    cdef const uint8_t* is_wanted = <uint8_t*> address(wanted, "?", width)
    cdef Arena arena = Arena()
    cdef int64_t* ends = <int64_t*> arena.take_zeroed(width + 1, sizeof(int64_t))
    cdef int64_t start = 0
    findings = np.zeros(width, "u1")
    cdef uint8_t* found = <uint8_t*> address(findings, "u1", width)
    for at in range(n_cells):
        if not 0 <= columns[at] < width:
            raise ValueError("a cell lies outside the table")
        ends[columns[at] + 1] += is_wanted[columns[at]]
    for at in range(width):
        ends[at + 1] += ends[at]
    by_column = np.empty(ends[width], "f4")
    cdef float* copies = <float*> address(by_column, "f4", ends[width])
    for at in range(n_cells):
        if is_wanted[columns[at]]:
            copies[ends[columns[at]]] = cells[at]
            ends[columns[at]] += 1
    for at in range(width):
        count = ends[at] - start
        if count:
            if not is_sorted(copies + start, count):
                by_column[start : ends[at]].sort()
            found[at] = survey(copies + start, count, n_rows - count, n_classes, min_cases)
        start = ends[at]
    return findings


cdef bint is_sorted(const float* values, Py_ssize_t count) noexcept:
    cdef Py_ssize_t at
    for at in range(1, count):
        if not values[at - 1] <= values[at]:
            return False
    return True


cdef int survey(const float* values, int count, int zeros, int n_classes, int min_cases) noexcept:
    """The findings for sorted values, unknown ones last, and for `zeros` more cases that hold 0."""
    cdef Walk walk
    cdef int at
    while count and values[count - 1] != values[count - 1]:
        count -= 1
    walk = Walk(count + zeros, 0, min_cases, 0, 0, 0, False, 0, False, False)
    walk.least = least_cases(walk.known, n_classes, min_cases)
    for at in range(count):
        if zeros and values[at] >= 0:
            step(&walk, 0, zeros)
            zeros = 0
        step(&walk, values[at], 1)
    if zeros:
        step(&walk, 0, zeros)
    cdef bint close = 100.0 * walk.longest_run > walk.known and walk.longest_run >= 2.0 * min_cases
    cdef bint rare = walk.has_small_cut and not walk.has_legal_cut
    return close * <int> Finding.CLOSE_VALUES + rare * <int> Finding.RARE_VALUES


cdef inline void step(Walk* walk, float value, int cases) noexcept:
    cdef bint is_new = walk.passed > 0 and value != walk.last
    cdef bint is_apart = walk.last < value - LEAST_GAP
    cdef int smaller_side = min(walk.passed, walk.known - walk.passed)
    walk.has_small_cut |= is_new & (smaller_side >= walk.min_cases)
    walk.has_legal_cut |= is_new & (smaller_side >= walk.least)
    walk.run = cases + (0 if is_apart else walk.run)
    walk.is_mixed = (walk.is_mixed | is_new) & (not is_apart)
    walk.longest_run = max(walk.longest_run, walk.run * walk.is_mixed)
    walk.passed += cases
    walk.last = value
