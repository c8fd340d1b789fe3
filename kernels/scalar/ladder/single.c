// The ladder one product at a time, with Bluhm and Gueron's steps: 6M + 4S a bit, or 5M + 4S
// where b = 1, and one reduction saved. A short b has a long root, so there X = X⁴ + b Z⁴ is the
// cheaper form: 5M + 5S and a product by one word.
#include "field/inline.h"
#include "scalar/bits.h"
#include "scalar/ladder.h"

#if EC_SHORT_B
#include "curve/short_b.h"
#endif

// sum = doubled + sum; doubled = twice whichever of the two `which` names.
GF_INLINE void step(ladder_point *doubled, ladder_point *sum, const gf_t *x, gf_word which) {
    gf_t a, b, xx, zz;
    gf_select(&xx, &doubled->x, &sum->x, which);
    gf_select(&zz, &doubled->z, &sum->z, which);
    gf_mul_inline(&a, &doubled->x, &sum->z);
    gf_mul_inline(&b, &sum->x, &doubled->z);
    gf_sqr_inline(&xx, &xx);
    gf_sqr_inline(&zz, &zz);
    gf_add(&sum->z, &a, &b);
    gf_sqr_inline(&sum->z, &sum->z);
    gf_mul_inline(&doubled->z, &xx, &zz);
#if EC_SHORT_B
    gf_sqr_inline(&zz, &zz);
    gf_mul_sum_inline(&sum->x, &a, &b, x, &sum->z);
    ec_sqr_plus_times_b(&doubled->x, &xx, &zz);
#else
    if (!EC_B_IS_ONE)
        gf_mul_inline(&zz, &zz, &ec_sqrt_b);
    gf_mul_sum_inline(&sum->x, &a, &b, x, &sum->z);
    gf_add(&xx, &xx, &zz);
    gf_sqr_inline(&doubled->x, &xx);
#endif
}

void ladder_run(ladder_point *product, ladder_point *next, const scalar_t *k, const gf_t *x) {
    ladder_point doubled = {gf_one, gf_zero}, sum = {*x, gf_one};
    gf_word previous = 0;
    for (int i = ORDER_BITS - 1; i >= 0; i--) {
        gf_word bit = scalar_bit(k, i);
        step(&doubled, &sum, x, bit ^ previous);
        previous = bit;
    }
    gf_select(&product->x, &doubled.x, &sum.x, previous);
    gf_select(&product->z, &doubled.z, &sum.z, previous);
    gf_select(&next->x, &sum.x, &doubled.x, previous);
    gf_select(&next->z, &sum.z, &doubled.z, previous);
}
