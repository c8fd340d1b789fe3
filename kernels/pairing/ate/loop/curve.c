// The group on the curve itself, with the formulas of twist_steps.h over GF(p). Its lines are
// evaluated at the point (xq w^2, yq w^3).
#include "pairing/ate/loop/loop.h"

// f = f (constant + by_x xq w^2 + by_y yq w^3).
static void curve_line(fp12_t *f, const fp_t *constant, const fp_t *by_x, const fp_t *by_y,
                       const loop_point_t *at) {
    fp12_curve_line_t line;
    line.even[0] = (fp2_t){*constant, fp_zero};
    fp2_scale(&line.even[1], &at->x, by_x);
    fp2_scale(&line.odd, &at->y, by_y);
    fp12_mul_curve_line(f, &line);
}

static void fp_triple(fp_t *r, const fp_t *a) {
    fp_t twice;
    fp_add(&twice, a, a);
    fp_add(r, &twice, a);
}

// With e = 6 z^2, the double is (2xy (y^2 - 3e) : (y^2 + 3e)^2 - 12 e^2 : 8 y^3 z).
static void curve_twice(fp12_t *f, projective_t *t, const loop_point_t *at) {
    fp_t *x = &t->x.re, *y = &t->y.re, *z = &t->z.re;
    fp_t yy, yz2, e, e3, term;
    fp_mul(&yy, y, y);
    fp_mul(&yz2, y, z);
    fp_add(&yz2, &yz2, &yz2);
    fp_mul(&e, z, z);
    fp_add(&e, &e, &e);
    fp_triple(&e, &e);
    fp_triple(&e3, &e);
    if (f) {
        fp_t constant, by_x, by_y;
        fp_sub(&constant, &e, &yy);
        fp_mul(&by_x, x, x);
        fp_triple(&by_x, &by_x);
        fp_sub(&by_y, &fp_zero, &yz2);
        curve_line(f, &constant, &by_x, &by_y, at);
    }

    fp_mul(x, x, y);
    fp_add(x, x, x);
    fp_sub(&term, &yy, &e3);
    fp_mul(x, x, &term);

    fp_add(y, &yy, &e3);
    fp_mul(y, y, y);
    fp_add(&e, &e, &e);
    fp_add(&e3, &e3, &e3);
    fp_mul(&term, &e, &e3);
    fp_sub(y, y, &term);

    fp_add(&yy, &yy, &yy);
    fp_add(&yy, &yy, &yy);
    fp_mul(z, &yy, &yz2);
}

// r = a b - c d.
static void fp_determinant(fp_t *r, const fp_t *a, const fp_t *b, const fp_t *c, const fp_t *d) {
    fp_t second;
    fp_mul(&second, c, d);
    fp_mul(r, a, b);
    fp_sub(r, r, &second);
}

static void curve_add(fp12_t *f, projective_t *t, const loop_point_t *r, const loop_point_t *at) {
    fp_t *x = &t->x.re, *y = &t->y.re, *z = &t->z.re;
    fp_t dx, dy, square, cube, g, h;
    fp_mul(&dx, &r->x.re, z);
    fp_sub(&dx, x, &dx);
    fp_mul(&dy, &r->y.re, z);
    fp_sub(&dy, y, &dy);
    if (f) {
        fp_t constant, by_y;
        fp_determinant(&constant, &dx, &r->y.re, &dy, &r->x.re);
        fp_sub(&by_y, &fp_zero, &dx);
        curve_line(f, &constant, &dy, &by_y, at);
    }

    fp_mul(&square, &dx, &dx);
    fp_mul(&cube, &square, &dx);
    fp_mul(&g, &square, x);
    fp_mul(&square, &dy, &dy);
    fp_mul(&h, &square, z);
    fp_add(&h, &h, &cube);
    fp_sub(&h, &h, &g);
    fp_sub(&h, &h, &g);

    fp_mul(x, &dx, &h);
    fp_sub(&g, &g, &h);
    fp_determinant(y, &dy, &g, y, &cube);
    fp_mul(z, z, &cube);
}

// The automorphism of order 6, by a cube root of unity: appendix 7.A of Aranha's thesis.
static void curve_times_p2(loop_point_t *r, const loop_point_t *a) {
    fp2_scale(&r->x, &a->x, &fp12_frobenius2_factors[3]);
    fp2_negate(&r->y, &a->y);
}

// Modulo the order, p = 2u (p^2 - 2) + p^2 - 1: equation 7.20.
static void curve_times_p(loop_point_t *r, const loop_point_t *a) {
    loop_point_t minus = *a, image, base;
    fp2_negate(&minus.y, &a->y);
    curve_times_p2(&image, a);
    projective_t t = loop_projective(&minus);
    curve_twice(NULL, &t, a);
    curve_add(NULL, &t, &image, a);
    loop_to_affine(&base, &t);

    loop_multiple(&t, &loop_curve, LOOP_U, &base);
    curve_twice(NULL, &t, a);
    curve_add(NULL, &t, &image, a);
    curve_add(NULL, &t, &minus, a);
    loop_to_affine(r, &t);
}

const loop_group_t loop_curve = {curve_twice, curve_add, curve_times_p, curve_times_p2};
