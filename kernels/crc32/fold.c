// Folding: a word times a power of x modulo the polynomial is added to the two words that lie
// CRC_FOLD_WORDS further on, which leaves the remainder as it was.
#include "crc32/barrett.h"

enum { SPAN = CRC_FOLD_WORDS };

// `held` has SPAN words, and then what has been added to the word after them.
GF_INLINE void fold_onto(gf_word *next, const gf_word *held, const crc_word *words) {
    gf_sum sum = gf_sum_over(next);
    GF_UNROLL
    for (int i = 0; i < SPAN; i++)
        next[i] = words[i];
    next[0] ^= held[SPAN];
    next[SPAN] = 0;
    // Neighbouring products share a word, so every other one goes first.
    GF_UNROLL
    for (int k = 0; k < SPAN; k++) {
        const int i = 2 * k % SPAN + 2 * k / SPAN;
        gf_sum_add(&sum, i, held[i], CRC_FOLD);
    }
    gf_sum_settle(&sum);
}

uint32_t crc32_words(uint32_t crc, const crc_word *words, size_t count) {
    if (count <= 3 * SPAN)
        return word_by_word(crc, words, count);
    // Two rounds at a time need no copies. One word must be left for the last carry.
    const crc_word *end = words + count, *last = end - 2 * SPAN;
    gf_word held[SPAN + 1], other[SPAN + 1];
    GF_UNROLL
    for (int i = 0; i < SPAN; i++)
        held[i] = words[i];
    held[0] ^= crc;
    held[SPAN] = 0;
    for (words += SPAN; words < last; words += 2 * SPAN) {
        fold_onto(other, held, words);
        fold_onto(held, other, words + SPAN);
    }
    crc = 0;
    GF_UNROLL
    for (int i = 0; i <= SPAN; i++)
        crc = remainder_of(crc ^ held[i] ^ (i == SPAN ? *words : 0));
    return word_by_word(crc, words + 1, (size_t)(end - words) - 1);
}
