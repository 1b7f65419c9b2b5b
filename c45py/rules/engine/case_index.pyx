"""Finds the cases that meet a condition, as a bit set, without looking at every case.

In a column's sorted order those cases are one stretch, or a few. The sets of some leading stretches are
kept, so any other is the nearest of them with a few bits flipped.
"""

import numpy as np

from c45py.rules.engine.layout import CONDITION

from libc.string cimport memcpy, memset

from c45py.engine.support.memory cimport address
from c45py.engine.nodes cimport CONTINUOUS, DISCRETE, LEAF
from c45py.engine.support.sorting cimport radix_sort, record_of
from c45py.rules.engine.bits cimport BLOCK_WORDS

cdef enum:
    PREFIXES = 32


cdef class CaseIndex:
    """Call `sort_column` for each attribute that conditions test. Then any number of threads may use it."""

    def __init__(self, values):
        self.n_cases, self.n_attributes = values.shape
        self.n_words = (self.n_cases // (64 * BLOCK_WORDS) + 1) * BLOCK_WORDS
        self.values = <float*> address(values, "f4", self.n_cases * self.n_attributes)
        self.kept = [values]
        self.arena = Arena()
        self.columns = <IndexedColumn*> self.arena.take_zeroed(self.n_attributes, sizeof(IndexedColumn))

    def sort_column(self, Py_ssize_t attribute, bint keep=True):
        """Returns how many cases have each distinct known value, in rising order of value."""
        if not 0 <= attribute < self.n_attributes:
            raise IndexError(attribute)
        cdef Arena scratch = Arena(), storage = Arena()
        cdef uint64_t* records = <uint64_t*> storage.take(self.n_cases, sizeof(uint64_t))
        cdef uint64_t* spare = <uint64_t*> scratch.take(self.n_cases, sizeof(uint64_t))
        counts = np.zeros(self.n_cases, np.int32)
        cdef int32_t* tally = <int32_t*> address(counts, "i4", self.n_cases)
        cdef Py_ssize_t row, n_known = 0, last = -1
        cdef uint64_t* prefixes
        cdef float value
        with nogil:
            for row in range(self.n_cases):
                value = self.values[row * self.n_attributes + attribute]
                records[n_known] = record_of(value, row)
                n_known += value == value
            if radix_sort(records, spare, n_known) == spare:
                memcpy(records, spare, n_known * sizeof(uint64_t))
            for row in range(n_known):
                last += row == 0 or records[row] >> 32 != records[row - 1] >> 32
                tally[last] += 1
            if keep:
                prefixes = <uint64_t*> storage.take_zeroed(PREFIXES * self.n_words, sizeof(uint64_t))
                self.columns[attribute] = with_prefixes(records, n_known, prefixes, self.n_words)
        if keep:
            self.kept.append(storage)
        return counts[:last + 1]

    def firing_sets(self, rules):
        """For each of the `PackedRules`, the set of cases on which it fires."""
        cdef Packed packed = self.unpack(rules)
        cdef Arena scratch = Arena()
        cdef uint64_t* spare = <uint64_t*> scratch.take(self.n_words, sizeof(uint64_t))
        sets = np.empty((packed.count, self.n_words), np.uint64)
        cdef uint64_t* words = <uint64_t*> address(sets, "u8", packed.count * self.n_words)
        cdef Py_ssize_t rule
        with nogil:
            for rule in range(packed.count):
                self.find_firing(&packed, rule, words + rule * self.n_words, spare)
        return sets

    cdef Packed unpack(self, rules) except *:
        cdef Packed packed
        packed.count = len(rules.can_fire)
        packed.starts = <int32_t*> address(rules.starts, "i4", packed.count + 1)
        packed.conditions = <ConditionRecord*> address(
            rules.conditions, CONDITION, packed.starts[packed.count]
        )
        packed.subsets = <int16_t*> address(rules.subsets, "i2", len(rules.subsets))
        packed.can_fire = <char*> address(rules.can_fire, "?", packed.count)
        self.check_sorted(packed.conditions, packed.starts[packed.count])
        return packed

    cdef int check_sorted(self, const ConditionRecord* conditions, Py_ssize_t count) except -1:
        cdef Py_ssize_t at, attribute
        for at in range(count):
            attribute = conditions[at].attribute
            if conditions[at].kind != LEAF and not (
                0 <= attribute < self.n_attributes and self.columns[attribute].records != NULL
            ):
                raise ValueError(f"attribute {attribute} is tested, but has not been sorted")
        return 0

    cdef void find_meeting(
        self, const ConditionRecord* condition, const int16_t* subsets, uint64_t* cases
    ) noexcept nogil:
        cdef const IndexedColumn* column = self.columns + condition.attribute
        cdef Py_ssize_t cut
        cdef int value
        memset(cases, 0, self.n_words * sizeof(uint64_t))
        if condition.kind == CONTINUOUS:
            cut = count_up_to(column, condition.threshold)
            if condition.branch == 0:
                flip_stretch(column, 0, cut, cases, self.n_words)
            else:
                flip_stretch(column, cut, column.n_known, cases, self.n_words)
        elif condition.kind == DISCRETE:
            flip_value(column, condition.branch, cases, self.n_words)
        else:
            for value in range(condition.n_values):
                if subsets[condition.subset + value] == condition.branch:
                    flip_value(column, value, cases, self.n_words)

    cdef void find_firing(
        self, const Packed* rules, Py_ssize_t rule, uint64_t* cases, uint64_t* spare
    ) noexcept nogil:
        """A rule has at least one condition."""
        cdef Py_ssize_t at, word, n_words = self.n_words
        if not rules.can_fire[rule]:
            memset(cases, 0, n_words * sizeof(uint64_t))
            return
        self.find_meeting(rules.conditions + rules.starts[rule], rules.subsets, cases)
        for at in range(rules.starts[rule] + 1, rules.starts[rule + 1]):
            self.find_meeting(rules.conditions + at, rules.subsets, spare)
            for word in range(n_words):
                cases[word] &= spare[word]


cdef IndexedColumn with_prefixes(
    const uint64_t* records, Py_ssize_t n_known, uint64_t* prefixes, Py_ssize_t n_words
) noexcept nogil:
    cdef Py_ssize_t at, step = n_known // PREFIXES + 1
    for at in range(PREFIXES):
        if at:
            memcpy(prefixes + at * n_words, prefixes + (at - 1) * n_words, n_words * sizeof(uint64_t))
        flip_cases(records, at * step, min((at + 1) * step, n_known), prefixes + at * n_words)
    return IndexedColumn(records, n_known, prefixes, step)


cdef inline Py_ssize_t count_up_to(const IndexedColumn* column, float value) noexcept nogil:
    cdef uint64_t highest = record_of(value, 0xFFFFFFFFU)
    cdef Py_ssize_t middle, low = 0, high = column.n_known
    while low < high:
        middle = (low + high) // 2
        if column.records[middle] <= highest:
            low = middle + 1
        else:
            high = middle
    return low


cdef inline void flip_value(
    const IndexedColumn* column, int value, uint64_t* cases, Py_ssize_t n_words
) noexcept nogil:
    flip_stretch(column, count_up_to(column, value - 1), count_up_to(column, value), cases, n_words)


cdef void flip_stretch(
    const IndexedColumn* column, Py_ssize_t start, Py_ssize_t end, uint64_t* cases, Py_ssize_t n_words
) noexcept nogil:
    if end - start <= column.step:
        flip_cases(column.records, start, end, cases)
    else:
        flip_prefix(column, start, cases, n_words)
        flip_prefix(column, end, cases, n_words)


cdef inline void flip_prefix(
    const IndexedColumn* column, Py_ssize_t end, uint64_t* cases, Py_ssize_t n_words
) noexcept nogil:
    cdef Py_ssize_t steps = PREFIXES if end == column.n_known else (end + column.step // 2) // column.step
    cdef Py_ssize_t word, kept_end = min(steps * column.step, column.n_known)
    cdef const uint64_t* prefix
    if steps:
        prefix = column.prefixes + (steps - 1) * n_words
        for word in range(n_words):
            cases[word] ^= prefix[word]
    flip_cases(column.records, min(end, kept_end), max(end, kept_end), cases)


cdef inline void flip_cases(
    const uint64_t* records, Py_ssize_t start, Py_ssize_t end, uint64_t* cases
) noexcept nogil:
    cdef Py_ssize_t at
    cdef uint64_t row
    for at in range(start, end):
        row = records[at] & 0xFFFFFFFFU
        cases[row >> 6] ^= <uint64_t> 1 << (row & 63)
