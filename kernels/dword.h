// What the word products in field/word_mul/ are written with.
#ifndef GFSIM_DWORD_H
#define GFSIM_DWORD_H

#include "word.h"

// No instruction is scheduled across this. RISC-V's cores here issue in order, so the methods are
// written in the order that hides their latencies.
#ifdef __riscv
#define GF_IN_ORDER() __asm__ volatile("" :)
#else
#define GF_IN_ORDER() ((void)0)
#endif

// Makes the compiler keep a value in a register, and not compute it again for each use.
#define GF_KEEP(variable) __asm__("" : "+r"(variable))

// The product of two words.
typedef struct {
    gf_word lo, hi;
} gf_dword;

// A word of a polynomial times x^shift, for 0 < shift < GF_WORD_BITS, given the word below it.
GF_INLINE gf_word poly_shifted_up(gf_word word, gf_word below, int shift) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): no caller passes 0.
    return GF_JOIN(word << shift, below >> (GF_WORD_BITS - shift));
}

#endif
