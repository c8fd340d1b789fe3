// GF(p^12) = GF(p^6)[w]/(w^2 - v).
#ifndef GFSIM_PAIRING_ATE_FP12_H
#define GFSIM_PAIRING_ATE_FP12_H

#include "pairing/ate/fp6.h"

// even + odd w.
typedef struct {
    fp6_t even, odd;
} fp12_t;

// The coefficient of w^k in GF(p^2), for k from 0 to 5.
#define FP12_COEFFICIENT(a, k) (&((k) % 2 ? &(a)->odd : &(a)->even)->c[(k) / 2])

// The value of a line: even + (odd[0] + odd[1] v) w.
typedef struct {
    fp2_t even, odd[2];
} fp12_line_t;

// The same for a line through points of the curve itself: even[0] + even[1] v + odd v w.
typedef struct {
    fp2_t even[2], odd;
} fp12_curve_line_t;

// The factors by which the powers p and p^2 multiply w^k, for k from 1 to 5.
extern const fp2_t fp12_frobenius_factors[5];
extern const fp_t fp12_frobenius2_factors[5];

void fp12_mul(fp12_t *r, const fp12_t *a, const fp12_t *b);
// f = f line.
void fp12_mul_line(fp12_t *f, const fp12_line_t *line);
void fp12_mul_curve_line(fp12_t *f, const fp12_curve_line_t *line);
void fp12_sqr(fp12_t *r, const fp12_t *a);
void fp12_inv(fp12_t *r, const fp12_t *a);

// a^p, a^(p^2) and a^(p^6).
void fp12_frobenius(fp12_t *r, const fp12_t *a);
void fp12_frobenius2(fp12_t *r, const fp12_t *a);
void fp12_conjugate(fp12_t *r, const fp12_t *a);

#endif
