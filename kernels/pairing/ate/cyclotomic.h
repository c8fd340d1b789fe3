// The subgroup of order p^4 - p^2 + 1 in GF(p^12), where the conjugate is the inverse.
#ifndef GFSIM_PAIRING_ATE_CYCLOTOMIC_H
#define GFSIM_PAIRING_ATE_CYCLOTOMIC_H

#include "pairing/ate/fp12.h"

// g = g^2.
void cyclotomic_sqr(fp12_t *g);

// The same, but the coefficients of 1 and w^3 are neither read nor written.
void cyclotomic_sqr_compressed(fp12_t *g);
// Restores those two coefficients in each of two elements, with one inversion. If either element
// is 1, so must the other be.
void cyclotomic_decompress(fp12_t g[2]);

// g = g^(2^n).
void cyclotomic_sqr_n(fp12_t *g, int n);

// g^u, for the curve's parameter u.
void cyclotomic_power_u(fp12_t *r, const fp12_t *g);

#endif
