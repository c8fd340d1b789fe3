// A comb over the 256 multiples of h by a byte, which take 4 KiB. Addresses depend on the key.
#include "ghash/element.h"

void ghash_expand_key(ghash_key *key, const ghash_element *h) {
    ghash_element *multiples = (ghash_element *)key->w;
    multiples[0] = (ghash_element){{0}};
    for (int i = 1; i < 256; i++)
        multiples[i] = i % 2 ? element_sum(multiples[i - 1], *h) : times_x(multiples[i / 2]);
}

GF_INLINE ghash_element hash_group(ghash_element state, const gf_word *table, const uint8_t *data,
                                   size_t count, bool aligned) {
    (void)count;
    const ghash_element a = element_sum(state, read_block(data, aligned));
    gf_word c[2 * GHASH_WORDS] = {0};
    GF_UNROLL
    for (int shift = GF_WORD_BITS - 8; shift >= 0; shift -= 8) {
        GF_UNROLL
        for (int k = 2 * GHASH_WORDS - 1; k >= 0; k--)
            c[k] = poly_shifted_up(c[k], k ? c[k - 1] : 0, 8);
        GF_UNROLL
        for (int i = 0; i < GHASH_WORDS; i++) {
            const gf_word offset = (shift ? a.w[i] >> (shift - 4) : a.w[i] << 4) & 0xff0;
            const ghash_element multiple = *(const ghash_element *)((const char *)table + offset);
            GF_UNROLL
            for (int j = 0; j < GHASH_WORDS; j++)
                c[i + j] ^= multiple.w[j];
        }
    }
    return reduced(c);
}

#include "ghash/groups.h"
