// Karatsuba's product of two elements, as 3 or 9 word products. Those of a group of blocks are
// summed before they are put together, so that the blocks share that work and the reduction.
#ifndef GFSIM_GHASH_KARATSUBA_H
#define GFSIM_GHASH_KARATSUBA_H

#include "ghash/element.h"

#define GHASH_TERMS (GHASH_WORDS == 2 ? 3 : 9)

// In threes: a low word, a high word and their sum. Three threes are two halves and their sum.
GF_INLINE void karatsuba_terms(gf_word *terms, ghash_element a) {
    GF_UNROLL
    for (int k = 0; k < GHASH_TERMS; k++)
        terms[k] = k % 3 == 2 ? terms[k - 2] ^ terms[k - 1]
                   : k < 6    ? a.w[(k / 3 * 2 + k % 3) % GHASH_WORDS]
                              : terms[k - 6] ^ terms[k - 3];
}

// c = low + y (low + high + middle) + y^2 high, where each has 2n words and y is n words.
GF_INLINE void karatsuba_join(gf_word *c, const gf_word *three, int n) {
    const gf_word *low = three, *high = low + 2 * n, *middle = high + 2 * n;
    GF_UNROLL
    for (int i = 0; i < n; i++) {
        const gf_word shared = low[n + i] ^ high[i];
        c[i] = low[i];
        c[n + i] = shared ^ low[i] ^ middle[i];
        c[2 * n + i] = shared ^ high[n + i] ^ middle[n + i];
        c[3 * n + i] = high[n + i];
    }
}

// From the two words of each term's product.
GF_INLINE ghash_element karatsuba_reduced(const gf_word *products) {
    gf_word halves[12], c[8];
    GF_UNROLL
    for (int k = 0; k < GHASH_TERMS / 3; k++)
        karatsuba_join(halves + 4 * k, products + 6 * k, 1);
    if (GHASH_WORDS == 2)
        return reduced(halves);
    karatsuba_join(c, halves, 2);
    return reduced(c);
}

#endif
