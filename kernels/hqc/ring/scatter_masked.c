// Every term is offered to every block of limbs, so no address depends on a position.
// A block gathers its terms in the variable Z of taylor.h, at a mask and a sum for each limb.
#include "hqc/ring.h"
#include "hqc/ring/taylor.h"

// A block and its masks fill the registers.
enum { BLOCK_BITS = LIMB_WORDS > 1 ? 3 : 4, BLOCK_LIMBS = 1 << BLOCK_BITS };

typedef struct {
    // The term's bit in its limb, and a mask for each bit of that limb's place in its block.
    limb bit, place[BLOCK_BITS];
    limb block;
} term;

GF_INLINE limb zero_mask(limb a) {
#if LIMB_WORDS > 1
    return (limb)(a == 0);
#else
    return gf_word_mask(a == 0);
#endif
}

GF_INLINE term term_at(unsigned position) {
    static const gf_word counting[] = {0, 1, 2, 3};
    const unsigned word = position / GF_WORD_BITS, index = word / LIMB_WORDS;
    term made;
    made.bit = zero_mask(*(const limb *)counting ^ word % LIMB_WORDS) &
               (gf_word)1 << position % GF_WORD_BITS;
    GF_UNROLL
    for (int k = 0; k < BLOCK_BITS; k++)
        made.place[k] = limb_of(gf_word_mask(index >> k & 1));
    made.block = limb_of(index / BLOCK_LIMBS);
    return made;
}

void ring_add_sparse(ring_element *r, const ring_sparse *a) {
    term terms[HQC_WEIGHT_R] LIMB_ALIGNED;
    const term *const end = terms + a->weight;
    for (int j = 0; j < a->weight; j++)
        terms[j] = term_at(a->position[j]);
    for (gf_word block = 0; block * BLOCK_LIMBS < RING_LIMBS; block++) {
        limb sum[BLOCK_LIMBS] = {0};
        for (const term *each = terms; each != end; each++) {
            limb part[BLOCK_LIMBS];
            part[0] = each->bit & zero_mask(each->block ^ block);
            sum[0] ^= part[0];
            GF_UNROLL
            for (int i = 1; i < BLOCK_LIMBS; i++) {
                part[i] = part[i & (i - 1)] & each->place[__builtin_ctz(i)];
                sum[i] ^= part[i];
            }
        }
        CHANGE_VARIABLE(sum, BLOCK_LIMBS)
        limb *out = (limb *)r->w + block * BLOCK_LIMBS;
        GF_UNROLL
        for (int i = 0; i < BLOCK_LIMBS; i++)
            out[i] ^= sum[i];
    }
}
