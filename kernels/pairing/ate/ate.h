// The optimal ate pairing on the Barreto-Naehrig curve y^2 = x^3 + 2, for a negative parameter u.
#ifndef GFSIM_PAIRING_ATE_H
#define GFSIM_PAIRING_ATE_H

#include "pairing/ate/fp12.h"

typedef struct {
    fp_t x, y;
} ate_point_t;

// On the twist y^2 = x^3 + 2/xi. It stands for the curve's point (x w^2, y w^3).
typedef struct {
    fp2_t x, y;
} ate_twisted_t;

// Homogeneous coordinates for (x/z, y/z).
typedef struct {
    fp2_t x, y, z;
} projective_t;

// Both points must be of the curve's order n. Nothing checks that they are.
void ate_miller(fp12_t *f, const ate_point_t *p, const ate_twisted_t *q);
// f = f^((p^12 - 1)/n).
void ate_final_power(fp12_t *f);
// The same in two steps. The first is the power (p^6 - 1)(p^2 + 1), which leads into the cyclotomic
// subgroup, and takes w and every element of GF(p^6) to 1.
void ate_easy_power(fp12_t *f);
void ate_hard_power(fp12_t *f);

GF_INLINE void ate_pairing(fp12_t *r, const ate_point_t *p, const ate_twisted_t *q) {
    ate_miller(r, p, q);
    ate_final_power(r);
}

// The same value, in parts for threads: one of the files in split/.
void ate_split_pairing(fp12_t *r, const ate_point_t *p, const ate_twisted_t *q);
// Another pairing of the same groups: one of the files in ../weil/.
void weil_pairing(fp12_t *r, const ate_point_t *p, const ate_twisted_t *q);

#endif
