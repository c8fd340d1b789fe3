// With s = w^3, an element is (g0 + g1 s) + (g2 + g3 s) w + (g4 + g5 s) w^2, where s^2 = xi.
// Granger and Scott square it by one square of each bracket. Karabina leaves out the first.
#include "pairing/ate/cyclotomic.h"

#define G0(g) FP12_COEFFICIENT(g, 0)
#define G1(g) FP12_COEFFICIENT(g, 3)
#define G2(g) FP12_COEFFICIENT(g, 1)
#define G3(g) FP12_COEFFICIENT(g, 4)
#define G4(g) FP12_COEFFICIENT(g, 2)
#define G5(g) FP12_COEFFICIENT(g, 5)

// (x + y s)^2 = r[0] + r[1] s. These lie within (-2, 4), (0, 6) and (-4, 2), (-4, 2).
static void fp4_sqr(fp2_t r[2], const fp2_t *x, const fp2_t *y) {
    fp2_t sum;
    fp2_lazy_t xx, yy, mixed;
    fp2_add(&sum, x, y);
    fp2_lazy_sqr(&xx, x);
    fp2_lazy_sqr(&yy, y);
    fp2_lazy_sqr(&mixed, &sum);
    fp2_lazy_sub(&mixed, &mixed, &xx);
    fp2_lazy_sub(&mixed, &mixed, &yy);
    fp2_lazy_add_xi(&xx, &xx, &yy);
    fp2_lazy_reduce_short(&r[0], &xx);
    fp2_lazy_reduce_short(&r[1], &mixed);
}

// g = 3a + 2g.
static void triple_plus_twice(fp2_t *g, const fp2_t *a) {
    fp2_add(g, a, g);
    fp2_add(g, g, g);
    fp2_add(g, g, a);
}

// g = 3a - 2g.
static void triple_minus_twice(fp2_t *g, const fp2_t *a) {
    fp2_sub(g, a, g);
    fp2_add(g, g, g);
    fp2_add(g, g, a);
}

// Equation 6.6 of Aranha's thesis.
void cyclotomic_sqr_compressed(fp12_t *g) {
    fp2_t middle[2], last[2], shifted;
    fp4_sqr(middle, G2(g), G3(g));
    fp4_sqr(last, G4(g), G5(g));
    fp2_mul_xi(&shifted, &last[1]);
    triple_plus_twice(G2(g), &shifted);
    triple_minus_twice(G3(g), &last[0]);
    triple_minus_twice(G4(g), &middle[0]);
    triple_plus_twice(G5(g), &middle[1]);
}

void cyclotomic_sqr(fp12_t *g) {
    fp2_t first[2];
    fp4_sqr(first, G0(g), G1(g));
    triple_minus_twice(G0(g), &first[0]);
    triple_plus_twice(G1(g), &first[1]);
    cyclotomic_sqr_compressed(g);
}

static void fp2_select(fp2_t *r, const fp2_t *a, const fp2_t *b, gf_word bit) {
    fp_select(&r->re, &a->re, &b->re, bit);
    fp_select(&r->im, &a->im, &b->im, bit);
}

// g1 is (xi g5^2 + 3 g4^2 - 2 g3)/(4 g2), or 2 g4 g5/g3 where g2 = 0. Both divisors vanish only for
// g = 1, and then the inverse of 0 gives the right g1 = 0.
static void g1_fraction(fp2_t *above, fp2_t *below, const fp12_t *g) {
    fp2_t other;
    fp2_sqr(&other, G4(g));
    *above = *G3(g);
    triple_minus_twice(above, &other);
    fp2_sqr(&other, G5(g));
    fp2_add_xi(above, above, &other);
    fp2_add(below, G2(g), G2(g));
    fp2_add(below, below, below);

    gf_word exceptional = fp_is_zero(&below->re) & fp_is_zero(&below->im);
    fp2_mul(&other, G4(g), G5(g));
    fp2_add(&other, &other, &other);
    fp2_select(above, above, &other, exceptional);
    fp2_select(below, below, G3(g), exceptional);
}

// g0 = xi (2 g1^2 + g2 g5 - 3 g3 g4) + 1.
static void restore_g0(fp12_t *g) {
    fp2_t sum, term;
    fp2_sqr(&sum, G1(g));
    fp2_add(&sum, &sum, &sum);
    fp2_mul(&term, G2(g), G5(g));
    fp2_add(&sum, &sum, &term);
    fp2_mul(&term, G3(g), G4(g));
    fp2_triple(&term, &term);
    fp2_sub(&sum, &sum, &term);
    fp2_add_xi(G0(g), &(fp2_t){fp_one, fp_zero}, &sum);
}

void cyclotomic_decompress(fp12_t g[2]) {
    fp2_t below[2], inverse;
    for (int i = 0; i < 2; i++)
        g1_fraction(G1(&g[i]), &below[i], &g[i]);
    fp2_mul(&inverse, &below[0], &below[1]);
    fp2_inv(&inverse, &inverse);
    for (int i = 0; i < 2; i++) {
        fp2_mul(G1(&g[i]), G1(&g[i]), &below[1 - i]);
        fp2_mul(G1(&g[i]), G1(&g[i]), &inverse);
        restore_g0(&g[i]);
    }
}

void cyclotomic_sqr_n(fp12_t *g, int n) {
    // Decompression costs what this many compressed squares save.
    enum { BREAK_EVEN = 10 };
    if (!ATE_COMPRESSED || n <= BREAK_EVEN) {
        for (; n > 0; n--)
            cyclotomic_sqr(g);
        return;
    }
    for (; n > 0; n--)
        cyclotomic_sqr_compressed(g);
    fp12_t twins[2] = {*g, *g};
    cyclotomic_decompress(twins);
    *g = twins[0];
}

// -u = 1 + 2^bits[0] + 2^bits[1].
void cyclotomic_power_u(fp12_t *r, const fp12_t *g) {
    static const int bits[2] = ATE_U_BITS;
    fp12_t powers[2];
    for (int i = 0, bit = 0; i < 2; i++) {
        powers[i] = i ? powers[0] : *g;
        for (; bit < bits[i]; bit++)
            (ATE_COMPRESSED ? cyclotomic_sqr_compressed : cyclotomic_sqr)(&powers[i]);
    }
    if (ATE_COMPRESSED)
        cyclotomic_decompress(powers);
    fp12_mul(r, g, &powers[0]);
    fp12_mul(r, r, &powers[1]);
    fp12_conjugate(r, r);
}
