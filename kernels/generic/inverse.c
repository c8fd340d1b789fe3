// Schroeppel's almost inverse (Branović, Algorithm 8).
#include "generic/field.h"

// Each row keeps factor * a = x^k remainder, modulo the field's polynomial.
typedef struct {
    number *remainder, *factor;
} row;

static row rows[2];

void gf_inv_init(void) {
    for (int i = 0; i < 2; i++)
        rows[i] = (row){num_new(), num_new()};
}

static void add_into(number *r, const number *a) {
    for (int i = 0; i < a->length; i++)
        r->w[i] ^= a->w[i];
    num_trim(r, r->length > a->length ? r->length : a->length);
}

static void add_word_at(number *r, word a, int position) {
    int index = position / WORD_BITS;
    int bits = position % WORD_BITS;
    r->w[index] ^= a << bits;
    if (bits != 0)
        r->w[index + 1] ^= a >> (WORD_BITS - bits);
}

// Below its second-lowest term the modulus is 1, so r's low bits tell which multiple clears them.
static void divide_by_power(number *r, int k) {
    int gap = field.terms[field.term_count - 2].exponent;
    int step = gap < WORD_BITS ? gap : WORD_BITS - 1;
    for (; k > 0; k -= step) {
        int bits = k < step ? k : step;
        word multiple = r->w[0] & (((word)1 << bits) - 1);
        add_word_at(r, multiple, field.degree);
        for (int i = 0; i < field.term_count; i++)
            add_word_at(r, multiple, field.terms[i].exponent);
        num_trim(r, field.modulus->length + 1);
        num_shift_down(r, bits);
    }
}

void gf_inv(number *r, const number *a) {
    row *u = &rows[0];
    row *v = &rows[1];
    num_copy(u->remainder, a);
    num_set_word(u->factor, 1);
    num_copy(v->remainder, field.modulus);
    num_clear(v->factor);
    int k = 0;
    for (;;) {
        while (!(u->remainder->w[0] & 1)) {
            int zeros = 1;
            while (zeros < WORD_BITS - 1 && !(u->remainder->w[0] >> zeros & 1))
                zeros++;
            num_shift_down(u->remainder, zeros);
            num_shift_up(v->factor, zeros);
            k += zeros;
        }
        if (num_is_one(u->remainder))
            break;
        if (num_compare(u->remainder, v->remainder) < 0) {
            row *smaller = u;
            u = v;
            v = smaller;
        }
        add_into(u->remainder, v->remainder);
        add_into(u->factor, v->factor);
    }
    divide_by_power(u->factor, k);
    num_copy(r, u->factor);
}
