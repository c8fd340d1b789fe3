// The product of two dense polynomials, on the back end's word product.
#include "hqc/ring.h"
#include "word_product.h"

typedef gf_word digit;
typedef gf_dword digit_pair;
#define digit_mul gf_word_mul

#include "hqc/ring/pairs.h"
#include "hqc/ring/rows.h"
#include "hqc/ring/splits.h"

RING_STEPS

void ring_prepare(ring_factor *a) {
    ring_from_sparse(&a->dense, &a->sparse);
}

void ring_mul(ring_element *r, const ring_factor *a, const ring_element *b) {
    gf_word product[2 * RING_PADDED_WORDS];
    for (int i = 2 * RING_DIGITS; i < 2 * RING_LIMBS * LIMB_WORDS; i++)
        product[i] = 0;
    RING_WHOLE_PRODUCT(product, a->dense.w, b->w);
    ring_reduce(r, product);
}
