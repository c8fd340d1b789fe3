// The reversed loop of Beuchat et al., which never squares its accumulator, so that its steps can
// be shared out; and the final power.
#ifndef GFSIM_PAIRING_ETA_STEPS_H
#define GFSIM_PAIRING_ETA_STEPS_H

#include "pairing/eta/eta.h"

_Static_assert(GF_M % 8 == 7, "the lines and the final exponent depend on m modulo 8");

enum { ETA_STEPS = GF_M / 2, ETA_FINAL_SQUARES = (GF_M + 1) / 2 };

// A tangent at a multiple of -p, evaluated at q's distorted image, is g + t.
GF_INLINE void eta_line_at(gf2_t *g, const gf_t *px, const gf_t *py, const gf_t *qx,
                           const gf_t *qy) {
    gf_mul(&g->c[0], px, qx);
    gf_add(&g->c[0], &g->c[0], py);
    gf_add(&g->c[0], &g->c[0], qy);
    gf_add(&g->c[1], px, qx);
}

static inline void eta_line(gf2_t *g, const eta_point_t *p, const eta_point_t *q) {
    eta_line_at(g, &p->x, &p->y, &q->x, &q->y);
}

// The line of the one addition, times the first tangent.
static inline void eta_first_lines(gf4_t *f, const eta_point_t *p, const eta_point_t *q) {
    gf2_t g;
    eta_line(&g, p, q);
    *f = (gf4_t){{g, {{gf_one, gf_zero}}}};
    gf_t square;
    gf_sqr(&square, &p->x);
    gf_add(&g.c[0], &g.c[0], &square);
    gf_add(&g.c[0], &g.c[0], &q->x);
    gf_add(&g.c[1], &g.c[1], &gf_one);
    gf4_mul_line(f, &g);
}

// From one step's points to the next's.
GF_INLINE void eta_move(eta_point_t *p, eta_point_t *q) {
    gf_sqrt(&p->x, &p->x);
    gf_sqrt(&p->y, &p->y);
    gf_sqr(&q->x, &q->x);
    gf_sqr(&q->y, &q->y);
}

// The product of the lines from step `first` up to `end`. Earlier steps only move the points.
void eta_miller(gf4_t *r, eta_point_t p, eta_point_t q, int first, int end);

// The final power, for one thread.
void eta_final_power(gf4_t *r, const gf4_t *f);

// f^((q + 1 - 2^e)(q^2 - 1)) for e = ETA_FINAL_SQUARES, given f^(2^e), which it overwrites. Under
// the second factor, a conjugate serves as an inverse. As 4 divides e, the 2^e-th power leaves s
// and t alone and acts on each coefficient.
GF_INLINE void eta_finish_power(gf4_t *r, const gf4_t *f, gf4_t *raised) {
    gf4_conjugate(raised);
    gf4_mul(raised, raised, f);
    gf4_frobenius(r, f);
    gf4_mul(r, r, raised);
    gf4_make_unitary(r);
}

#endif
