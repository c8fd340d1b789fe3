// Positions become bits, a block of limbs at a time, with no secret address.
//
// Let F(b) be the sum of the terms below the end of block b, each at its place within a block. Then
// block b is F(b) + F(b - 1). Once the terms are sorted and cut into groups, F(b) is the sum of
// some whole groups and of part of one more, so a block need not look at every term. The sums are
// made in the variable Z of taylor.h.
#include "dword.h"
#include "hqc/ring.h"
#include "hqc/ring/taylor.h"

enum {
    // A block and the masks of a term fill the registers.
    PLACE_BITS = LIMB_WORDS > 1 ? 3 : 4,
    BLOCK_LIMBS = 1 << PLACE_BITS,
    BLOCK_BITS = 8 * LIMB_BYTES * BLOCK_LIMBS,
    GROUP_TERMS = HQC_WEIGHT_R > 100 ? 12 : 8,
    GROUP_WORDS = GROUP_TERMS * sizeof(lane) / sizeof(gf_word),
    // The last group always ends with a filler, which lies beyond every block.
    MOST_GROUPS = HQC_WEIGHT_R / GROUP_TERMS + 1,
    FILLER = 0xffff,
};

// All ones if a < b, for numbers of 16 bits.
GF_INLINE gf_word below(gf_word a, gf_word b) {
    gf_word mask = (gf_word)(long)((int32_t)(a - b) >> 31);
    GF_KEEP(mask);
    return mask;
}

// Batcher's merge exchange (Knuth, Algorithm 5.2.2M), whose comparisons depend on `count` alone.
GF_OUTLINE void scatter_sort(lane *a, int count) {
    int top = 1;
    while (2 * top < count)
        top *= 2;
    for (int p = top; p > 0; p /= 2)
        for (int q = 2 * top, distance = p; q > p; q /= 2, distance = q - p) {
            // The first round takes the indices without the bit p, and the others those with it.
            const int skew = q > top ? p : 0;
            for (int i = p; i - skew + distance < count; i = (i + 1) | p) {
                lane *first = a + i - skew, *second = first + distance;
                const gf_word x = *first, y = *second, change = (x ^ y) & below(y, x);
                *first = (uint16_t)(x ^ change);
                *second = (uint16_t)(y ^ change);
            }
        }
}

// Adds the terms of a group that lie below `limit`.
GF_INLINE void add_terms(limb *sum, const lane *positions, gf_word limit) {
#pragma GCC unroll 1
    for (const lane *end = positions + GROUP_TERMS; positions != end; positions++) {
        const gf_word position = *positions, index = position / (8 * LIMB_BYTES);
        limb part[BLOCK_LIMBS], place[PLACE_BITS];
        part[0] = limb_of((gf_word)(position < limit) << position % GF_WORD_BITS);
#if LIMB_WORDS > 1
        static const gf_word counting[] = {0, 1, 2, 3};
        part[0] &= (limb)(*(const limb *)counting == position / GF_WORD_BITS % LIMB_WORDS);
#endif
        GF_UNROLL
        for (int k = 0; k < PLACE_BITS; k++)
            place[k] = limb_of(gf_word_mask(index >> k & 1));
        sum[0] ^= part[0];
        GF_UNROLL
        for (int i = 1; i < BLOCK_LIMBS; i++) {
            part[i] = part[i & (i - 1)] & place[__builtin_ctz(i)];
            sum[i] ^= part[i];
        }
    }
}

typedef union {
    lane position[GROUP_TERMS];
    gf_word w[GROUP_WORDS];
} group;

// The first group that does not end below `limit`. Also gives a mask for each that does.
GF_INLINE group crossing_group(gf_word *is_whole, const group *groups, int count, gf_word limit) {
    gf_word found[GROUP_WORDS] = {0}, before = ~(gf_word)0;
    for (int g = 0; g < count; g++) {
        is_whole[g] = below(groups[g].position[GROUP_TERMS - 1], limit);
        GF_UNROLL
        for (int k = 0; k < GROUP_WORDS; k++)
            found[k] ^= groups[g].w[k] & (before ^ is_whole[g]);
        before = is_whole[g];
    }
    group result;
    GF_UNROLL
    for (int k = 0; k < GROUP_WORDS; k++)
        result.w[k] = found[k];
    return result;
}

void ring_add_sparse(ring_element *r, const ring_sparse *a) {
    group groups[MOST_GROUPS];
    // The last group is never whole.
    limb group_sums[MOST_GROUPS - 1][BLOCK_LIMBS] LIMB_ALIGNED, earlier[BLOCK_LIMBS] = {0};
    for (int j = 0; j < MOST_GROUPS * GROUP_TERMS; j++)
        ((lane *)groups)[j] = j < a->weight ? a->position[j] : FILLER;
    scatter_sort((lane *)groups, a->weight);
    for (int g = 0; g < MOST_GROUPS - 1; g++) {
        limb sum[BLOCK_LIMBS] = {0};
        add_terms(sum, groups[g].position, FILLER);
        GF_UNROLL
        for (int i = 0; i < BLOCK_LIMBS; i++)
            group_sums[g][i] = sum[i];
    }
    limb *out = (limb *)r->w;
    for (gf_word limit = BLOCK_BITS; limit < HQC_N + BLOCK_BITS; limit += BLOCK_BITS) {
        gf_word is_whole[MOST_GROUPS];
        const group crossing = crossing_group(is_whole, groups, MOST_GROUPS, limit);
        limb sum[BLOCK_LIMBS] = {0};
        add_terms(sum, crossing.position, limit);
#pragma GCC unroll 1
        for (int g = 0; g < MOST_GROUPS - 1; g++) {
            const limb *whole = group_sums[g], mask = limb_of(is_whole[g]);
            GF_KEEP(whole);
            GF_UNROLL
            for (int i = 0; i < BLOCK_LIMBS; i++)
                sum[i] ^= whole[i] & mask;
        }
        CHANGE_VARIABLE(sum, BLOCK_LIMBS)
        GF_UNROLL
        for (int i = 0; i < BLOCK_LIMBS; i++) {
            out[i] ^= sum[i] ^ earlier[i];
            earlier[i] = sum[i];
        }
        out += BLOCK_LIMBS;
    }
}
