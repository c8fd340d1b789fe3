// What the methods share: sizes, and polynomials as arrays of words.
#ifndef GFSIM_FIELD_POLY_H
#define GFSIM_FIELD_POLY_H

#include "dword.h"
#include "field/field.h"

// Words for `bits` coefficients.
#define GF_WORDS_FOR(bits) (((bits) + GF_WORD_BITS - 1) / GF_WORD_BITS)
#define GF_LOG2(n) (31 - __builtin_clz(n))
#define GF_PRODUCT_WORDS GF_WORDS_FOR(2 * GF_M - 1)

// The coefficients in an element's top word.
#define GF_TOP_BITS (GF_M - (GF_WORDS - 1) * GF_WORD_BITS)
#define GF_TOP_MASK (~(gf_word)0 >> (GF_WORD_BITS - GF_TOP_BITS))

// f = x^m + the sum of x^gf_terms[i]. The exponents fall, and the last is 0.
static const int gf_terms[] = {GF_TERMS};
#define GF_TERM_COUNT ((int)(sizeof gf_terms / sizeof gf_terms[0]))

// A word with the low `width` bits of each 2 * width set: 0x55..., 0x33..., 0x0f... and so on.
#define GF_ALTERNATING(width) (~(gf_word)0 / (((gf_word)1 << (width)) + 1))

// Before the outer of two loops over the words: square code is unrolled only while it stays small.
#if GF_WORDS <= GF_STRAIGHT_WORDS
#define GF_UNROLL_ROWS GF_UNROLL
#else
#define GF_UNROLL_ROWS _Pragma("GCC unroll 1")
#endif

// A product, square or reduction: part of gf_mul and gf_sqr, or a function of its own.
#if GF_FUSED
#define GF_STAGE GF_INLINE
#else
#define GF_STAGE GF_OUTLINE
#endif

// Word `index` of x^position (f - x^m).
GF_INLINE gf_word gf_terms_word(int position, int index) {
    gf_word word = 0;
    GF_UNROLL
    for (int k = 0; k < GF_TERM_COUNT; k++)
        if ((position + gf_terms[k]) / GF_WORD_BITS == index)
            word |= (gf_word)1 << (position + gf_terms[k]) % GF_WORD_BITS;
    return word;
}

// c += a, of n words.
GF_INLINE void poly_add(gf_word *c, const gf_word *a, int n) {
    gf_word x = c[0], y = a[0];
    GF_UNROLL
    for (int i = 0; i < n; i++) {
        gf_word next_x = c[GF_AHEAD(i, n)], next_y = a[GF_AHEAD(i, n)];
        c[i] = x ^ y;
        x = next_x;
        y = next_y;
    }
}

// c += t x^position, for a t of at most `bits` bits.
GF_INLINE void poly_add_word(gf_word *c, gf_word t, int bits, int position) {
    int word = position / GF_WORD_BITS, shift = position % GF_WORD_BITS;
    c[word] ^= t << shift;
    if (shift + bits > GF_WORD_BITS)
        c[word + 1] ^= t >> 1 >> (GF_WORD_BITS - 1 - shift);
}

// The padding word that a vector may hold beyond the element.
GF_INLINE void gf_clear_padding(gf_t *r) {
    for (unsigned i = GF_WORDS; i < sizeof r->w / sizeof r->w[0]; i++)
        r->w[i] = 0;
}

#endif
