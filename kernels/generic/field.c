#include "generic/field.h"

gf_field field;
static number *square;

void gf_init(const int *descending_exponents, int count) {
    field.degree = descending_exponents[0];
    field.term_count = count - 1;
    field.terms = allocate(field.term_count, sizeof(gf_term));
    for (int i = 1; i < count; i++) {
        int below = field.degree - descending_exponents[i];
        field.terms[i - 1] =
            (gf_term){descending_exponents[i], below / WORD_BITS, below % WORD_BITS};
    }

    num_set_size(field.degree);
    field.modulus = num_new();
    for (int i = 0; i < count; i++) {
        int exponent = descending_exponents[i];
        field.modulus->w[exponent / WORD_BITS] |= (word)1 << exponent % WORD_BITS;
    }
    num_trim(field.modulus, field.degree / WORD_BITS + 1);

    square = num_new();
    gf_mul_init();
    gf_inv_init();
}

void gf_add(number *r, const number *a, const number *b) {
    int length = a->length > b->length ? a->length : b->length;
    for (int i = 0; i < length; i++)
        r->w[i] = a->w[i] ^ b->w[i];
    for (int i = length; i < r->length; i++)
        r->w[i] = 0;
    num_trim(r, length);
}

void gf_sqr(number *r, const number *a) {
    num_clear(square);
    gf_poly_sqr(square->w, a->w, a->length);
    num_trim(square, 2 * a->length);
    gf_reduce(square);
    num_copy(r, square);
}

// A word at a time, from the top. A term close to x^m can put bits back into the same word.
void gf_reduce(number *r) {
    int top = field.modulus->length - 1;
    for (int i = r->length - 1; i >= top; i--) {
        word mask = i > top ? ~(word)0 : ~(word)0 << field.degree % WORD_BITS;
        for (word excess = r->w[i] & mask; excess != 0; excess = r->w[i] & mask) {
            r->w[i] ^= excess;
            for (int k = 0; k < field.term_count; k++) {
                int index = i - field.terms[k].words_below;
                int bits = field.terms[k].bits_below;
                r->w[index] ^= excess >> bits;
                if (bits != 0 && index > 0)
                    r->w[index - 1] ^= excess << (WORD_BITS - bits);
            }
        }
    }
    if (r->length > top)
        num_trim(r, top + 1);
}
