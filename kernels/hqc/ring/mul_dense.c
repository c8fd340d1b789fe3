// The product of two dense polynomials, on the back end's word product.
#include "hqc/ring.h"
#include "word_product.h"

#include "field/mul/rows.h"

typedef gf_word digit;
typedef gf_dword digit_pair;
#define digit_mul gf_word_mul

#include "hqc/ring/pairs.h"
#include "hqc/ring/splits.h"

// Where the instruction also adds, a product costs no more than the sums that would save it.
GF_INLINE void product_by_rows(digit *restrict c, const digit *a, const digit *b, int n) {
    gf_word strip[RING_LEAF], held[2 * RING_LEAF], word = a[0];
    gf_sum sum = gf_sum_over(held);
    GF_UNROLL
    for (int j = 0; j < n; j++)
        strip[j] = b[j];
    poly_set_row(&sum, 0, word, strip, n);
    GF_UNROLL
    for (int i = 1; i < n; i++) {
        word = a[i];
        c[i - 1] = gf_sum_word(&sum, i - 1);
        held[i + n] = 0;
        poly_add_row(&sum, i, word, strip, n);
    }
    gf_sum_settle(&sum);
    GF_UNROLL
    for (int k = n - 1; k < 2 * n; k++)
        c[k] = held[k];
}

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
