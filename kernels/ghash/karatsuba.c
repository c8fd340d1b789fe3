// Karatsuba's terms on the back end's word product. The key holds the terms of each power.
#include "ghash/karatsuba.h"

void ghash_expand_key(ghash_key *key, const ghash_element *h) {
    ghash_element powers[GHASH_GROUP];
    falling_powers(powers, h);
    for (int i = 0; i < GHASH_GROUP; i++)
        karatsuba_terms(key->w + GHASH_TERMS * i, powers[i]);
}

// A low word's product ends where the high word's begins, and only their sum is needed. So the two
// share a word, five words serve for three products, and all of them fit the registers.
GF_INLINE void add_block(gf_word *sums, ghash_element a, const gf_word *power) {
    gf_sum sum = gf_sum_over(sums);
    gf_word terms[GHASH_TERMS], next = power[0];
    karatsuba_terms(terms, a);
    GF_UNROLL
    for (int k = 0; k < GHASH_TERMS; k++) {
        const gf_word factor = next;
        next = power[k + 1 < GHASH_TERMS ? k + 1 : k];
        gf_sum_add(&sum, k / 3 * 5 + (k % 3 == 2 ? 3 : k % 3), terms[k], factor);
    }
    gf_sum_settle(&sum);
}

GF_INLINE ghash_element hash_group(ghash_element state, const gf_word *powers, const uint8_t *data,
                                   size_t count, bool aligned) {
    gf_word sums[GHASH_TERMS / 3 * 5] = {0}, products[2 * GHASH_TERMS];
    add_block(sums, element_sum(state, read_block(data, aligned)), powers);
    for (const uint8_t *end = data + 16 * count; (data += 16) != end;)
        add_block(sums, read_block(data, aligned), powers += GHASH_TERMS);
    GF_UNROLL
    for (int k = 0; k < 2 * GHASH_TERMS; k++)
        products[k] = k % 6 == 2 ? 0 : sums[k / 6 * 5 + k % 6 - (k % 6 > 2)];
    return karatsuba_reduced(products);
}

#include "ghash/groups.h"
