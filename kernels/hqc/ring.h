// The ring GF(2)[x]/(x^n - 1). In each of HQC's products, one factor has few terms.
#ifndef GFSIM_HQC_RING_H
#define GFSIM_HQC_RING_H

#include "hqc/hqc.h"
#include "limb.h"

// Generated: RING_PADDED_WORDS, RING_SPECTRUM_WORDS, RING_PIECE_BITS and the steps of splits.h.
#include "ring_config.h"

#define RING_WORDS ((HQC_N + GF_WORD_BITS - 1) / GF_WORD_BITS)
#define RING_LIMBS LIMBS_FOR(HQC_RING_BYTES)
// No n is a multiple of the word size.
#define RING_TOP_BITS (HQC_N % GF_WORD_BITS)

// Least significant word first. All bits from n on are zero.
typedef struct {
    gf_word w[RING_PADDED_WORDS] LIMB_ALIGNED;
} ring_element;

// The sum of x^position[i] for i < weight. The positions are distinct, and below n.
typedef struct {
    lane position[LIMBS_FOR(2 * HQC_WEIGHT_R) * LIMB_LANES] LIMB_ALIGNED;
    int weight;
} ring_sparse;

// A sparse element, with what its products share. A method uses what it needs of that.
typedef struct {
    ring_sparse sparse;
    ring_element dense;
    gf_word spectrum[RING_SPECTRUM_WORDS];
} ring_factor;

// Makes an element of words that were written directly, by clearing the bits from n on.
void ring_trim(ring_element *a);

// r = c mod x^n - 1, for a c of degree below 2n - 1. It reads 2 RING_PADDED_WORDS words at most.
void ring_reduce(ring_element *r, const gf_word *c);

// r += a.
void ring_add_sparse(ring_element *r, const ring_sparse *a);

GF_INLINE void ring_from_sparse(ring_element *r, const ring_sparse *a) {
#pragma GCC unroll 8
    for (int i = 0; i < RING_PADDED_WORDS / LIMB_WORDS; i++)
        ((limb *)r->w)[i] = (limb){0};
    ring_add_sparse(r, a);
}

// Call this between setting a's `sparse` and its first product.
void ring_prepare(ring_factor *a);

// r may be b.
void ring_mul(ring_element *r, const ring_factor *a, const ring_element *b);

#endif
