#include "pairing/ate/fp12.h"

const fp2_t fp12_frobenius_factors[5] = ATE_FROBENIUS;
const fp_t fp12_frobenius2_factors[5] = ATE_FROBENIUS2;

// Karatsuba's last step, from the products of the even parts, of the odd parts, and of their sums.
// Those sums are reduced, as a third level of unreduced ones would overflow R. So nothing cancels:
// r's odd part lies within (-13, 17), (-14, 10), and its even part within (-16, 6), (-5, 12).
static void fp12_combine(fp12_t *r, fp6_lazy_t *even, const fp6_lazy_t *odd, fp6_lazy_t *sums) {
    fp6_lazy_sub(sums, sums, even);
    fp6_lazy_sub(sums, sums, odd);
    fp6_lazy_add_v(even, even, odd);
    fp6_lazy_reduce(&r->odd, sums);
    fp6_lazy_reduce(&r->even, even);
}

void fp12_mul(fp12_t *r, const fp12_t *a, const fp12_t *b) {
    fp6_t a_sum, b_sum;
    fp6_lazy_t even, odd, sums;
    fp6_add(&a_sum, &a->even, &a->odd);
    fp6_add(&b_sum, &b->even, &b->odd);
    fp6_lazy_mul(&even, &a->even, &b->even);
    fp6_lazy_mul(&odd, &a->odd, &b->odd);
    fp6_lazy_mul(&sums, &a_sum, &b_sum);
    fp12_combine(r, &even, &odd, &sums);
}

void fp12_mul_line(fp12_t *f, const fp12_line_t *line) {
    fp6_t f_sum;
    fp2_t line_sum[2];
    fp6_lazy_t even, odd, sums;
    fp6_add(&f_sum, &f->even, &f->odd);
    fp2_add(&line_sum[0], &line->even, &line->odd[0]);
    line_sum[1] = line->odd[1];
    for (int k = 0; k < 3; k++)
        fp2_lazy_mul(&even.c[k], &f->even.c[k], &line->even);
    fp6_lazy_mul_linear(&odd, &f->odd, line->odd);
    fp6_lazy_mul_linear(&sums, &f_sum, line_sum);
    fp12_combine(f, &even, &odd, &sums);
}

void fp12_mul_curve_line(fp12_t *f, const fp12_curve_line_t *line) {
    fp6_t f_sum;
    fp2_t line_sum[2], wrapped;
    fp6_lazy_t even, odd, sums;
    fp6_add(&f_sum, &f->even, &f->odd);
    line_sum[0] = line->even[0];
    fp2_add(&line_sum[1], &line->even[1], &line->odd);
    fp2_mul_xi(&wrapped, &f->odd.c[2]);
    for (int k = 0; k < 3; k++)
        fp2_lazy_mul(&odd.c[k], k ? &f->odd.c[k - 1] : &wrapped, &line->odd);
    fp6_lazy_mul_linear(&even, &f->even, line->even);
    fp6_lazy_mul_linear(&sums, &f_sum, line_sum);
    fp12_combine(f, &even, &odd, &sums);
}

// (x + y w)^2 = (x + y)(x + v y) - (x y + v x y) + 2 x y w.
void fp12_sqr(fp12_t *r, const fp12_t *a) {
    fp6_t sum, shifted, product;
    fp6_add(&sum, &a->even, &a->odd);
    fp6_add_v(&shifted, &a->even, &a->odd);
    fp6_mul(&product, &a->even, &a->odd);
    fp6_mul(&sum, &sum, &shifted);
    fp6_add_v(&shifted, &product, &product);
    fp6_sub(&r->even, &sum, &shifted);
    fp6_add(&r->odd, &product, &product);
}

// The conjugate over the norm.
void fp12_inv(fp12_t *r, const fp12_t *a) {
    fp6_t norm, minus_odd, product;
    fp6_negate(&minus_odd, &a->odd);
    fp6_mul(&norm, &a->even, &a->even);
    fp6_mul(&product, &a->odd, &minus_odd);
    fp6_add_v(&norm, &norm, &product);
    fp6_inv(&norm, &norm);
    fp6_mul(&r->even, &a->even, &norm);
    fp6_mul(&r->odd, &minus_odd, &norm);
}

void fp12_frobenius(fp12_t *r, const fp12_t *a) {
    for (int k = 0; k < 6; k++) {
        fp2_t *image = FP12_COEFFICIENT(r, k);
        fp2_conjugate(image, FP12_COEFFICIENT(a, k));
        if (k > 0)
            fp2_mul(image, image, &fp12_frobenius_factors[k - 1]);
    }
}

void fp12_frobenius2(fp12_t *r, const fp12_t *a) {
    r->even.c[0] = a->even.c[0];
    for (int k = 1; k < 6; k++)
        fp2_scale(FP12_COEFFICIENT(r, k), FP12_COEFFICIENT(a, k), &fp12_frobenius2_factors[k - 1]);
}

void fp12_conjugate(fp12_t *r, const fp12_t *a) {
    r->even = a->even;
    fp6_negate(&r->odd, &a->odd);
}
