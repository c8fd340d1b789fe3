// The points of y² + xy = x³ + ax² + b, for coefficients that are given at run time.
#ifndef GFSIM_GENERIC_CURVE_H
#define GFSIM_GENERIC_CURVE_H

#include "generic/field.h"

// z is 0 at infinity, and 1 where x and y are the affine coordinates.
typedef struct {
    number *x, *y, *z;
} ec_point;

typedef struct {
    const number *a, *b;
} ec_curve;

extern ec_curve curve;

// After gf_init.
void ec_init(const number *a, const number *b);

// At infinity.
ec_point ec_new(void);
bool ec_is_infinity(const ec_point *p);
void ec_copy(ec_point *r, const ec_point *p);
// kP in affine coordinates, for k below 2^(m + 1).
void ec_mul(ec_point *r, const number *k, const ec_point *p);

// One of the files in coords/ has the rest. Each works in place, and q is another point than r.
void ec_coords_init(void);
void ec_negate(ec_point *r);
void ec_double(ec_point *r);
void ec_add(ec_point *r, const ec_point *q);
void ec_make_affine(ec_point *r);

#endif
