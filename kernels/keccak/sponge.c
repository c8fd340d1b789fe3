#include "keccak/keccak.h"

typedef uint64_t __attribute__((may_alias)) lane_bytes;

#if KECCAK_PARTS == 2

// Moves the even bits of the two words to the first, and the odd bits to the second, or back.
GF_INLINE void interleave(gf_word *word, int inverse) {
#ifdef __riscv_zbkb
    for (int i = 0; i < 2 && !inverse; i++)
        __asm__("unzip %0, %1" : "=r"(word[i]) : "r"(word[i]));
    gf_word high = word[0] >> 16;
    __asm__("pack %0, %1, %2" : "=r"(word[0]) : "r"(word[0]), "r"(word[1]));
    __asm__("pack %0, %1, %2" : "=r"(word[1]) : "r"(high), "r"(word[1] >> 16));
    for (int i = 0; i < 2 && inverse; i++)
        __asm__("zip %0, %1" : "=r"(word[i]) : "r"(word[i]));
#else
    // Each step exchanges one bit of a position with the bit that chooses the word.
    GF_UNROLL
    for (int step = 0; step < 5; step++) {
        const int distance = inverse ? 1 << step : 16 >> step;
        gf_word change = (word[0] >> distance ^ word[1]) & ~(gf_word)0 / ((1 << distance) + 1);
        word[0] ^= change << distance;
        word[1] ^= change;
    }
#endif
}

GF_INLINE void add_lane(keccak_lane lane, uint64_t value) {
    gf_word word[2] = {(gf_word)value, (gf_word)(value >> 32)};
    interleave(word, 0);
    lane[0] ^= word[0];
    lane[1] ^= word[1];
}

GF_INLINE uint64_t lane_value(const keccak_lane lane, gf_word complement) {
    gf_word word[2] = {lane[0] ^ complement, lane[1] ^ complement};
    interleave(word, 1);
    return (uint64_t)word[1] << 32 | word[0];
}

#else

GF_INLINE void add_lane(keccak_lane lane, uint64_t value) {
    lane[0] ^= value;
}

GF_INLINE uint64_t lane_value(const keccak_lane lane, gf_word complement) {
    return lane[0] ^ complement;
}

#endif

GF_INLINE gf_word complement_of(int index) {
    return -(gf_word)(KECCAK_COMPLEMENTED >> index & 1);
}

void keccak_start(keccak_sponge *sponge, int rate) {
    GF_UNROLL
    for (int i = 0; i < 25 * KECCAK_PARTS; i++)
        sponge->lanes[i / KECCAK_PARTS][i % KECCAK_PARTS] = complement_of(i / KECCAK_PARTS);
    sponge->rate = rate;
    sponge->used = 0;
}

// Takes as many of `wanted` lanes as the block has left, and returns where they end.
GF_INLINE int take_lanes(keccak_sponge *sponge, size_t wanted) {
    const size_t left = (size_t)(sponge->rate - sponge->used);
    return sponge->used += (int)(wanted < left ? wanted : left);
}

GF_INLINE void permute_if_full(keccak_sponge *sponge) {
    if (sponge->used == sponge->rate) {
        keccak_permute(sponge->lanes);
        sponge->used = 0;
    }
}

void keccak_absorb(keccak_sponge *sponge, const void *data, size_t size) {
    for (const lane_bytes *next = data, *end = next + size / 8; next != end;) {
        const int start = sponge->used, stop = take_lanes(sponge, (size_t)(end - next));
        for (int i = start; i < stop; i++)
            add_lane(sponge->lanes[i], *next++);
        permute_if_full(sponge);
    }
}

void keccak_finish(keccak_sponge *sponge, const void *data, size_t size, uint8_t last, int suffix) {
    uint64_t tail[2] = {0, 0};
    uint8_t *bytes = (uint8_t *)tail;
    const size_t rest = size % 8, whole = (rest + 1) / 8;
    for (size_t i = 0; i < rest; i++)
        bytes[i] = ((const uint8_t *)data)[size - rest + i];
    bytes[rest] = last;
    bytes[rest + 1] = (uint8_t)suffix;
    keccak_absorb(sponge, data, size - rest);
    keccak_absorb(sponge, tail, 8 * whole);
    add_lane(sponge->lanes[sponge->used], tail[whole]);
    add_lane(sponge->lanes[sponge->rate - 1], (uint64_t)1 << 63);
    sponge->used = sponge->rate;
}

void keccak_squeeze(keccak_sponge *sponge, void *output, size_t size) {
    for (lane_bytes *next = output, *end = next + (size + 7) / 8; next != end;) {
        permute_if_full(sponge);
        const int start = sponge->used, stop = take_lanes(sponge, (size_t)(end - next));
        for (int i = start; i < stop; i++)
            *next++ = lane_value(sponge->lanes[i], complement_of(i));
    }
}
