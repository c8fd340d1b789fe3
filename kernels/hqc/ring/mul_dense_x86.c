// The product of two dense polynomials, on vectors.
//
// Karatsuba's split into thirds leaves six products. Each 128-bit block of a limb works on another
// of them, so nothing crosses between blocks until they are done.
#include "dword.h"
#include "hqc/ring.h"
#include "limb_product.h"

typedef limb digit;
typedef struct {
    limb lo, hi;
} digit_pair;

GF_INLINE digit_pair digit_mul(limb a, limb b) {
    const limb lo = BLOCKS_MUL(a, 0, b, 0), hi = BLOCKS_MUL(a, 1, b, 1);
    const limb middle = BLOCKS_MUL(a ^ BLOCKS_SWAP(a), 0, b ^ BLOCKS_SWAP(b), 0) ^ lo ^ hi;
    return (digit_pair){lo ^ BLOCKS_UP(middle), hi ^ BLOCKS_DOWN(middle)};
}

#include "hqc/ring/pairs.h"
#include "hqc/ring/splits.h"

RING_STEPS

enum { RUNS = 6 / LIMB_BLOCKS };

// The operands a0, a1, a2, a0 + a1, a0 + a2 and a1 + a2.
GF_INLINE void split_operand(limb (*operands)[RING_DIGITS], const block *a) {
    for (int i = 0; i < RING_DIGITS; i++) {
        const block a0 = a[i], a1 = a[RING_DIGITS + i], a2 = a[2 * RING_DIGITS + i];
        const block six[] = {a0, a1, a2, a0 ^ a1, a0 ^ a2, a1 ^ a2};
        GF_UNROLL
        for (int k = 0; k < 6; k += LIMB_BLOCKS)
            operands[k / LIMB_BLOCKS][i] = limb_of_blocks(six[k], six[k + LIMB_BLOCKS - 1]);
    }
}

void ring_prepare(ring_factor *a) {
    ring_from_sparse(&a->dense, &a->sparse);
}

void ring_mul(ring_element *r, const ring_factor *a, const ring_element *b) {
    limb of_a[RUNS][RING_DIGITS] LIMB_ALIGNED, of_b[RUNS][RING_DIGITS] LIMB_ALIGNED;
    limb products[RUNS][2 * RING_DIGITS] LIMB_ALIGNED;
    block whole[RING_PADDED_WORDS] LIMB_ALIGNED;
    split_operand(of_a, (const block *)a->dense.w);
    split_operand(of_b, (const block *)b->w);
    for (int run = 0; run < RUNS; run++)
        RING_WHOLE_PRODUCT(products[run], of_a[run], of_b[run]);
    for (int i = 0; i < RING_DIGITS; i++) {
        block sum[6] = {{0}};
        GF_UNROLL
        for (int half = 0; half < 2; half++) {
            block p[6];
            GF_UNROLL
            for (int k = 0; k < 6; k++)
                p[k] = ((const block *)&products[k / LIMB_BLOCKS]
                                                [half * RING_DIGITS + i])[k % LIMB_BLOCKS];
            sum[half] ^= p[0];
            sum[half + 1] ^= p[0] ^ p[1] ^ p[3];
            sum[half + 2] ^= p[0] ^ p[1] ^ p[2] ^ p[4];
            sum[half + 3] ^= p[1] ^ p[2] ^ p[5];
            sum[half + 4] ^= p[2];
        }
        GF_UNROLL
        for (int k = 0; k < 6; k++)
            whole[k * RING_DIGITS + i] = sum[k];
    }
    for (int i = 6 * RING_DIGITS; i < RING_LIMBS * LIMB_WORDS; i++)
        whole[i] = (block){0};
    ring_reduce(r, (const gf_word *)whole);
}
