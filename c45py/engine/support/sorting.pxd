# Both sorts work on records: a value's key in the high half, and any number in the low half.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memcpy


cdef inline uint64_t record_of(float value, uint32_t payload) noexcept nogil:
    """Keys are ordered as their values are, given that no value is NaN."""
    cdef uint32_t bits
    value += 0  # -0 becomes 0
    memcpy(&bits, &value, 4)
    bits ^= <uint32_t> (<int32_t> bits >> 31) | <uint32_t> 0x80000000U
    return <uint64_t> bits << 32 | payload


cdef inline float value_of(uint64_t record) noexcept nogil:
    cdef uint32_t bits = <uint32_t> (record >> 32)
    cdef float value
    bits ^= <uint32_t> (<int32_t> ~bits >> 31) | <uint32_t> 0x80000000U
    memcpy(&value, &bits, 4)
    return value


cdef inline int records_up_to(const uint64_t* records, int count, float limit) noexcept nogil:
    """How many of these sorted records have a value of at most `limit`."""
    cdef int middle, low = 0
    if count == 0 or value_of(records[0]) > limit:
        return 0
    while low < count:
        middle = (low + count) // 2
        if value_of(records[middle]) <= limit:
            low = middle + 1
        else:
            count = middle
    return low


cdef void sort_records(uint64_t* records, uint64_t* spare, int count) noexcept nogil
cdef uint64_t* radix_sort(uint64_t* records, uint64_t* spare, int count) noexcept nogil
cdef void classic_sort(uint64_t* records, uint64_t* spare, int count, bint vectors) noexcept nogil


cdef inline int heed_signals(Py_ssize_t count) except -1 nogil:
    """Let Ctrl-C through between the sorts of long columns. Short ones are not worth taking the GIL."""
    if count >= 1 << 16:
        with gil:
            PyErr_CheckSignals()
    return 0
