// The loop that MLAGF is made for: Algorithm 1 in chapter 5 of Branović's thesis.
#include "generic/word_mul.h"

// Adds a times b to the b->length + 1 words at r.
static void add_row(word *r, word a, const number *b) {
    for (int j = 0; j < b->length; j++) {
#ifdef BACKEND_MLAGF
        __asm__("mlagf %0, %1, %2, %3" : "+r"(r[j]), "+r"(r[j + 1]) : "r"(a), "r"(b->w[j]));
#else
        word lo;
        word hi;
        WORD_MUL(lo, hi, a, b->w[j]);
        r[j] ^= lo;
        r[j + 1] ^= hi;
#endif
    }
}
