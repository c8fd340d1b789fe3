// The group on the twist, where the multiple by p is the Frobenius map.
#include "pairing/ate/loop/loop.h"
#include "pairing/ate/twist_steps.h"

static ate_point_t negated(const loop_point_t *at) {
    ate_point_t minus_p = {.x = at->x.re};
    fp_sub(&minus_p.y, &fp_zero, &at->y.re);
    return minus_p;
}

static void twist_twice(fp12_t *f, projective_t *t, const loop_point_t *at) {
    fp12_line_t line;
    ate_point_t minus_p = negated(at);
    ate_double(f ? &line : NULL, t, &minus_p);
    if (f)
        fp12_mul_line(f, &line);
}

static void twist_add(fp12_t *f, projective_t *t, const loop_point_t *r, const loop_point_t *at) {
    fp12_line_t line;
    ate_point_t minus_p = negated(at);
    ate_add(&line, t, r, &minus_p);
    if (f)
        fp12_mul_line(f, &line);
}

static void twist_times_p2(loop_point_t *r, const loop_point_t *a) {
    fp2_scale(&r->x, &a->x, &fp12_frobenius2_factors[1]);
    fp2_negate(&r->y, &a->y);
}

const loop_group_t loop_twist = {twist_twice, twist_add, twisted_frobenius, twist_times_p2};
