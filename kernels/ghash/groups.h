// Aggregated reduction: n blocks are multiplied by h^n down to h, and the sum is reduced once.
// The includer defines hash_group, which takes the key from the highest power that it needs.

GF_INLINE void hash_groups(ghash_element *state, const ghash_key *key, const uint8_t *data,
                           size_t blocks, bool aligned) {
    while (blocks > 0) {
        const size_t count = blocks < GHASH_GROUP ? blocks : GHASH_GROUP;
        const gf_word *powers = key->w + (GHASH_GROUP - count) * (GHASH_KEY_WORDS / GHASH_GROUP);
        *state = hash_group(*state, powers, data, count, aligned);
        data += 16 * count;
        blocks -= count;
    }
}

void ghash_blocks(ghash_element *state, const ghash_key *key, const uint8_t *data, size_t blocks) {
    if (is_aligned(data))
        hash_groups(state, key, data, blocks, true);
    else
        hash_groups(state, key, data, blocks, false);
}
