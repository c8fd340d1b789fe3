// The product of two words as polynomials: an instruction, or else a call.
#ifndef GFSIM_GENERIC_WORD_MUL_H
#define GFSIM_GENERIC_WORD_MUL_H

#include "generic/number.h"

// Generated: one of BACKEND_PORTABLE, BACKEND_ZBC, BACKEND_MULGF and BACKEND_MLAGF.
#include "generic_backend.h"

// Macros, so that an unoptimised build has the bare instruction where the call was, as Branović's
// had. `lo` and `hi` are the words that take the result.
#if defined(BACKEND_PORTABLE)
void gf_word_mul(word *lo, word *hi, word a, word b);
#define WORD_MUL(lo, hi, a, b) gf_word_mul(&(lo), &(hi), a, b)
#elif defined(BACKEND_ZBC)
#define WORD_MUL(lo, hi, a, b)                                                                     \
    __asm__("clmul %0, %2, %3\n\tclmulh %1, %2, %3" : "=&r"(lo), "=r"(hi) : "r"(a), "r"(b))
#else
#include "gfsim_isa.h"
#define WORD_MUL(lo, hi, a, b) __asm__("mulgf %0, %1, %2, %3" : "=r"(lo), "=r"(hi) : "r"(a), "r"(b))
#endif

#endif
