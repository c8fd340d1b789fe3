// The exponent (p^12 - 1)/n is (p^6 - 1)(p^2 + 1) times the hard part, (p^4 - p^2 + 1)/n.
#include "pairing/ate/ate.h"
#include "pairing/ate/cyclotomic.h"

void ate_easy_power(fp12_t *f) {
    fp12_t other;
    fp12_inv(&other, f);
    fp12_conjugate(f, f);
    fp12_mul(f, f, &other);
    fp12_frobenius2(&other, f);
    fp12_mul(f, f, &other);
}

// r = 1/(a b^p).
static void inverse_product(fp12_t *r, const fp12_t *a, const fp12_t *b) {
    fp12_frobenius(r, b);
    fp12_mul(r, r, a);
    fp12_conjugate(r, r);
}

// The addition chain of Scott et al. for y0 y1^2 y2^6 y3^12 y4^18 y5^30 y6^36, where the
// logarithms of y0 to y6 to the base f are
//
//   p + p^2 + p^3,  -1,  u^2 p^2,  -u p,  -u - u^2 p,  -u^2,  -u^3 - u^3 p.
void ate_hard_power(fp12_t *f) {
    fp12_t fu, fu2, y, a, b;
    cyclotomic_power_u(&fu, f);
    cyclotomic_power_u(&fu2, &fu);
    cyclotomic_power_u(&y, &fu2);

    // a = y6^2 y4 y5.
    inverse_product(&a, &y, &y);
    cyclotomic_sqr(&a);
    inverse_product(&y, &fu, &fu2);
    fp12_mul(&a, &a, &y);
    fp12_conjugate(&y, &fu2);
    fp12_mul(&a, &a, &y);

    // b = ((y3 y5 a)^2 a y2)^2.
    inverse_product(&b, &fu2, &fu);
    fp12_mul(&b, &b, &a);
    cyclotomic_sqr(&b);
    fp12_mul(&b, &b, &a);
    fp12_frobenius2(&y, &fu2);
    fp12_mul(&b, &b, &y);
    cyclotomic_sqr(&b);

    // (b y1)^2 b y0.
    fp12_conjugate(&y, f);
    fp12_mul(&a, &b, &y);
    cyclotomic_sqr(&a);
    fp12_mul(&a, &a, &b);
    fp12_frobenius2(&y, f);
    fp12_mul(&a, &a, &y);
    fp12_mul(&y, &y, f);
    fp12_frobenius(&y, &y);
    fp12_mul(f, &a, &y);
}

void ate_final_power(fp12_t *f) {
    ate_easy_power(f);
    ate_hard_power(f);
}
