/* The engine's innermost loops.
 *
 * Each is written once in plain C. Where GCC or Clang targets x86-64 it is compiled a second time for
 * AVX2, or has a twin in kernels_avx2.h, and `vectors` chooses at run time. Both give the same result.
 * Arrays come from an Arena, which pads them, so a twin may touch a register's width past the end.
 */
#ifndef C45_KERNELS_H
#define C45_KERNELS_H

#include <stdint.h>
#include <string.h>

#define C45_NOT_A_CUT INT32_MAX

/* Windows is left out because MinGW's GCC does not align the stack for 32-byte vectors. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define C45_LOOP static inline __attribute__((always_inline))
#define C45_AVX2 static inline __attribute__((target("avx2,popcnt")))
#define C45_PICK(vectors, name, arguments) ((vectors) ? name##_avx2 arguments : name##_plain arguments)
static inline int c45_has_vectors(void) { return __builtin_cpu_supports("avx2") != 0; }
#else
#define C45_LOOP static inline
#define C45_PICK(vectors, name, arguments) name##_plain arguments
static inline int c45_has_vectors(void) { return 0; }
#endif

#ifdef __GNUC__
#define c45_prefetch(address) __builtin_prefetch(address)
#else
#define c45_prefetch(address) ((void)0)
#endif

/* The place of the lowest bit that is set. There is one. */
static inline int c45_lowest_set_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int place = 0;
    while (!(bits >> place & 1)) place++;
    return place;
#endif
}

/* Strikes out the places from `start` to `end` where the next value is no more than `gap` above.
 * Returns how many are left, and their lowest estimate. */
C45_LOOP int c45_mark_cuts_plain(const float *values, int32_t *estimates, int start, int end, double gap,
                                 int32_t *lowest) {
    int32_t best = C45_NOT_A_CUT;
    int count = 0;
    for (int at = start; at < end; at++) {
        int is_cut = values[at] < values[at + 1] - gap;
        int32_t estimate = is_cut ? estimates[at] : C45_NOT_A_CUT;
        estimates[at] = estimate;
        best = estimate < best ? estimate : best;
        count += is_cut;
    }
    *lowest = best;
    return count;
}

/* The first place from `start` whose estimate is at most `bar`, or `end`. */
C45_LOOP int c45_next_within_plain(const int32_t *estimates, int start, int end, int32_t bar) {
    while (start < end && estimates[start] > bar) start++;
    return start;
}

/* How many tags hold the class `label`. */
C45_LOOP int c45_count_label_plain(const uint32_t *tags, int count, uint32_t mask, uint32_t label) {
    int found = 0;
    for (int at = 0; at < count; at++) found += (tags[at] & mask) == label;
    return found;
}

/* Estimates for a node of two classes, `label` and one other: the size term of each place, less the
 * terms of the two classes' counts so far. All wrap around together. */
C45_LOOP void c45_estimate_two_plain(const uint32_t *tags, int count, uint32_t mask, uint32_t label,
                                     const uint32_t *sizes, const uint32_t *label_terms,
                                     const uint32_t *other_terms, int32_t *estimates) {
    for (int at = 0, seen = 0; at < count; at++) {
        seen += (tags[at] & mask) == label;
        estimates[at] = (int32_t)(sizes[at + 1] - label_terms[seen] - other_terms[at + 1 - seen]);
    }
}

/* Moves the cases of branch 0 to the front, and the others to the spare arrays, both in order.
 * Returns how many stay. */
C45_LOOP int c45_sift_plain(float *values, uint32_t *tags, int count, const uint16_t *branches, int shift,
                            float *spare_values, uint32_t *spare_tags) {
    int kept = 0;
    for (int at = 0; at < count; at++) {
        float value = values[at];
        uint32_t tag = tags[at];
        values[kept] = spare_values[at - kept] = value;
        tags[kept] = spare_tags[at - kept] = tag;
        kept += branches[tag >> shift] == 0;
    }
    return kept;
}

/* x lg x, within 4 float32 roundings of x (|lg x| + 2); about 0 for x <= 0. */
C45_LOOP float c45_rough_x_lg_x(float x) {
    int32_t bits, exponent;
    float mantissa, z, z2;
    memcpy(&bits, &x, sizeof bits);
    bits = bits > 0x0D800000 ? bits : 0x0D800000; /* 2^-100 */
    memcpy(&x, &bits, sizeof x);
    /* This exponent leaves the mantissa within a factor of sqrt 2 of 1. */
    exponent = (int32_t)(((uint32_t)bits + (0x3F800000 - 0x3F3504F3)) >> 23) - 127;
    bits = (int32_t)((uint32_t)bits - ((uint32_t)exponent << 23));
    memcpy(&mantissa, &bits, sizeof mantissa);
    z = (mantissa - 1) / (mantissa + 1);
    z2 = z * z; /* the series of 2 atanh z / ln 2 */
    return x * ((float)exponent + z * (2.88539008f + z2 * (0.96179669f + z2 * (0.57707802f + z2 * 0.4260f))));
}

/* Replaces each of `left` by x lg x of itself, plus that of its partner in `right`. */
C45_LOOP void c45_rough_terms_plain(float *left, const float *right, int count) {
    for (int at = 0; at < count; at++) left[at] = c45_rough_x_lg_x(left[at]) + c45_rough_x_lg_x(right[at]);
}

/* Lists the places of the records whose high half is at most `key`. Returns how many there are. */
C45_LOOP int c45_list_up_to_plain(const uint64_t *records, int count, uint32_t key, uint32_t *places) {
    int found = 0;
    for (int at = 0; at < count; at++) {
        places[found] = (uint32_t)at;
        found += records[at] >> 32 <= key;
    }
    return found;
}

/* Sorts at most C45_FEW records by their high halves and returns 1, unless two of those are equal.
 * It counts the smaller records for each, which pays only with vectors, so the plain twin declines. */
#define C45_FEW 32
C45_LOOP int c45_sort_untied_plain(uint64_t *records, int count) { return (void)records, count < 2; }

#ifdef C45_AVX2
#include "kernels_avx2.h"
#endif

#define c45_mark_cuts(vectors, ...) C45_PICK(vectors, c45_mark_cuts, (__VA_ARGS__))
#define c45_next_within(vectors, ...) C45_PICK(vectors, c45_next_within, (__VA_ARGS__))
#define c45_count_label(vectors, ...) C45_PICK(vectors, c45_count_label, (__VA_ARGS__))
#define c45_estimate_two(vectors, ...) C45_PICK(vectors, c45_estimate_two, (__VA_ARGS__))
#define c45_sort_untied(vectors, ...) C45_PICK(vectors, c45_sort_untied, (__VA_ARGS__))
#define c45_list_up_to(vectors, ...) C45_PICK(vectors, c45_list_up_to, (__VA_ARGS__))
#define c45_sift(vectors, ...) C45_PICK(vectors, c45_sift, (__VA_ARGS__))
#define c45_rough_terms(vectors, ...) C45_PICK(vectors, c45_rough_terms, (__VA_ARGS__))

#endif
