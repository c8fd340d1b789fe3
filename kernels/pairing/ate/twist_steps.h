// The steps of Miller's loop on the twist: section 6.4 of Aranha's thesis. Each line is right up to
// a factor in GF(p^2), which the final power removes.
#ifndef GFSIM_PAIRING_ATE_TWIST_STEPS_H
#define GFSIM_PAIRING_ATE_TWIST_STEPS_H

#include "pairing/ate/ate.h"

// t = 2t, and the tangent at p: -2yz yp + 3x^2 xp w + (e - y^2) w^3. With e = 3 z^2 2/xi,
// the double is (2xy (y^2 - 3e) : (y^2 + 3e)^2 - 12 e^2 : 8 y^3 z). The line may be NULL.
static void ate_double(fp12_line_t *line, projective_t *t, const ate_point_t *minus_p) {
    fp2_t xx, yy, zz, xy, yz2, e, e2, e3;
    if (line)
        fp2_sqr(&xx, &t->x);
    fp2_sqr(&yy, &t->y);
    fp2_sqr(&zz, &t->z);
    fp2_mul(&xy, &t->x, &t->y);
    fp2_add(&yz2, &t->y, &t->z);
    fp2_sqr(&yz2, &yz2);
    fp2_sub(&yz2, &yz2, &yy);
    fp2_sub(&yz2, &yz2, &zz);
    // 2/xi = 1 - i.
    fp2_triple(&zz, &zz);
    fp_add(&e.re, &zz.re, &zz.im);
    fp_sub(&e.im, &zz.im, &zz.re);
    fp2_add(&e2, &e, &e);
    fp2_add(&e3, &e2, &e);

    if (line) {
        fp2_scale(&line->even, &yz2, &minus_p->y);
        fp2_triple(&xx, &xx);
        fp2_scale(&line->odd[0], &xx, &minus_p->x);
        fp2_sub(&line->odd[1], &e, &yy);
    }

    fp2_sub(&t->x, &yy, &e3);
    fp2_add(&xy, &xy, &xy);
    fp2_mul(&t->x, &t->x, &xy);

    // Within (-6, 2), (-6, 2).
    fp2_lazy_t y, term;
    fp2_add(&t->y, &yy, &e3);
    fp2_lazy_sqr(&y, &t->y);
    fp2_lazy_sqr(&term, &e2);
    for (int i = 0; i < 3; i++)
        fp2_lazy_sub(&y, &y, &term);
    fp2_lazy_reduce_short(&t->y, &y);

    fp2_add(&yy, &yy, &yy);
    fp2_add(&yy, &yy, &yy);
    fp2_mul(&t->z, &yy, &yz2);
}

// r = a b - c d, within (-2, 2), (-2, 2).
static void fp2_determinant(fp2_t *r, const fp2_t *a, const fp2_t *b, const fp2_t *c,
                            const fp2_t *d) {
    fp2_lazy_t first, second;
    fp2_lazy_mul(&first, a, b);
    fp2_lazy_mul(&second, c, d);
    fp2_lazy_sub(&first, &first, &second);
    fp2_lazy_reduce_short(r, &first);
}

// t = t + q, and the chord, whose slope is dy/dx: -dx yp + dy xp w + (dx yq - dy xq) w^3.
static void ate_add(fp12_line_t *line, projective_t *t, const ate_twisted_t *q,
                    const ate_point_t *minus_p) {
    fp2_t dx, dy, square, cube, g, h;
    fp2_mul(&dx, &q->x, &t->z);
    fp2_sub(&dx, &t->x, &dx);
    fp2_mul(&dy, &q->y, &t->z);
    fp2_sub(&dy, &t->y, &dy);

    fp2_scale(&line->even, &dx, &minus_p->y);
    fp2_scale(&line->odd[0], &dy, &minus_p->x);
    fp2_determinant(&line->odd[1], &dx, &q->y, &dy, &q->x);

    // g = x dx^2, and h = dx^3 + z dy^2 - 2g.
    fp2_sqr(&square, &dx);
    fp2_mul(&cube, &square, &dx);
    fp2_mul(&g, &square, &t->x);
    fp2_sqr(&square, &dy);
    fp2_mul(&h, &square, &t->z);
    fp2_add(&h, &h, &cube);
    fp2_sub(&h, &h, &g);
    fp2_sub(&h, &h, &g);

    fp2_mul(&t->x, &dx, &h);
    fp2_sub(&g, &g, &h);
    fp2_determinant(&t->y, &dy, &g, &t->y, &cube);
    fp2_mul(&t->z, &t->z, &cube);
}

// The power p of both coordinates of the point that q stands for.
static void twisted_frobenius(ate_twisted_t *r, const ate_twisted_t *q) {
    fp2_conjugate(&r->x, &q->x);
    fp2_conjugate(&r->y, &q->y);
    fp2_mul(&r->x, &r->x, &fp12_frobenius_factors[1]);
    fp2_mul(&r->y, &r->y, &fp12_frobenius_factors[2]);
}

#endif
