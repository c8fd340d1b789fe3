// Koç and Acar's Montgomery product (Branović, Algorithm 6). It gives a b / R, where R is x to the
// bits in the modulus's words. Elements keep their ordinary form, so a product by R² follows.
#include "generic/field.h"
#include "generic/mul/row.h"

static number *product, *r_squared;
// Of the modulus, modulo a word.
static word inverse;

void gf_mul_init(void) {
    int length = 2 * field.modulus->length + 1;
    product = num_new();
    r_squared = num_new();
    r_squared->w[length - 1] = 1;
    num_trim(r_squared, length);
    gf_reduce(r_squared);

    word rest = 1;
    for (int i = 0; i < WORD_BITS; i++) {
        if (rest >> i & 1) {
            inverse |= (word)1 << i;
            rest ^= field.modulus->w[0] << i;
        }
    }
}

static void montgomery(number *r, const number *a, const number *b) {
    int words = field.modulus->length;
    num_clear(product);
    for (int i = 0; i < words; i++) {
        word multiple;
        word overflow;
        add_row(product->w + i, a->w[i], b);
        WORD_MUL(multiple, overflow, product->w[i], inverse);
        add_row(product->w + i, multiple, field.modulus);
    }
    num_trim(product, 2 * words);
    for (int i = 0; i < words; i++)
        r->w[i] = product->w[words + i];
    num_trim(r, words);
}

void gf_mul(number *r, const number *a, const number *b) {
    montgomery(r, a, b);
    montgomery(r, r, r_squared);
}
