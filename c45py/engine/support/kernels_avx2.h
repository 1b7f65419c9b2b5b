/* The AVX2 twins of the loops in kernels.h, which says what each one does. */
#include <immintrin.h>
#include <stddef.h>

#define C45_LOAD(address) _mm256_loadu_si256((const __m256i *)(address))
#define C45_LANES _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)
#define C45_STORE(address, lanes) _mm256_storeu_si256((__m256i *)(address), lanes)

C45_AVX2 int c45_lane_bits(__m256i lanes) { return _mm256_movemask_ps(_mm256_castsi256_ps(lanes)); }

/* The lanes whose bits are set in `bits`, in order, for a permutation that packs them at the front. */
C45_AVX2 __m256i c45_packing(int bits) {
#define C45_RANK(b, lane) __builtin_popcount((b) & ((1 << (lane)) - 1))
#define C45_LANE(b, lane) (((b) >> (lane) & 1) * ((uint64_t)(lane) << 8 * C45_RANK(b, lane)))
#define C45_1(b) C45_LANE(b, 1) | C45_LANE(b, 2) | C45_LANE(b, 3) | C45_LANE(b, 4) | C45_LANE(b, 5) | \
                 C45_LANE(b, 6) | C45_LANE(b, 7)
#define C45_4(b) C45_1(b), C45_1(b + 1), C45_1(b + 2), C45_1(b + 3)
#define C45_16(b) C45_4(b), C45_4(b + 4), C45_4(b + 8), C45_4(b + 12)
#define C45_64(b) C45_16(b), C45_16(b + 16), C45_16(b + 32), C45_16(b + 48)
    static const uint64_t packings[256] = {C45_64(0), C45_64(64), C45_64(128), C45_64(192)};
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(packings + bits)));
}

C45_AVX2 __m256 c45_gaps_of_four(const float *values, double gap) {
    __m256d next = _mm256_sub_pd(_mm256_cvtps_pd(_mm_loadu_ps(values + 1)), _mm256_set1_pd(gap));
    return _mm256_castpd_ps(_mm256_cmp_pd(_mm256_cvtps_pd(_mm_loadu_ps(values)), next, _CMP_LT_OQ));
}

C45_AVX2 int c45_mark_cuts_avx2(const float *values, int32_t *estimates, int start, int end, double gap,
                                int32_t *lowest) {
    const __m256i not_a_cut = _mm256_set1_epi32(C45_NOT_A_CUT);
    __m256i best = not_a_cut;
    int count = 0;
    for (int at = start; at < end; at += 8) {
        __m256 halves = _mm256_shuffle_ps(c45_gaps_of_four(values + at, gap),
                                          c45_gaps_of_four(values + at + 4, gap), 0x88);
        __m256i is_cut = _mm256_and_si256(_mm256_permute4x64_epi64(_mm256_castps_si256(halves), 0xD8),
                                          _mm256_cmpgt_epi32(_mm256_set1_epi32(end - at), C45_LANES));
        __m256i estimate = _mm256_blendv_epi8(not_a_cut, C45_LOAD(estimates + at), is_cut);
        C45_STORE(estimates + at, estimate);
        best = _mm256_min_epi32(best, estimate);
        count += __builtin_popcount(c45_lane_bits(is_cut));
    }
    best = _mm256_min_epi32(best, _mm256_permute2x128_si256(best, best, 1));
    best = _mm256_min_epi32(best, _mm256_shuffle_epi32(best, 0x4E));
    best = _mm256_min_epi32(best, _mm256_shuffle_epi32(best, 0xB1));
    *lowest = _mm256_extract_epi32(best, 0);
    return count;
}

C45_AVX2 int c45_list_up_to_avx2(const uint64_t *records, int count, uint32_t key, uint32_t *places) {
    const __m256i highest = _mm256_set1_epi32((int)key);
    int found = 0;
    for (int at = 0; at < count; at += 8) {
        __m256 halves = _mm256_shuffle_ps(_mm256_castsi256_ps(C45_LOAD(records + at)),
                                          _mm256_castsi256_ps(C45_LOAD(records + at + 4)), 0xDD);
        __m256i keys = _mm256_permute4x64_epi64(_mm256_castps_si256(halves), 0xD8);
        int passes = c45_lane_bits(_mm256_and_si256(_mm256_cmpeq_epi32(_mm256_max_epu32(keys, highest), highest),
                                                    _mm256_cmpgt_epi32(_mm256_set1_epi32(count - at), C45_LANES)));
        C45_STORE(places + found, _mm256_add_epi32(c45_packing(passes), _mm256_set1_epi32(at)));
        found += __builtin_popcount(passes);
    }
    return found;
}

C45_AVX2 int c45_sort_untied_avx2(uint64_t *records, int count) {
    int32_t keys[C45_FEW + 8], places[C45_FEW + 8];
    uint64_t unsorted[C45_FEW];
    int sum = 0;
    for (int at = 0; at < count; at++) {
        unsorted[at] = records[at];
        keys[at] = (int32_t)((uint32_t)(records[at] >> 32) ^ 0x80000000u);
    }
    C45_STORE(keys + count, _mm256_setzero_si256());
    for (int at = 0; at < count; at += 8) {
        __m256i eight = C45_LOAD(keys + at), smaller = _mm256_setzero_si256();
        for (int other = 0; other < count; other++)
            smaller = _mm256_sub_epi32(smaller, _mm256_cmpgt_epi32(eight, _mm256_set1_epi32(keys[other])));
        C45_STORE(places + at, smaller);
    }
    for (int at = 0; at < count; at++) sum += places[at];
    if (sum != count * (count - 1) / 2) return 0;
    for (int at = 0; at < count; at++) records[places[at]] = unsorted[at];
    return 1;
}

C45_AVX2 int c45_count_label_avx2(const uint32_t *tags, int count, uint32_t mask, uint32_t label) {
    return c45_count_label_plain(tags, count, mask, label);
}

C45_AVX2 void c45_rough_terms_avx2(float *left, const float *right, int count) {
    c45_rough_terms_plain(left, right, (count + 7) & ~7);
}

C45_AVX2 int c45_next_within_avx2(const int32_t *estimates, int start, int end, int32_t bar) {
    for (; start < end; start += 8) {
        int within = 255 ^ c45_lane_bits(_mm256_cmpgt_epi32(C45_LOAD(estimates + start), _mm256_set1_epi32(bar)));
        if (within) {
            start += __builtin_ctz(within);
            break;
        }
    }
    return start < end ? start : end;
}

/* Eight places span at most eight counts of a class, so a load and a permutation do for a gather. */
C45_AVX2 void c45_estimate_two_avx2(const uint32_t *tags, int count, uint32_t mask, uint32_t label,
                                    const uint32_t *sizes, const uint32_t *label_terms,
                                    const uint32_t *other_terms, int32_t *estimates) {
#define C45_SEEN(b, lane) ((uint64_t)__builtin_popcount((b) & ((2 << (lane)) - 2)) << 8 * (lane))
#undef C45_1
#define C45_1(b) C45_SEEN(b, 1) | C45_SEEN(b, 2) | C45_SEEN(b, 3) | C45_SEEN(b, 4) | C45_SEEN(b, 5) | \
                 C45_SEEN(b, 6) | C45_SEEN(b, 7)
    static const uint64_t after_first[256] = {C45_64(0), C45_64(64), C45_64(128), C45_64(192)};
    for (int at = 0, seen = 0; at < count; at += 8) {
        __m256i labels = _mm256_and_si256(C45_LOAD(tags + at), _mm256_set1_epi32((int)mask));
        int bits = c45_lane_bits(_mm256_cmpeq_epi32(labels, _mm256_set1_epi32((int)label)));
        int first = seen + (bits & 1);
        __m256i more = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(after_first + bits)));
        __m256i terms = _mm256_add_epi32(
            _mm256_permutevar8x32_epi32(C45_LOAD(label_terms + first), more),
            _mm256_permutevar8x32_epi32(C45_LOAD(other_terms + at + 1 - first), _mm256_sub_epi32(C45_LANES, more)));
        C45_STORE(estimates + at, _mm256_sub_epi32(C45_LOAD(sizes + at + 1), terms));
        seen += __builtin_popcount(bits);
    }
}

/* Looks up 64 branches before it moves any case, since a load may wait for an earlier store's address. */
C45_AVX2 int c45_sift_avx2(float *values, uint32_t *tags, int count, const uint16_t *branches, int shift,
                           float *spare_values, uint32_t *spare_tags) {
    ptrdiff_t at = 0, kept = 0;
    while (at + 8 <= count) {
        int groups = count - at < 64 ? (int)(count - at) / 8 : 8;
        uint64_t leavers = 0;
        for (int group = 0; group < groups; group++) {
            __m256i rows = _mm256_srli_epi32(C45_LOAD(tags + at + 8 * group), shift);
            __m256i branch = _mm256_i32gather_epi32((const int *)branches, rows, 2);
            leavers |= (uint64_t)c45_lane_bits(_mm256_slli_epi32(branch, 31)) << 8 * group;
        }
        for (; groups; groups--, at += 8, leavers >>= 8) {
            __m256i value = C45_LOAD(values + at), tag = C45_LOAD(tags + at);
            __m256i stay = c45_packing(~leavers & 255), leave = c45_packing(leavers & 255);
            C45_STORE(values + kept, _mm256_permutevar8x32_epi32(value, stay));
            C45_STORE(tags + kept, _mm256_permutevar8x32_epi32(tag, stay));
            C45_STORE(spare_values + at - kept, _mm256_permutevar8x32_epi32(value, leave));
            C45_STORE(spare_tags + at - kept, _mm256_permutevar8x32_epi32(tag, leave));
            kept += 8 - __builtin_popcount(leavers & 255);
        }
    }
    for (; at < count; at++) {
        float value = values[at];
        uint32_t tag = tags[at];
        values[kept] = spare_values[at - kept] = value;
        tags[kept] = spare_tags[at - kept] = tag;
        kept += branches[tag >> shift] == 0;
    }
    return (int)kept;
}
