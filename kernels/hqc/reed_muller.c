// Bit j of a symbol's word is its top bit, plus the parity of its other bits under j.
#include "hqc/code.h"

enum { COPIES = HQC_N2 / 128, BLOCK_LANES = HQC_N2 / 16 };

void reed_muller_add(ring_element *r, const uint8_t *symbols) {
    static const uint32_t rows[] = {0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000};
    typedef uint32_t __attribute__((may_alias)) quarter;
    quarter *out = (quarter *)r->w;
    for (int i = 0; i < HQC_N1; i++, out += 4 * COPIES) {
        uint32_t mask[8];
        GF_UNROLL
        for (int k = 0; k < 8; k++)
            mask[k] = (uint32_t)gf_word_mask(symbols[i] >> k & 1);
        uint32_t first = mask[7];
        GF_UNROLL
        for (int k = 0; k < 5; k++)
            first ^= mask[k] & rows[k];
        GF_UNROLL
        for (int k = 0; k < 4 * COPIES; k++)
            out[k] ^= first ^ (k & 1 ? mask[5] : 0) ^ (k & 2 ? mask[6] : 0);
    }
}

// Each 16-bit lane decodes another block. A negative value borrows from the lane above, which does
// no harm: the transform is linear, and `ranked` adds enough to make every lane positive.
GF_INLINE void hadamard(limb *values, int count) {
    GF_UNROLL
    for (int bit = 1; bit < count; bit *= 2) {
        GF_UNROLL
        for (int i = 0; i < count; i++)
            if (i & bit) {
                const limb difference = values[i - bit] - values[i];
                values[i - bit] += values[i];
                values[i] = difference;
            }
    }
}

// In 15 bits: half the magnitude, six bits that prefer the lower index, and whether it is negative.
// A block's values are all even or all odd, so halving keeps their order.
GF_INLINE limb ranked(limb value, limb preference) {
    const limb biased = value + EACH_LANE(0x8000), sign = ~biased & EACH_LANE(0x8000);
    const limb negative = sign >> 15, magnitude = (biased ^ (sign - negative)) + negative;
    return (magnitude & EACH_LANE(0x1fe)) << 6 | preference | negative;
}

GF_INLINE limb greater(limb a, limb b) {
    const limb excess = (a | EACH_LANE(0x8000)) - b, sign = excess & EACH_LANE(0x8000);
    return b + (excess & (sign - (sign >> 15)));
}

// Counts the ones among the copies of 16 bits, and does the transform's first four stages.
GF_INLINE void transform_sixteen(limb *out, const limb *bits) {
    limb values[16];
    GF_UNROLL
    for (int i = 0; i < 4; i++) {
        limb counts = {0};
        GF_UNROLL
        for (int copy = 0; copy < COPIES; copy++)
            counts += bits[8 * copy] >> i & EACH_LANE(0x1111);
        GF_UNROLL
        for (int k = 0; k < 16; k += 4)
            values[i + k] = counts >> k & EACH_LANE(0xf);
    }
    hadamard(values, 16);
    GF_UNROLL
    for (int i = 0; i < 16; i++)
        out[i] = values[i];
}

// The best of the indices below 64, and the best of the others.
GF_INLINE void find_peaks(limb *best, const limb *bits) {
    limb partial[8][16] LIMB_ALIGNED, peak[2] = {0};
    for (int k = 0; k < 8; k++) {
        transform_sixteen(partial[k], bits + k);
        // As if each count were centred on zero.
        partial[k][0] -= EACH_LANE(8 * COPIES);
    }
    for (int i = 0; i < 16; i++) {
        limb values[8];
        GF_UNROLL
        for (int k = 0; k < 8; k++)
            values[k] = partial[k][i];
        hadamard(values, 8);
        GF_UNROLL
        for (int k = 0; k < 8; k++) {
            const limb preference = limb_of(EACH_LANE(2 * (63 - 16 * (k % 4))) - EACH_LANE(2) * i);
            peak[k / 4] = greater(ranked(values[k], preference), peak[k / 4]);
        }
    }
    best[0] = peak[0];
    best[1] = peak[1];
}

void reed_muller_decode(uint8_t *symbols, const ring_element *noisy) {
    limb bits[BLOCK_LANES] LIMB_ALIGNED = {0}, best[2];
    for (int first = 0; first < HQC_N1; first += LIMB_LANES) {
        const int blocks = HQC_N1 - first < LIMB_LANES ? HQC_N1 - first : LIMB_LANES;
        for (int j = 0; j < blocks; j++) {
            const lane *from = (const lane *)noisy->w + (first + j) * BLOCK_LANES;
            GF_UNROLL
            for (int k = 0; k < BLOCK_LANES; k++)
                ((lane *)&bits[k])[j] = from[k];
        }
        find_peaks(best, bits);
        for (int j = 0; j < blocks; j++) {
            const gf_word low = ((lane *)&best[0])[j], high = ((lane *)&best[1])[j];
            const gf_word is_high = gf_word_mask(high >> 7 > low >> 7);
            const gf_word rank = ~(low ^ ((low ^ high) & is_high));
            symbols[first + j] = (uint8_t)(rank << 7 | (is_high & 64) | (rank >> 1 & 63));
        }
    }
}
