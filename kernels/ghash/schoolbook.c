// Every word of a block times every word of its power, for a word product that also adds.
#include "ghash/element.h"

void ghash_expand_key(ghash_key *key, const ghash_element *h) {
    falling_powers((ghash_element *)key->w, h);
}

// Products that start at even and at odd words are summed apart, so none waits for its neighbour.
GF_INLINE void add_block(gf_word (*sums)[2 * GHASH_WORDS], ghash_element a, const gf_word *power) {
    gf_word held[GHASH_WORDS];
    GF_UNROLL
    for (int j = GHASH_WORDS - 1; j >= 0; j--)
        held[j] = power[j];
    GF_UNROLL
    for (int i = 0; i < GHASH_WORDS; i++) {
        GF_UNROLL
        for (int j = GHASH_WORDS - 1; j >= 0; j--) {
            gf_sum sum = gf_sum_over(sums[(i + j) % 2]);
            gf_sum_add(&sum, i + j, a.w[i], held[j]);
            gf_sum_settle(&sum);
        }
    }
}

GF_INLINE ghash_element hash_group(ghash_element state, const gf_word *powers, const uint8_t *data,
                                   size_t count, bool aligned) {
    gf_word sums[2][2 * GHASH_WORDS] = {{0}};
    add_block(sums, element_sum(state, read_block(data, aligned)), powers);
    for (const uint8_t *end = data + 16 * count; (data += 16) != end;)
        add_block(sums, read_block(data, aligned), powers += GHASH_WORDS);
    GF_UNROLL
    for (int k = 0; k < 2 * GHASH_WORDS; k++)
        sums[0][k] ^= sums[1][k];
    return reduced(sums[0]);
}

#include "ghash/groups.h"
