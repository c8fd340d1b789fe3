// r = a² + b t, where the curve's b is the one word EC_SHORT_B: a row of word products.
#ifndef GFSIM_CURVE_SHORT_B_H
#define GFSIM_CURVE_SHORT_B_H

#include "curve/coefficients.h"
#include "field/inline.h"

#if GF_IN_REGISTERS

GF_INLINE void ec_sqr_plus_times_b(gf_t *r, const gf_t *a, const gf_t *t) {
    const gf_limb b = {EC_SHORT_B, 0};
    gf_limb odd[GF_LIMBS];
    gf_wide_t c;
    gf_poly_sqr(&c, a);
    GF_UNROLL
    for (int i = 0; i < GF_LIMBS; i++) {
        c.v[i] ^= VEC_CLMUL(t->v[i], 0, b, 0);
        odd[i] = VEC_CLMUL(t->v[i], 1, b, 0);
    }
    GF_UNROLL
    for (int i = 0; i <= GF_LIMBS; i++)
        c.v[i] ^= vec_at_word(odd, 2 * GF_LIMBS, 2 * i - 1);
    gf_reduce(r, &c);
}

#else

#include "field/poly.h"

#if EC_SHORT_B_MULTIPLIES
#include GF_WORD_MUL_FILE

#include "field/sum.h"

#include "field/mul/rows.h"

GF_INLINE void add_times_b(gf_word *c, const gf_t *t) {
    gf_sum sum = gf_sum_over(c);
    poly_add_row(&sum, 0, EC_SHORT_B, t->w, GF_WORDS);
    gf_sum_settle(&sum);
}
#else
// b is public, so without a multiplier each of its terms is a shift.
GF_INLINE void add_times_b(gf_word *c, const gf_t *t) {
    GF_UNROLL
    for (int i = 0; i < GF_WORDS; i++) {
        GF_UNROLL
        for (int bit = 0; bit < GF_WORD_BITS; bit++)
            if ((gf_word)EC_SHORT_B >> bit & 1)
                poly_add_word(c + i, t->w[i], GF_WORD_BITS, bit);
    }
}
#endif

// Less than a word spills past x^m, and f's other terms are so low that one fold clears it.
GF_OUTLINE void ec_add_times_b(gf_t *r, const gf_t *t) {
    gf_word c[GF_WORDS + 1];
    GF_UNROLL
    for (int i = 0; i < GF_WORDS; i++)
        c[i] = r->w[i];
    c[GF_WORDS] = 0;
    add_times_b(c, t);
    gf_word excess = c[GF_WORDS] << (GF_WORD_BITS - GF_TOP_BITS);
    excess |= c[GF_WORDS - 1] >> 1 >> (GF_TOP_BITS - 1);
    c[GF_WORDS - 1] &= GF_TOP_MASK;
    GF_UNROLL
    for (int k = 0; k < GF_TERM_COUNT; k++)
        poly_add_word(c, excess, 63 - __builtin_clzll(EC_SHORT_B), gf_terms[k]);
    GF_UNROLL
    for (int i = 0; i < GF_WORDS; i++)
        r->w[i] = c[i];
}

// r must not be t.
GF_INLINE void ec_sqr_plus_times_b(gf_t *r, const gf_t *a, const gf_t *t) {
    GF_COUNTED(add, 1);
    gf_sqr(r, a);
    ec_add_times_b(r, t);
}

#endif

#endif
