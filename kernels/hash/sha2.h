// The compression function of SHA-2, for the word type and constants of the including file.
#ifndef GFSIM_SHA2_H
#define GFSIM_SHA2_H

#define SHA2_INLINE static inline __attribute__((always_inline))

#ifdef __riscv_zknh
#include "hash/zknh.h"
#else
SHA2_INLINE sha2_word rotate_right(sha2_word x, int bits) {
    return x >> bits | x << (8 * (int)sizeof x - bits);
}

SHA2_INLINE sha2_word round_mix(sha2_word x, int first, int second, int third) {
    return rotate_right(x, first) ^ rotate_right(x, second) ^ rotate_right(x, third);
}

SHA2_INLINE sha2_word schedule_mix(sha2_word x, int first, int second, int shift) {
    return rotate_right(x, first) ^ rotate_right(x, second) ^ x >> shift;
}

#define mix_a(x) round_mix(x, SHA2_ROUND_A)
#define mix_e(x) round_mix(x, SHA2_ROUND_E)
#define mix_far(x) schedule_mix(x, SHA2_SCHEDULE_FAR)
#define mix_near(x) schedule_mix(x, SHA2_SCHEDULE_NEAR)
#endif

static void sha2_compress(hash_state *state, const uint8_t *block) {
    sha2_word w[SHA2_ROUNDS];
    if (!load_reversed(w, block, sizeof(sha2_word)))
        for (int i = 0; i < HASH_BLOCK_WORDS; i++, block += sizeof(sha2_word)) {
            w[i] = load_big_endian(block);
            if (sizeof(sha2_word) == 8)
                w[i] = (sha2_word)((uint64_t)w[i] << 32 | load_big_endian(block + 4));
        }
#ifdef __riscv_zknh
        // A step is now so short that the loop's own moves and branch would double it.
#pragma GCC unroll 64
#endif
    for (int i = HASH_BLOCK_WORDS; i < SHA2_ROUNDS; i++)
        w[i] = w[i - 16] + mix_far(w[i - 15]) + w[i - 7] + mix_near(w[i - 2]);

    // The working variables a to h stay in registers, and their roles rotate over eight rounds.
    sha2_word v[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        v[i] = SHA2_STATE(state)[i];
    for (int round = 0; round < SHA2_ROUNDS; round += 8) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            sha2_word a = v[(8 - i) % 8];
            sha2_word b = v[(9 - i) % 8];
            sha2_word e = v[(12 - i) % 8];
            sha2_word g = v[(14 - i) % 8];
            sha2_word choice = g ^ (e & (v[(13 - i) % 8] ^ g));
            sha2_word majority = b ^ ((a ^ b) & (b ^ v[(10 - i) % 8]));
            sha2_word sum =
                v[7 - i] + round_constants[round + i] + w[round + i] + choice + mix_e(e);
            v[(11 - i) % 8] += sum;
            v[7 - i] = sum + mix_a(a) + majority;
        }
    }
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        SHA2_STATE(state)[i] += v[i];
}

#endif
