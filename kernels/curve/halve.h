// Point halving (Knudsen, Schroeppel), for Tr(a) = 1. In variable time.
#ifndef GFSIM_CURVE_HALVE_H
#define GFSIM_CURVE_HALVE_H

#include "curve/coefficients.h"

// Given λ with λ² + λ = x + a and t = y + x λ, the two halves of (x, y) are (√(t + x), λ) and
// (√t, λ + 1). The one in the subgroup is that whose x has trace 1.
static void choose_half(gf_t *x, gf_t *lambda, gf_t *t) {
    if (gf_trace(t))
        gf_add(lambda, lambda, &gf_one);
    else
        gf_add(t, t, x);
    gf_sqrt(x, t);
}

static void slope_of_half(gf_t *lambda, const gf_t *x) {
    gf_add(lambda, x, &ec_a);
    gf_half_trace(lambda, lambda);
}

// (x, λ) of P/2.
static void halve_point(gf_t *x, gf_t *lambda, const ec_point *p) {
    gf_t t;
    gf_copy(x, &p->x);
    slope_of_half(lambda, x);
    gf_mul(&t, x, lambda);
    gf_add(&t, &t, &p->y);
    choose_half(x, lambda, &t);
}

// The same from (x, λ), where y = x (x + λ).
static void halve(gf_t *x, gf_t *lambda) {
    gf_t t;
    gf_add(&t, x, lambda);
    slope_of_half(lambda, x);
    gf_add(&t, &t, lambda);
    gf_mul(&t, &t, x);
    choose_half(x, lambda, &t);
}

#endif
