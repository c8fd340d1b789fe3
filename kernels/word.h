// The machine word that every kernel computes in.
#ifndef GFSIM_WORD_H
#define GFSIM_WORD_H

#include <stdint.h>

// Generated: GF_WORD_BITS, which is 32 or 64.
#include "word_config.h"

#if GF_WORD_BITS == 32
typedef uint32_t gf_word;
#else
typedef uint64_t gf_word;
#endif

// Unoptimised builds would only grow by inlining: nothing folds away afterwards.
#ifdef __OPTIMIZE__
#define GF_INLINE static inline __attribute__((always_inline))
#else
#define GF_INLINE static inline
#endif
#define GF_OUTLINE static __attribute__((noinline, unused))

// Before a loop with constant bounds: its indices and shifts become constants, and the arrays that
// it walks can live in registers.
#define GF_UNROLL _Pragma("GCC unroll 128")

// All ones for the bit 1, zero for 0. The empty statement hides from the compiler that there are
// only two values, so that it cannot turn a masked operation back into a branch.
GF_INLINE gf_word gf_word_mask(gf_word bit) {
    gf_word mask = -bit;
    __asm__("" : "+r"(mask));
    return mask;
}

// a | b, where they have no bit in common. As a sum, it and a shift by up to 3 are one instruction
// of Zba.
#ifdef __riscv_zba
#define GF_JOIN(a, b) ((a) + (b))
#else
#define GF_JOIN(a, b) ((a) | (b))
#endif

// 1 if a is zero, else 0, without a branch.
GF_INLINE gf_word gf_word_is_zero(gf_word a) {
    return (~a & (a - 1)) >> (GF_WORD_BITS - 1);
}

#endif
