// Scalar multiplication by a signed window: the non-adjacent form of width 4.
#include "generic/curve.h"

enum { WIDTH = 4, ODD_MULTIPLES = 1 << (WIDTH - 2) };

ec_curve curve;
static ec_point multiples[ODD_MULTIPLES], term;
static int *digits;

void ec_init(const number *a, const number *b) {
    curve = (ec_curve){a, b};
    for (int i = 0; i < ODD_MULTIPLES; i++)
        multiples[i] = ec_new();
    term = ec_new();
    digits = allocate(field.degree + 2 + WIDTH, sizeof *digits);
    ec_coords_init();
}

ec_point ec_new(void) {
    return (ec_point){num_new(), num_new(), num_new()};
}

bool ec_is_infinity(const ec_point *p) {
    return p->z->length == 0;
}

void ec_copy(ec_point *r, const ec_point *p) {
    num_copy(r->x, p->x);
    num_copy(r->y, p->y);
    num_copy(r->z, p->z);
}

// Fills `digits`, lowest first, and returns their number.
static int recode(const number *k) {
    int bits = num_bits(k);
    int count = 0;
    for (int carry = 0; count < bits || carry;) {
        if (num_bit(k, count) == carry) {
            digits[count++] = 0;
            continue;
        }
        int value = carry;
        for (int i = 0; i < WIDTH; i++)
            value += num_bit(k, count + i) << i;
        carry = value >> (WIDTH - 1);
        digits[count++] = value - (carry << WIDTH);
        for (int i = 1; i < WIDTH; i++)
            digits[count++] = 0;
    }
    return count;
}

void ec_mul(ec_point *r, const number *k, const ec_point *p) {
    ec_copy(&multiples[0], p);
    ec_copy(&term, p);
    ec_double(&term);
    for (int i = 1; i < ODD_MULTIPLES; i++) {
        ec_copy(&multiples[i], &multiples[i - 1]);
        ec_add(&multiples[i], &term);
    }
    num_clear(r->z);
    for (int i = recode(k) - 1; i >= 0; i--) {
        ec_double(r);
        if (digits[i] > 0) {
            ec_add(r, &multiples[digits[i] / 2]);
        } else if (digits[i] < 0) {
            ec_copy(&term, &multiples[-digits[i] / 2]);
            ec_negate(&term);
            ec_add(r, &term);
        }
    }
    ec_make_affine(r);
}
