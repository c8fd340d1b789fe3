// SHA-1 (FIPS 180-4). It is broken, and is here because Branović's workloads use it.
#include "hash/hash.h"

enum { ROUNDS = 80, STAGE_ROUNDS = 20 };

static inline uint32_t rotate_left(uint32_t x, int bits) {
    return x << bits | x >> (32 - bits);
}

static inline uint32_t stage_function(int stage, uint32_t b, uint32_t c, uint32_t d) {
    switch (stage) {
    case 0:
        return (d ^ (b & (c ^ d))) + 0x5a827999;
    case 1:
        return (b ^ c ^ d) + 0x6ed9eba1;
    case 2:
        return ((b & c) | (d & (b | c))) + 0x8f1bbcdc;
    default:
        return (b ^ c ^ d) + 0xca62c1d6;
    }
}

static void sha1_compress(hash_state *state, const uint8_t *block) {
    uint32_t w[ROUNDS];
    if (!load_reversed(w, block, 4))
        for (int i = 0; i < HASH_BLOCK_WORDS; i++, block += 4)
            w[i] = load_big_endian(block);
    for (int i = HASH_BLOCK_WORDS; i < ROUNDS; i++)
        w[i] = rotate_left(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);

    // The working variables a to e stay in registers, and their roles rotate over five rounds.
    uint32_t v[5];
#pragma GCC unroll 5
    for (int i = 0; i < 5; i++)
        v[i] = state->narrow[i];
#pragma GCC unroll 4
    for (int stage = 0; stage < 4; stage++) {
        for (int round = stage * STAGE_ROUNDS; round < (stage + 1) * STAGE_ROUNDS; round += 5) {
#pragma GCC unroll 5
            for (int i = 0; i < 5; i++) {
                uint32_t b = v[(6 - i) % 5];
                v[4 - i] += rotate_left(v[(5 - i) % 5], 5) + w[round + i] +
                            stage_function(stage, b, v[(7 - i) % 5], v[(8 - i) % 5]);
                v[(6 - i) % 5] = rotate_left(b, 30);
            }
        }
    }
#pragma GCC unroll 5
    for (int i = 0; i < 5; i++)
        state->narrow[i] += v[i];
}

const gfsim_hash gfsim_sha1 = {
    .digest_bytes = 20,
    .word_bytes = 4,
    .compress = sha1_compress,
    .initial.narrow = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0},
};
