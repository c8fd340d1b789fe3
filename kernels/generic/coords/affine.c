// Affine coordinates, with an inversion at every step.
#include "generic/curve.h"

static number *slope, *t, *u;

void ec_coords_init(void) {
    slope = num_new();
    t = num_new();
    u = num_new();
}

void ec_negate(ec_point *r) {
    gf_add(r->y, r->y, r->x);
}

// With t = x1 + x2: x3 = slope² + slope + t + a, and y3 = slope (x1 + x3) + x3 + y1.
static void follow_line(ec_point *r) {
    gf_add(t, t, curve.a);
    gf_add(t, t, slope);
    gf_sqr(u, slope);
    gf_add(t, t, u);
    gf_add(r->x, r->x, t);
    gf_mul(r->x, r->x, slope);
    gf_add(r->y, r->y, r->x);
    gf_add(r->y, r->y, t);
    num_copy(r->x, t);
}

void ec_double(ec_point *r) {
    if (ec_is_infinity(r) || r->x->length == 0) {
        num_clear(r->z);
        return;
    }
    gf_inv(slope, r->x);
    gf_mul(slope, slope, r->y);
    gf_add(slope, slope, r->x);
    num_clear(t);
    follow_line(r);
}

void ec_add(ec_point *r, const ec_point *q) {
    if (ec_is_infinity(q))
        return;
    if (ec_is_infinity(r)) {
        ec_copy(r, q);
    } else if (num_compare(r->x, q->x) != 0) {
        gf_add(t, r->x, q->x);
        gf_add(slope, r->y, q->y);
        gf_inv(u, t);
        gf_mul(slope, slope, u);
        follow_line(r);
    } else if (num_compare(r->y, q->y) == 0) {
        ec_double(r);
    } else {
        num_clear(r->z);
    }
}

void ec_make_affine(ec_point *r) {
    (void)r;
}
