from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t


cdef extern from "kernels.h" nogil:
    const int32_t NOT_A_CUT "C45_NOT_A_CUT"
    const int FEW "C45_FEW"

    bint has_vectors "c45_has_vectors" ()
    void prefetch "c45_prefetch" (const void* address)
    int lowest_bit "c45_lowest_set_bit" (uint64_t bits)
    int mark_cuts "c45_mark_cuts" (
        bint vectors, const float* values, int32_t* estimates, int start, int end, double gap, int32_t* lowest
    )
    int next_within "c45_next_within" (
        bint vectors, const int32_t* estimates, int start, int end, int32_t bar
    )
    int count_label "c45_count_label" (
        bint vectors, const uint32_t* tags, int count, uint32_t mask, uint32_t label
    )
    void estimate_two "c45_estimate_two" (
        bint vectors, const uint32_t* tags, int count, uint32_t mask, uint32_t label, const uint32_t* sizes,
        const uint32_t* label_terms, const uint32_t* other_terms, int32_t* estimates
    )
    int sift "c45_sift" (
        bint vectors, float* values, uint32_t* tags, int count, const uint16_t* branches, int shift,
        float* spare_values, uint32_t* spare_tags
    )
    int list_up_to "c45_list_up_to" (
        bint vectors, const uint64_t* records, int count, uint32_t key, uint32_t* places
    )
    bint sort_untied "c45_sort_untied" (bint vectors, uint64_t* records, int count)
    float rough_x_lg_x "c45_rough_x_lg_x" (float x)
    void rough_terms "c45_rough_terms" (bint vectors, float* left, const float* right, int count)


cdef inline void count_classes(
    bint vectors, const uint32_t* tags, int count, uint32_t mask, int* counts
) noexcept nogil:
    """Add the classes of `count` tags to `counts`."""
    cdef int at, ones
    if mask == 1:
        ones = count_label(vectors, tags, count, mask, 1)
        counts[0] += count - ones
        counts[1] += ones
    else:
        for at in range(count):
            counts[tags[at] & mask] += 1
