from libc.stdint cimport int32_t, uint64_t

cdef extern from "bits.h" nogil:
    enum:
        BLOCK_WORDS "C45_BLOCK_WORDS"

    ctypedef struct NearMiss "c45_near_miss":
        pass

    bint has_vectors "c45_has_vectors"()
    int lowest_bit "c45_lowest_set_bit"(uint64_t word)
    void count_meeting "c45_count_meeting"(
        bint vectors,
        const uint64_t** sets,
        int count,
        const uint64_t* everyone,
        const uint64_t* of_class,
        size_t words,
        NearMiss* misses,
        int32_t* used,
        int32_t* right,
    )
