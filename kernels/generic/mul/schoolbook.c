// Every word times every word (Branović, Algorithm 2).
#include "generic/field.h"
#include "generic/mul/row.h"

static number *product;

void gf_mul_init(void) {
    product = num_new();
}

void gf_mul(number *r, const number *a, const number *b) {
    num_clear(product);
    for (int i = 0; i < a->length; i++)
        add_row(product->w + i, a->w[i], b);
    num_trim(product, a->length + b->length);
    gf_reduce(product);
    num_copy(r, product);
}
