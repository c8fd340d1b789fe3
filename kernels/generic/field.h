// GF(2^m) in a polynomial basis, for a modulus that is given at run time.
#ifndef GFSIM_GENERIC_FIELD_H
#define GFSIM_GENERIC_FIELD_H

#include "generic/number.h"

// A term x^e of the modulus, below x^m. It lies this many words and bits below.
typedef struct {
    int exponent, words_below, bits_below;
} gf_term;

typedef struct {
    int degree, term_count;
    gf_term *terms;
    number *modulus;
} gf_field;

extern gf_field field;

// The modulus is irreducible. This also sets the size of numbers, so it comes before any is made.
void gf_init(const int *descending_exponents, int count);

void gf_add(number *r, const number *a, const number *b);
void gf_mul(number *r, const number *a, const number *b);
void gf_sqr(number *r, const number *a);
// a is not zero.
void gf_inv(number *r, const number *a);
// Any polynomial, in place.
void gf_reduce(number *r);

// For gf_init: each method makes its own workspace.
void gf_mul_init(void);
void gf_inv_init(void);

// For gf_sqr: the 2 * length words of a square, from one of the files in sqr/.
void gf_poly_sqr(word *r, const word *a, int length);

#endif
