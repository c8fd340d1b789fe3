// Karatsuba's three products on vectors, with a block of the message in each block of a limb.
#include "ghash/element.h"
#include "limb_product.h"

// The key has the powers, and then each power's two words added. Zeros follow either, so that a
// limb may reach past the last block.
enum { SUMS_AT = GHASH_KEY_WORDS / 2 };

void ghash_expand_key(ghash_key *key, const ghash_element *h) {
    *key = (ghash_key){{0}};
    falling_powers((ghash_element *)key->w, h);
    for (int i = 0; i < 2 * GHASH_GROUP; i++)
        key->w[SUMS_AT + i] = key->w[i] ^ key->w[i ^ 1];
}

typedef struct {
    limb lo, middle, hi;
} partial_sums;

GF_INLINE void add_limb(partial_sums *sums, limb bytes, limb state, const gf_word *power) {
    const block backwards = {0x08090a0b0c0d0e0f, 0x0001020304050607};
    const limb a = BLOCKS_SHUFFLE(bytes, limb_of_blocks(backwards, backwards)) ^ state;
    sums->lo ^= BLOCKS_MUL(a, 0, *(const limb *)power, 0);
    sums->hi ^= BLOCKS_MUL(a, 1, *(const limb *)power, 1);
    sums->middle ^= BLOCKS_MUL(a ^ BLOCKS_SWAP(a), 0, *(const limb *)(power + SUMS_AT), 0);
}

// The result is the sum of the limb's blocks, so each is reduced where it is.
GF_INLINE block hash_group(block state, const gf_word *powers, const uint8_t *data, size_t count) {
    const block zero = {0};
    partial_sums sums = {0};
    const size_t whole = count - count % LIMB_BLOCKS;
    if (whole < count)
        add_limb(&sums, limb_of_blocks(*(const block *)(data + 16 * whole), zero),
                 limb_of_blocks(whole ? zero : state, zero), powers + 2 * whole);
#pragma GCC unroll 4
    for (size_t i = LIMB_BLOCKS; i < whole; i += LIMB_BLOCKS)
        add_limb(&sums, limb_read(data + 16 * i), (limb){0}, powers + 2 * i);
    // Last, since only this waits for the group before.
    if (whole)
        add_limb(&sums, limb_read(data), limb_of_blocks(state, zero), powers);
    const limb middle = sums.middle ^ sums.lo ^ sums.hi;
    limb low = sums.lo ^ BLOCKS_UP(middle);
    for (int i = 0; i < 2; i++)
        low = BLOCKS_SWAP(low) ^ BLOCKS_MUL(low, 0, limb_of(GHASH_TOP_TERMS), 0);
    low ^= sums.hi ^ BLOCKS_DOWN(middle);
    return limb_block(low, 0) ^ (LIMB_BLOCKS == 2 ? limb_block(low, LIMB_BLOCKS - 1) : zero);
}

void ghash_blocks(ghash_element *state, const ghash_key *key, const uint8_t *data, size_t blocks) {
    block held = *(block *)state;
    for (; blocks >= GHASH_GROUP; blocks -= GHASH_GROUP, data += 16 * GHASH_GROUP)
        held = hash_group(held, key->w, data, GHASH_GROUP);
    if (blocks)
        held = hash_group(held, key->w + 2 * (GHASH_GROUP - blocks), data, blocks);
    *(block *)state = held;
}
