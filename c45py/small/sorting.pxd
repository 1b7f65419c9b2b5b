# Sorts bins, or cases, by a number.

from libc.stdlib cimport qsort

cdef struct Ranked:
    float key
    # Settles ties, so that every way of sorting gives one order.
    int item


cdef inline int compare_ranked(const void* first, const void* second) noexcept nogil:
    cdef const Ranked* one = <const Ranked*> first
    cdef const Ranked* other = <const Ranked*> second
    if one.key != other.key:
        return -1 if one.key < other.key else 1
    return one.item - other.item


cdef inline void sort_ranked(Ranked* entries, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t at, place
    cdef Ranked entry
    if count > 24:
        qsort(entries, count, sizeof(Ranked), compare_ranked)
        return
    for at in range(1, count):
        entry = entries[at]
        place = at
        while place > 0 and compare_ranked(&entry, entries + place - 1) < 0:
            entries[place] = entries[place - 1]
            place -= 1
        entries[place] = entry
