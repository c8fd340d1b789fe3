// Reduction by funnel shifts, for any modulus f. From the top down, it takes a word q of the
// quotient from the bits above x^m, and adds q (f - x^m) below them.
#include "gfsim_isa.h"

enum { BITS = GF_WORD_BITS, TOP = GF_M / BITS, QUOTIENT_WORDS = (GF_M - 2) / BITS + 1 };

static const int terms[] = {GF_TERMS};
enum { TERMS = sizeof terms / sizeof terms[0] };

// A term within a word of x^m feeds q back into itself. Each pass settles more of its top bits.
static inline __attribute__((always_inline)) gf_word quotient(gf_word excess) {
    gf_word q = excess;
    for (int settled = GF_M - terms[0]; settled < BITS; settled += GF_M - terms[0]) {
        gf_word before = q;
        q = excess;
        for (int k = 0; k < TERMS; k++)
            if (GF_M - terms[k] < BITS)
                q ^= before >> (GF_M - terms[k]);
    }
    return q;
}

void gf_reduce(gf_t *r, const gf_wide_t *c) {
    gf_word sum[2 * GF_WORDS + 1], above = 0;
    GF_UNROLL
    for (int i = 0; i <= 2 * GF_WORDS; i++)
        sum[i] = i * BITS <= 2 * GF_M - 2 ? c->w[i] : 0;

    GF_UNROLL
    for (int i = QUOTIENT_WORDS - 1; i >= 0; i--) {
        gf_word q = quotient(gfsim_funnel(sum[TOP + i + 1], sum[TOP + i], GF_M % BITS));
        GF_UNROLL
        for (int k = 0; k < TERMS; k++) {
            int word = i + terms[k] / BITS, shift = terms[k] % BITS;
            // Usually q's low bits wait, and go in with the top bits of the next q. They cannot
            // where that q depends on them.
            bool waits = terms[k] / BITS + 1 < TOP;
            if (shift == 0 || !waits || i == 0)
                sum[word] ^= q << shift;
            if (shift != 0 && i * BITS + BITS - shift <= GF_M - 2)
                sum[word + 1] ^= waits ? gfsim_funnel(above, q, BITS - shift) : q >> (BITS - shift);
        }
        above = q;
    }

    sum[TOP] &= ((gf_word)1 << GF_M % BITS) - 1;
    GF_UNROLL
    for (int i = 0; i < GF_WORDS; i++)
        r->w[i] = sum[i];
}
