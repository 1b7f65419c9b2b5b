from libc.stdint cimport int16_t, int32_t, uint64_t

from c45py.engine.support.memory cimport Arena

# The record `layout.CONDITION`.
cdef struct ConditionRecord:
    int32_t kind, attribute, branch, subset, n_values
    float threshold

# `layout.PackedRules`, whose arrays the holder keeps alive.
cdef struct Packed:
    const ConditionRecord* conditions
    const int16_t* subsets
    const int32_t* starts
    const char* can_fire
    Py_ssize_t count

cdef struct IndexedColumn:
    # The cases with a known value, as sort records that hold the case's row.
    const uint64_t* records
    Py_ssize_t n_known
    # Set i holds the first (i + 1) * step of those cases. The last holds them all.
    const uint64_t* prefixes
    Py_ssize_t step


cdef class CaseIndex:
    cdef readonly Py_ssize_t n_cases, n_words
    cdef Py_ssize_t n_attributes
    cdef const float* values
    cdef IndexedColumn* columns
    cdef Arena arena
    cdef list kept

    cdef Packed unpack(self, rules) except *
    cdef int check_sorted(self, const ConditionRecord* conditions, Py_ssize_t count) except -1
    cdef void find_meeting(
        self, const ConditionRecord* condition, const int16_t* subsets, uint64_t* cases
    ) noexcept nogil
    cdef void find_firing(
        self, const Packed* rules, Py_ssize_t rule, uint64_t* cases, uint64_t* spare
    ) noexcept nogil
