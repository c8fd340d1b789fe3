// The even and the odd coefficients of a word: a = even^2 + x odd^2.
#ifndef GFSIM_FIELD_HALVES_H
#define GFSIM_FIELD_HALVES_H

#include "field/poly.h"

#define GF_HALF_BITS (GF_WORD_BITS / 2)

// Exchanges the two inner quarters of each field of 4 << step bits.
GF_INLINE gf_word halves_exchange(gf_word a, int step) {
    int width = 1 << step;
    gf_word moved = (a ^ a >> width) & GF_ALTERNATING(2 * width) & ~GF_ALTERNATING(width);
#ifdef __riscv_zba
    return a ^ GF_JOIN(moved << width, moved);
#else
    return a ^ moved ^ moved << width;
#endif
}

// Gathers the even bits in the low half and the odd ones in the high half.
GF_INLINE gf_word halves_separate(gf_word a) {
    // Zbkb would be enough, but alone it keeps the cycle counts that users have recorded.
#if defined(__riscv_zbkb) && defined(__riscv_zbb) && GF_WORD_BITS == 32
    __asm__("unzip %0, %1" : "=r"(a) : "r"(a));
#else
    GF_UNROLL
    for (int step = 0; step < GF_LOG2(GF_HALF_BITS); step++)
        a = halves_exchange(a, step);
#endif
    return a;
}

// The inverse of halves_separate.
GF_INLINE gf_word halves_interleave(gf_word a) {
    GF_UNROLL
    for (int step = GF_LOG2(GF_HALF_BITS) - 1; step >= 0; step--)
        a = halves_exchange(a, step);
    return a;
}

#endif
