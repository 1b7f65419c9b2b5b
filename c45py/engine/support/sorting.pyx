"""A fast sort for ranking, and Release 8's own for when the order of equal values matters."""

from libc.math cimport log2
from libc.string cimport memset

from c45py.engine.support.kernels cimport FEW, list_up_to, sort_untied

cdef enum:
    MOST_DIGITS = 1 << 11
    SHORT_LIST = 48


cdef void sort_records(uint64_t* records, uint64_t* spare, int count) noexcept nogil:
    """A stable sort in place."""
    cdef uint64_t record
    cdef int at, place
    if count > SHORT_LIST:
        if not is_sorted(records, count) and radix_sort(records, spare, count) == spare:
            memcpy(records, spare, count * sizeof(uint64_t))
        return
    for at in range(1, count):
        record, place = records[at], at
        while place and records[place - 1] >> 32 > record >> 32:
            records[place] = records[place - 1]
            place -= 1
        records[place] = record


cdef uint64_t* radix_sort(uint64_t* records, uint64_t* spare, int count) noexcept nogil:
    """A stable sort. Returns whichever of the two arrays holds the result."""
    cdef int places[MOST_DIGITS]
    cdef int width = 11 if count > 2000 else 8, shift = 32
    cdef int at, digit, start, mask = (1 << width) - 1
    while shift < 64 and count > 1:
        memset(places, 0, (mask + 1) * sizeof(int))
        for at in range(count):
            places[records[at] >> shift & mask] += 1
        if places[records[0] >> shift & mask] < count:
            start = 0
            for digit in range(mask + 1):
                places[digit], start = start, start + places[digit]
            for at in range(count):
                digit = records[at] >> shift & mask
                spare[places[digit]] = records[at]
                places[digit] += 1
            records, spare = spare, records
        shift += width
    return records


cdef void classic_sort(uint64_t* records, uint64_t* spare, int count, bint vectors) noexcept nogil:
    """Quicksort that leaves equal values in Release 8's order, unless it runs out of its work budget.

    The budget covers any order of 4,096 cases, and about 20 times the usual work for more.
    """
    cdef double budget = 8.4e6 + 32 * count * log2(count + 1)
    cdef int waiting[64][2]
    cdef int depth = 0, start = 0, end = count, below, middle
    while True:
        if end - start > 1 and budget < 0:
            sort_records(records + start, spare, end - start)
        elif end - start > 1 and not finish_early(records + start, end - start, vectors):
            budget -= end - start
            middle = start + partition(records + start, spare, end - start, &below, vectors)
            below += start
            # The smaller part goes first, so few parts ever wait.
            if below - start < end - middle:
                waiting[depth][0], waiting[depth][1], end = middle + 1, end, below
            else:
                waiting[depth][0], waiting[depth][1], start = start, below, middle + 1
            depth += 1
            continue
        if depth == 0:
            return
        depth -= 1
        start, end = waiting[depth][0], waiting[depth][1]


cdef inline bint finish_early(uint64_t* records, int count, bint vectors) noexcept nogil:
    """Without ties, every sort gives the same order. And Release 8's moves nothing that is sorted."""
    return (count <= FEW and sort_untied(vectors, records, count)) or is_sorted(records, count)


cdef inline bint is_sorted(const uint64_t* records, int count) noexcept nogil:
    cdef int at
    for at in range(1, count):
        if records[at - 1] >> 32 > records[at] >> 32:
            return False
    return True


cdef inline int partition(
    uint64_t* records, uint64_t* spare, int count, int* below, bint vectors
) noexcept nogil:
    """Split around the last record. Returns its new place; `below` gets the number of smaller ones."""
    cdef uint64_t record, last = records[count - 1]
    cdef uint64_t lowest = last >> 32 << 32
    cdef Py_ssize_t at, mark, smaller = 0, second
    cdef uint32_t* passing = <uint32_t*> spare
    # Listing the records that pass before moving them avoids an unpredictable branch for each.
    mark = list_up_to(vectors, records, count - 1, <uint32_t> (last >> 32), passing)
    for at in range(mark):
        record = records[passing[at]]
        records[passing[at]] = records[at]
        records[at] = record
        smaller += record < lowest
    at = second = mark - 1
    while second >= smaller:
        if records[at] >= lowest:
            records[at], records[second] = records[second], records[at]
            second -= 1
        at -= 1
    records[count - 1] = records[mark]
    records[mark] = last
    below[0] = smaller
    return mark
