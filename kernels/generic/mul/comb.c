// The left-to-right comb with windows (Branović, Algorithm 4), which needs no word product.
#include "generic/field.h"

enum { WINDOW = 4, MULTIPLES = 1 << WINDOW };

static number *product, *multiples[MULTIPLES];

void gf_mul_init(void) {
    product = num_new();
    for (int u = 0; u < MULTIPLES; u++)
        multiples[u] = num_new();
}

void gf_mul(number *r, const number *a, const number *b) {
    num_copy(multiples[1], b);
    for (int u = 2; u < MULTIPLES; u += 2) {
        num_copy(multiples[u], multiples[u / 2]);
        num_shift_up(multiples[u], 1);
        gf_add(multiples[u + 1], multiples[u], b);
    }
    num_clear(product);
    for (int shift = WORD_BITS - WINDOW; shift >= 0; shift -= WINDOW) {
        num_shift_up(product, WINDOW);
        for (int i = 0; i < a->length; i++) {
            const number *multiple = multiples[a->w[i] >> shift & (MULTIPLES - 1)];
            for (int j = 0; j < multiple->length; j++)
                product->w[i + j] ^= multiple->w[j];
        }
        num_trim(product, a->length + b->length);
    }
    gf_reduce(product);
    num_copy(r, product);
}
