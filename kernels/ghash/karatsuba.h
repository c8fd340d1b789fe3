// Karatsuba's product of two elements, as 3 or 9 word products. Those of a group of blocks are
// summed before they are put together, so that the blocks share that work and the reduction.
#ifndef GFSIM_GHASH_KARATSUBA_H
#define GFSIM_GHASH_KARATSUBA_H

#include "ghash/element.h"

typedef gf_word digit;
#include "join_halves.h"

#define GHASH_TERMS (GHASH_WORDS == 2 ? 3 : 9)

// In threes: a low word, a high word and their sum. Three threes are two halves and their sum.
GF_INLINE void karatsuba_terms(gf_word *terms, ghash_element a) {
    GF_UNROLL
    for (int k = 0; k < GHASH_TERMS; k++)
        terms[k] = k % 3 == 2 ? terms[k - 2] ^ terms[k - 1]
                   : k < 6    ? a.w[(k / 3 * 2 + k % 3) % GHASH_WORDS]
                              : terms[k - 6] ^ terms[k - 3];
}

// From the two words of each term's product.
GF_INLINE ghash_element karatsuba_reduced(const gf_word *products) {
    gf_word halves[12], c[8];
    GF_UNROLL
    for (int k = 0; k < GHASH_TERMS / 3; k++)
        join_halves(halves + 4 * k, products + 6 * k, products + 6 * k + 2, products + 6 * k + 4,
                    1);
    if (GHASH_WORDS == 2)
        return reduced(halves);
    join_halves(c, halves, halves + 4, halves + 8, 2);
    return reduced(c);
}

#endif
