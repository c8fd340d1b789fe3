// The curve's coefficients, and products by them that vanish where they are 0 or 1.
#ifndef GFSIM_CURVE_COEFFICIENTS_H
#define GFSIM_CURVE_COEFFICIENTS_H

#include "curve/curve.h"

// Generated: the initialisers EC_A, EC_A_SQUARED, EC_B, EC_SQRT_B, EC_FOURTH_ROOT_B and EC_G;
// EC_A_IS_ZERO, EC_A_IS_ONE, EC_B_IS_ONE, EC_TRACE_A; EC_SMALL_COFACTOR, which is the cofactor if
// that is 2 or 4, else 0; and EC_SHORT_B, which is b where short_b.h pays, else 0, with
// EC_SHORT_B_MULTIPLIES for whether an instruction multiplies words.
#include "curve_params.h"

extern const gf_t ec_a, ec_a_squared, ec_b, ec_sqrt_b;

// r += a t.
GF_INLINE void ec_add_times_a(gf_t *r, const gf_t *t) {
    gf_t product;
    if (EC_A_IS_ONE) {
        gf_add(r, r, t);
    } else if (!EC_A_IS_ZERO) {
        gf_mul(&product, &ec_a, t);
        gf_add(r, r, &product);
    }
}

// √b t, which is left in `scratch` unless it is t itself.
GF_INLINE const gf_t *ec_times_sqrt_b(gf_t *scratch, const gf_t *t) {
    if (EC_B_IS_ONE)
        return t;
    gf_mul(scratch, &ec_sqrt_b, t);
    return scratch;
}

// r = a² + b c.
GF_INLINE void gf_sqr_plus_mul(gf_t *r, const gf_t *a, const gf_t *b, const gf_t *c) {
    gf_lazy_t square;
    gf_lazy_sqr(&square, a);
    gf_mul_plus(r, b, c, &square);
}

// r = bit ? q : p.
GF_INLINE void ec_select(ec_point *r, const ec_point *p, const ec_point *q, gf_word bit) {
    gf_select(&r->x, &p->x, &q->x, bit);
    gf_select(&r->y, &p->y, &q->y, bit);
}

// P + Q, given the slope of the line through them and Q's x-coordinate.
void ec_add_along(ec_point *r, const ec_point *p, const gf_t *qx, const gf_t *slope);

#endif
