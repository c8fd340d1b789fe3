#include "hqc/sample.h"

enum {
    // Values that no position has. The k-th place whose draw was rejected holds HOLE + k.
    EMPTY = 0xffff,
    HOLE = 0xff00,
    KEY_LIMBS = LIMBS_FOR(2 * HQC_WEIGHT),
    NOISE_LIMBS = LIMBS_FOR(2 * HQC_WEIGHT_R),
    // The key's stream is read in chunks of one draw for each position, rounded up to whole lanes.
    CHUNK_BYTES = (3 * HQC_WEIGHT + 7) / 8 * 8,
    DRAWN_BYTES = (CHUNK_BYTES + 3 * HQC_SPARE_DRAWS + 7) / 8 * 8,
};

#if LIMB_WORDS > 1
typedef uint16_t lanes __attribute__((vector_size(LIMB_BYTES)));

GF_INLINE limb lanes_of(gf_word value) {
    return (limb)((lanes){0} + (uint16_t)value);
}

GF_INLINE limb zero_lanes(limb a) {
    return (limb)((lanes)a == 0);
}

#define zero_lane_signs zero_lanes
#else
GF_INLINE limb lanes_of(gf_word value) {
    return EACH_LANE(value);
}

// All ones in each lane that is zero.
GF_INLINE limb zero_lanes(limb a) {
    const limb signs = ~(((a & EACH_LANE(0x7fff)) + EACH_LANE(0x7fff)) | a) & EACH_LANE(0x8000);
    return (signs << 1) - (signs >> 15);
}

// Some lane has its top bit set if, and only if, some lane of a is zero.
GF_INLINE limb zero_lane_signs(limb a) {
    return (a - EACH_LANE(1)) & ~a;
}
#endif

// Whether the limbs of the positions from `start` to `stop` hold `value`.
GF_INLINE gf_word holds(const ring_sparse *a, int start, int stop, gf_word value) {
    const limb *list = (const limb *)a->position, wanted = lanes_of(value);
    limb found = {0};
#pragma GCC unroll 4
    for (int i = start; i < stop; i++)
        found |= zero_lane_signs(list[i] ^ wanted);
    return limb_any(found & EACH_LANE(0x8000));
}

GF_INLINE gf_word chosen(gf_word bit, gf_word if_set, gf_word otherwise) {
    return otherwise ^ ((if_set ^ otherwise) & gf_word_mask(bit));
}

GF_INLINE void start_empty(ring_sparse *a, int weight) {
    for (int i = 0; i < NOISE_LIMBS; i++)
        ((limb *)a->position)[i] = lanes_of(EMPTY);
    a->weight = weight;
}

// Gives the position that three bytes stand for, and whether it is unbiased and new to `limbs`.
GF_INLINE gf_word draw(gf_word *position, const uint8_t *bytes, const ring_sparse *a, int limbs) {
    const uint32_t value = (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
    // Exact for 24 bits, and unlike a division it takes a fixed time.
    const uint32_t quotient = (uint32_t)(value * (((uint64_t)1 << 40) / HQC_N + 1) >> 40);
    *position = value - quotient * HQC_N;
    return (quotient < (1 << 24) / HQC_N) & (holds(a, 0, limbs, *position) ^ 1);
}

// The specification draws until it has enough. This always makes HQC_SPARE_DRAWS more draws, from
// the second chunk, and fills the holes with them. Returns whether there was any hole.
static gf_word sample_by_rejection(ring_sparse *a, const uint8_t *bytes) {
    gf_word position, holes = 0, filled = 0;
    start_empty(a, HQC_WEIGHT);
    for (int i = 0; i < HQC_WEIGHT; i++) {
        const gf_word good = draw(&position, bytes + 3 * i, a, LIMBS_FOR(2 * i));
        a->position[i] = (uint16_t)chosen(good, position, HOLE + holes);
        holes += good ^ 1;
    }
    for (int i = 0; i < HQC_SPARE_DRAWS; i++) {
        const gf_word good = draw(&position, bytes + CHUNK_BYTES + 3 * i, a, KEY_LIMBS);
        const limb hole = lanes_of(HOLE + filled);
        const limb change = (hole ^ lanes_of(position)) & gf_word_mask(good);
        limb *list = (limb *)a->position;
#pragma GCC unroll 4
        for (int k = 0; k < KEY_LIMBS; k++)
            list[k] ^= change & zero_lanes(list[k] ^ hole);
        filled += good;
    }
    // A hole is left less often than the key is guessed. Even then, every position is in range.
    for (int i = 0; i < HQC_WEIGHT; i++)
        a->position[i] &= gf_word_mask(a->position[i] < HQC_N);
    return holes != 0;
}

void sample_key(ring_sparse *y, ring_sparse *x, keccak_sponge *stream) {
    enum { CHUNK = CHUNK_BYTES / sizeof(gf_word), DRAWN = DRAWN_BYTES / sizeof(gf_word) };
    _Alignas(8) gf_word words[2 * CHUNK + DRAWN];
    keccak_squeeze(stream, words, x ? sizeof words : DRAWN_BYTES);
    const gf_word took_two_chunks = sample_by_rejection(y, (const uint8_t *)words);
    if (!x)
        return;
    for (int i = 0; i < DRAWN; i++)
        words[i] = chosen(took_two_chunks, words[2 * CHUNK + i], words[CHUNK + i]);
    sample_by_rejection(x, (const uint8_t *)words);
}

void sample_noise(ring_sparse *r, keccak_sponge *stream) {
    _Alignas(8) uint32_t random[HQC_WEIGHT_R + 1];
    keccak_squeeze(stream, random, 4 * HQC_WEIGHT_R);
    start_empty(r, HQC_WEIGHT_R);
    for (int i = HQC_WEIGHT_R - 1; i >= 0; i--) {
        const gf_word position = i + (gf_word)((uint64_t)random[i] * (uint32_t)(HQC_N - i) >> 32);
        const gf_word taken = holds(r, (i + 1) / LIMB_LANES, NOISE_LIMBS, position);
        r->position[i] = (uint16_t)chosen(taken, i, position);
    }
}
