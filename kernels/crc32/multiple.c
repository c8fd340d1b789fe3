// Division by a multiple of the polynomial that has few terms, as in Russell's Chorba.
//
// The polynomial divides y^300 + y^155 + y^117 + y^89 + 1 for y = x, and so for y = x^GF_WORD_BITS.
// Dividing by that takes four sums for each word. Slicing-by-8 then takes the 300 words that
// remain.
#include <stdbool.h>

#include "crc32/slicing.h"

enum { SPAN = 300, TAPS = 3 };
static const int taps[TAPS] = {155, 117, 89};

// Turns the words from `start` on into quotient words, in place of those SPAN words before. The
// last round gives the remainder, whose words are not fed back.
GF_INLINE void divide_round(gf_word *ring, const crc_word *words, int start, bool is_last) {
    int i = start;
    GF_UNROLL
    for (int wrapped = 0; wrapped <= TAPS; wrapped++) {
        const int stop = wrapped < TAPS ? SPAN - taps[wrapped] : SPAN;
#pragma GCC unroll 16
        for (; i < stop; i++) {
            gf_word tapped[TAPS], sum = words[i - start], own = ring[i];
            GF_UNROLL
            for (int k = 0; k < TAPS; k++)
                tapped[k] = k >= wrapped ? ring[i + taps[k]]
                            : is_last    ? 0
                                         : ring[i + taps[k] - SPAN];
            sum ^= own;
            GF_UNROLL
            for (int k = 0; k < TAPS; k++)
                sum ^= tapped[k];
            ring[i] = sum;
        }
    }
}

uint32_t crc32_words(uint32_t crc, const crc_word *words, size_t count) {
    // Below this, clearing the ring and the last round cost more than the rest saves.
    if (count < 3 * SPAN * 32 / GF_WORD_BITS)
        return crc32_sliced(crc, words, count);
    const size_t first = (count - 1) % SPAN + 1;
    gf_word ring[SPAN];
    __builtin_memset(ring, 0, sizeof ring);
    // The first round is short, and the remainder so far is added to its first word.
    ring[SPAN - first] = crc;
    divide_round(ring, words, SPAN - (int)first, false);
    const crc_word *last = words + count - SPAN;
    for (words += first; words != last; words += SPAN)
        divide_round(ring, words, 0, false);
    divide_round(ring, last, 0, true);
    return crc32_sliced(0, ring, SPAN);
}
