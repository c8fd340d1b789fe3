// A square puts a zero after every bit. A table does so for each byte.
#include "generic/field.h"

#define TWO_BITS(high) (high), (high) + 1, (high) + 4, (high) + 5
#define FOUR_BITS(high)                                                                            \
    TWO_BITS(high), TWO_BITS((high) + 0x10), TWO_BITS((high) + 0x40), TWO_BITS((high) + 0x50)
#define SIX_BITS(high)                                                                             \
    FOUR_BITS(high), FOUR_BITS((high) + 0x100), FOUR_BITS((high) + 0x400), FOUR_BITS((high) + 0x500)

static const unsigned short spread[256] = {SIX_BITS(0), SIX_BITS(0x1000), SIX_BITS(0x4000),
                                           SIX_BITS(0x5000)};

// A function of its own at every optimisation level, as in Branović's profiles.
static __attribute__((noinline)) void gf_word_sqr(word *r, word a) {
    word low = 0;
    word high = 0;
    for (int shift = 0; shift < WORD_BITS / 2; shift += 8) {
        low |= (word)spread[a >> shift & 0xff] << 2 * shift;
        high |= (word)spread[a >> (WORD_BITS / 2 + shift) & 0xff] << 2 * shift;
    }
    r[0] = low;
    r[1] = high;
}

void gf_poly_sqr(word *r, const word *a, int length) {
    for (int i = 0; i < length; i++, r += 2)
        gf_word_sqr(r, a[i]);
}
