#include "hqc/ring.h"

void ring_trim(ring_element *a) {
    a->w[RING_WORDS - 1] &= ((gf_word)1 << RING_TOP_BITS) - 1;
    for (int i = RING_WORDS; i < RING_PADDED_WORDS; i++)
        a->w[i] = 0;
}

void ring_reduce(ring_element *r, const gf_word *c) {
#pragma GCC unroll 4
    for (int i = 0; i < RING_WORDS; i += LIMB_WORDS) {
        const limb low = *(const limb *)&c[i], below = *(const limb *)&c[RING_WORDS - 1 + i],
                   above = *(const limb *)&c[RING_WORDS + i];
        *(limb *)&r->w[i] = low ^ below >> RING_TOP_BITS ^ above << (GF_WORD_BITS - RING_TOP_BITS);
    }
    ring_trim(r);
}
