// What GHASH's methods share: reading blocks, and the reduction.
#ifndef GFSIM_GHASH_ELEMENT_H
#define GFSIM_GHASH_ELEMENT_H

#include "ghash/ghash.h"
#include "word_product.h"

// x^127 + x^126 + x^121, in the top word.
#define GHASH_TOP_TERMS ((gf_word)0xc2 << (GF_WORD_BITS - 8))

// A core may trap on a load that is not aligned.
GF_INLINE bool is_aligned(const uint8_t *data) {
    return (uintptr_t)data % sizeof(gf_word) == 0;
}

GF_INLINE gf_word bytes_reversed(gf_word a) {
#if defined(__riscv_zbb) || defined(__riscv_zbkb)
    __asm__("rev8 %0, %1" : "=r"(a) : "r"(a));
    return a;
#elif defined(__riscv)
    GF_UNROLL
    for (int width = 8; width < GF_WORD_BITS / 2; width *= 2) {
        const gf_word mask = ~(gf_word)0 / (((gf_word)1 << width) + 1);
        a = (a >> width & mask) | (a & mask) << width;
    }
    return a >> GF_WORD_BITS / 2 | a << GF_WORD_BITS / 2;
#else
    return (gf_word)(__builtin_bswap64(a) >> (64 - GF_WORD_BITS));
#endif
}

GF_INLINE ghash_element read_block(const uint8_t *data, bool aligned) {
    typedef gf_word __attribute__((may_alias)) any_word;
    ghash_element a = {{0}};
    GF_UNROLL
    for (int i = 0; i < (aligned ? GHASH_WORDS : 16); i++) {
        if (aligned)
            a.w[i] = ((const any_word *)data)[GHASH_WORDS - 1 - i];
        else
            a.w[i / sizeof(gf_word)] |= (gf_word)data[15 - i] << 8 * (i % sizeof(gf_word));
    }
    GF_UNROLL
    for (int i = 0; i < GHASH_WORDS; i++)
        a.w[i] = aligned ? bytes_reversed(a.w[i]) : a.w[i];
    return a;
}

GF_INLINE ghash_element element_sum(ghash_element a, ghash_element b) {
    GF_UNROLL
    for (int i = 0; i < GHASH_WORDS; i++)
        a.w[i] ^= b.w[i];
    return a;
}

GF_INLINE ghash_element times_x(ghash_element a) {
    const gf_word overflow = gf_word_mask(a.w[GHASH_WORDS - 1] >> (GF_WORD_BITS - 1));
    GF_UNROLL
    for (int i = GHASH_WORDS - 1; i >= 0; i--)
        a.w[i] = poly_shifted_up(a.w[i], i ? a.w[i - 1] : overflow, 1);
    a.w[GHASH_WORDS - 1] ^= overflow & GHASH_TOP_TERMS;
    return a;
}

// c / x^128, for a c of 2 GHASH_WORDS words. The modulus is 1 in its low 64 bits, so each low word
// is itself the multiple of the modulus that clears it.
GF_INLINE ghash_element reduced(gf_word *c) {
    ghash_element r;
    GF_UNROLL
    for (int i = 0; i < GHASH_WORDS; i++) {
        const gf_word q = c[i];
#if GF_HAS_MULTIPLIER
        const gf_dword top = gf_word_mul(q, GHASH_TOP_TERMS);
#else
        const gf_dword top = {(q ^ q << 5 ^ q << 6) << (GF_WORD_BITS - 7),
                              q >> 1 ^ q >> 2 ^ q >> 7};
#endif
        c[i + GHASH_WORDS - 1] ^= top.lo;
        c[i + GHASH_WORDS] ^= q ^ top.hi;
    }
    GF_UNROLL
    for (int i = 0; i < GHASH_WORDS; i++)
        r.w[i] = c[GHASH_WORDS + i];
    return r;
}

// h^GHASH_GROUP down to h, each product divided by x^128.
GF_INLINE void falling_powers(ghash_element *powers, const ghash_element *h) {
    powers[GHASH_GROUP - 1] = *h;
    for (int k = GHASH_GROUP - 1; k > 0; k--) {
        gf_word c[2 * GHASH_WORDS] = {0};
        gf_sum sum = gf_sum_over(c);
        for (int i = 0; i < GHASH_WORDS * GHASH_WORDS; i++)
            gf_sum_add(&sum, i / GHASH_WORDS + i % GHASH_WORDS, powers[k].w[i / GHASH_WORDS],
                       h->w[i % GHASH_WORDS]);
        gf_sum_settle(&sum);
        powers[k - 1] = reduced(c);
    }
}

#endif
