// GHASH's key, padding and final block of lengths.
#include "ghash/element.h"

void ghash_set_key(ghash_key *key, const uint8_t *h) {
    const ghash_element shifted = times_x(read_block(h, false));
    ghash_expand_key(key, &shifted);
}

void ghash(uint8_t *digest, const ghash_key *key, const uint8_t *message, size_t size) {
    ghash_element state = {{0}};
    ghash_blocks(&state, key, message, size / 16);
    _Alignas(8) uint8_t last[32] = {0};
    const size_t rest = size % 16;
    for (size_t i = 0; i < rest; i++)
        last[i] = message[size - rest + i];
    GF_UNROLL
    for (int i = 0; i < 8; i++)
        last[23 - i] = (uint8_t)((uint64_t)size * 8 >> 8 * i);
    ghash_blocks(&state, key, rest ? last : last + 16, rest ? 2 : 1);
    GF_UNROLL
    for (size_t i = 0; i < 16; i++)
        digest[15 - i] = (uint8_t)(state.w[i / sizeof(gf_word)] >> 8 * (i % sizeof(gf_word)));
}
