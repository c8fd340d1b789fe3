// Jacobian coordinates: x = X/Z² and y = Y/Z³.
#include "generic/curve.h"

static number *e, *f, *g, *h, *t;

void ec_coords_init(void) {
    e = num_new();
    f = num_new();
    g = num_new();
    h = num_new();
    t = num_new();
}

// For a coefficient or a Z, which is often 0 or 1.
static void scale(number *r, const number *a, const number *factor) {
    if (factor->length == 0)
        num_clear(r);
    else if (num_is_one(factor))
        num_copy(r, a);
    else
        gf_mul(r, a, factor);
}

// (x, y) = (X z², Y z³).
static void scale_point(number *x, number *y, const ec_point *p, const number *z) {
    gf_sqr(t, z);
    scale(x, p->x, t);
    scale(t, t, z);
    scale(y, p->y, t);
}

void ec_negate(ec_point *r) {
    scale(t, r->x, r->z);
    gf_add(r->y, r->y, t);
}

// Z3 = X Z², X3 = X⁴ + b Z⁸, Y3 = X⁴ Z3 + (X² + Y Z + Z3) X3.
void ec_double(ec_point *r) {
    if (ec_is_infinity(r))
        return;
    scale(f, r->y, r->z);
    gf_sqr(t, r->z);
    scale(r->z, r->x, t);
    gf_sqr(e, r->x);
    gf_add(f, f, e);
    gf_add(f, f, r->z);
    gf_sqr(e, e);
    gf_sqr(t, t);
    gf_sqr(t, t);
    scale(t, t, curve.b);
    gf_add(r->x, e, t);
    gf_mul(e, e, r->z);
    gf_mul(f, f, r->x);
    gf_add(r->y, e, f);
}

// With E = X1 Z2² + X2 Z1², F = Y1 Z2³ + Y2 Z1³ and G = E Z1: Z3 = G Z2,
// X3 = a Z3² + F (F + Z3) + E³, Y3 = (F + Z3) X3 + G² (F X2 + G Y2).
void ec_add(ec_point *r, const ec_point *q) {
    if (ec_is_infinity(q))
        return;
    if (ec_is_infinity(r)) {
        ec_copy(r, q);
        return;
    }
    scale_point(e, f, r, q->z);
    scale_point(g, h, q, r->z);
    gf_add(e, e, g);
    gf_add(f, f, h);
    if (e->length == 0) {
        if (f->length == 0)
            ec_double(r);
        else
            num_clear(r->z);
        return;
    }
    scale(g, e, r->z);
    scale(r->z, g, q->z);

    gf_mul(h, f, q->x);
    gf_mul(t, g, q->y);
    gf_add(h, h, t);
    gf_sqr(g, g);
    gf_mul(h, h, g);

    gf_add(g, f, r->z);
    gf_mul(r->x, f, g);
    gf_sqr(t, e);
    gf_mul(t, t, e);
    gf_add(r->x, r->x, t);
    gf_sqr(t, r->z);
    scale(t, t, curve.a);
    gf_add(r->x, r->x, t);

    gf_mul(g, g, r->x);
    gf_add(r->y, g, h);
}

void ec_make_affine(ec_point *r) {
    if (ec_is_infinity(r))
        return;
    gf_inv(e, r->z);
    scale_point(r->x, r->y, r, e);
    num_set_word(r->z, 1);
}
