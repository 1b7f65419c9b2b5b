"""Which rules of an ordered list reach each case first, and the order in which Release 8 lists cases."""

import numpy as np

from libc.stdint cimport int32_t, uint32_t, uint64_t

from c45py.engine.support.memory cimport Arena, address
from c45py.engine.support.sorting cimport classic_sort, record_of
from c45py.rules.engine.bits cimport has_vectors, lowest_bit


def first_two(firing_sets, places, Py_ssize_t n_cases):
    """For each case, the first of `places` whose set holds it, and the second. Else the number of sets."""
    cdef Py_ssize_t n_sets = firing_sets.shape[0], n_words = firing_sets.shape[1], count = len(places)
    cdef const uint64_t* sets = <uint64_t*> address(firing_sets, "u8", n_sets * n_words)
    cdef const int32_t* order = <int32_t*> address(places, "i4", count)
    found = np.full((2, 64 * n_words), n_sets, np.int32)
    cdef int32_t* first = <int32_t*> address(found, "i4", 128 * n_words)
    cdef int32_t* second = first + 64 * n_words
    cdef Arena arena = Arena()
    cdef uint64_t* once = <uint64_t*> arena.take_zeroed(n_words, sizeof(uint64_t))
    cdef uint64_t* twice = <uint64_t*> arena.take_zeroed(n_words, sizeof(uint64_t))
    cdef uint64_t fresh
    cdef Py_ssize_t rule, at
    with nogil:
        for rule in range(count):
            for at in range(n_words):
                fresh = sets[order[rule] * n_words + at] & ~twice[at]
                if fresh:
                    mark(first + 64 * at, fresh & ~once[at], order[rule])
                    mark(second + 64 * at, fresh & once[at], order[rule])
                    twice[at] |= fresh & once[at]
                    once[at] |= fresh
    return found[0, :n_cases], found[1, :n_cases]


cdef inline void mark(int32_t* cases, uint64_t word, int32_t rule) noexcept nogil:
    while word:
        cases[lowest_bit(word)] = rule
        word &= word - 1


def sort_classically(rows, keys):
    """Sort `rows` by their `keys`, one for each place, and leave equal ones as Release 8's sort does."""
    cdef Py_ssize_t at, count = len(rows)
    cdef int32_t* order = <int32_t*> address(rows, "i4", count)
    cdef const float* values = <float*> address(keys, "f4", count)
    cdef Arena arena = Arena()
    cdef uint64_t* records = <uint64_t*> arena.take(count, sizeof(uint64_t))
    cdef uint64_t* spare = <uint64_t*> arena.take(count, sizeof(uint64_t))
    with nogil:
        for at in range(count):
            records[at] = record_of(values[at], order[at])
        classic_sort(records, spare, count, has_vectors())
        for at in range(count):
            order[at] = <uint32_t> records[at]
