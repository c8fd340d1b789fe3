// x86's carry-less products, in each 128-bit block of a limb.
#ifndef GFSIM_LIMB_PRODUCT_H
#define GFSIM_LIMB_PRODUCT_H

#include <immintrin.h>

#include "limb.h"

#define LIMB_BLOCKS (LIMB_WORDS / 2)

typedef gf_word block __attribute__((vector_size(16), aligned(1), may_alias));

// BLOCKS_MUL multiplies word i of a's block by word j of b's. The others move words in a block.
#if LIMB_BLOCKS == 2
#define BLOCKS_MUL(a, i, b, j)                                                                     \
    ((limb)_mm256_clmulepi64_epi128((__m256i)(a), (__m256i)(b), (i) | (j) << 4))
#define BLOCKS_UP(a) ((limb)_mm256_slli_si256((__m256i)(a), 8))
#define BLOCKS_DOWN(a) ((limb)_mm256_srli_si256((__m256i)(a), 8))
#define BLOCKS_SWAP(a) ((limb)_mm256_shuffle_epi32((__m256i)(a), 0x4e))
#define BLOCKS_SHUFFLE(a, order) ((limb)_mm256_shuffle_epi8((__m256i)(a), (__m256i)(order)))
#else
#define BLOCKS_MUL(a, i, b, j)                                                                     \
    ((limb)_mm_clmulepi64_si128((__m128i)(a), (__m128i)(b), (i) | (j) << 4))
#define BLOCKS_UP(a) ((limb)_mm_slli_si128((__m128i)(a), 8))
#define BLOCKS_DOWN(a) ((limb)_mm_srli_si128((__m128i)(a), 8))
#define BLOCKS_SWAP(a) ((limb)_mm_shuffle_epi32((__m128i)(a), 0x4e))
#define BLOCKS_SHUFFLE(a, order) ((limb)_mm_shuffle_epi8((__m128i)(a), (__m128i)(order)))
#endif

// A limb of one block leaves out the second.
GF_INLINE limb limb_of_blocks(block first, block second) {
#if LIMB_BLOCKS == 2
    return (limb)_mm256_set_m128i((__m128i)second, (__m128i)first);
#else
    (void)second;
    return first;
#endif
}

GF_INLINE block limb_block(limb a, int index) {
    return (block){a[2 * index], a[2 * index + 1]};
}

GF_INLINE limb limb_read(const uint8_t *bytes) {
    limb a;
    __builtin_memcpy(&a, bytes, sizeof a);
    return a;
}

#endif
