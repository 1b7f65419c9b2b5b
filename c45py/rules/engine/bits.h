/* Loops over sets of cases, with a bit for each case. kernels.h explains the twins and `vectors`. */
#ifndef C45_BITS_H
#define C45_BITS_H

#include <stddef.h>

#include "kernels.h"

/* A set's number of words is a multiple of this, so that a block stays in vector registers. */
#define C45_BLOCK_WORDS 16

C45_LOOP int c45_count_bits(uint64_t word) {
#ifdef __GNUC__
    return __builtin_popcountll(word);
#else
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
#endif
}

/* A word that has cases which fail exactly one condition, and those of them in the rule's class. */
typedef struct {
    uint64_t cases, of_class;
    size_t place;
} c45_near_miss;

/* Counts the cases in all `count` sets into used[count], and those in all but set j into used[j].
 * `right` gets the same counts within `of_class`. `misses` is room for `words` entries. */
C45_LOOP void c45_count_meeting_plain(const uint64_t *const *sets, int count, const uint64_t *everyone,
                                      const uint64_t *of_class, size_t words, c45_near_miss *misses,
                                      int32_t *used, int32_t *right) {
    size_t n_misses = 0;
    int32_t all_used = 0, all_right = 0;
    for (size_t start = 0; start < words; start += C45_BLOCK_WORDS) {
        uint64_t fails_none[C45_BLOCK_WORDS], fails_one_at_most[C45_BLOCK_WORDS];
        for (int at = 0; at < C45_BLOCK_WORDS; at++) fails_none[at] = everyone[start + at];
        for (int at = 0; at < C45_BLOCK_WORDS; at++) fails_one_at_most[at] = everyone[start + at];
        for (int set = 0; set < count; set++) {
            const uint64_t *meets = sets[set] + start;
            for (int at = 0; at < C45_BLOCK_WORDS; at++) {
                fails_one_at_most[at] = (fails_one_at_most[at] & meets[at]) | fails_none[at];
                fails_none[at] &= meets[at];
            }
        }
        for (int at = 0; at < C45_BLOCK_WORDS; at++) {
            uint64_t fails_one = fails_one_at_most[at] ^ fails_none[at], own = of_class[start + at];
            all_used += c45_count_bits(fails_none[at]);
            all_right += c45_count_bits(fails_none[at] & own);
            misses[n_misses].cases = fails_one;
            misses[n_misses].of_class = fails_one & own;
            misses[n_misses].place = start + at;
            n_misses += fails_one != 0;
        }
    }
    for (int set = 0; set < count; set++) {
        const uint64_t *meets = sets[set];
        int32_t more_used = 0, more_right = 0;
        for (size_t at = 0; at < n_misses; at++) {
            uint64_t fails = ~meets[misses[at].place];
            more_used += c45_count_bits(misses[at].cases & fails);
            more_right += c45_count_bits(misses[at].of_class & fails);
        }
        used[set] = all_used + more_used;
        right[set] = all_right + more_right;
    }
    used[count] = all_used;
    right[count] = all_right;
}

#ifdef C45_AVX2
C45_AVX2 void c45_count_meeting_avx2(const uint64_t *const *sets, int count, const uint64_t *everyone,
                                     const uint64_t *of_class, size_t words, c45_near_miss *misses,
                                     int32_t *used, int32_t *right) {
    c45_count_meeting_plain(sets, count, everyone, of_class, words, misses, used, right);
}
#endif

#define c45_count_meeting(vectors, ...) C45_PICK(vectors, c45_count_meeting, (__VA_ARGS__))

#endif
