// Halving and adding. Halving needs an affine point, so it is P that is halved, and each size of
// digit has a sum of its own.
//
// The digits u_i of HALVING_SCALE k mod n give kP = Σ u_i 2^(i - HALVINGS) P.
#ifndef GFSIM_SCALAR_HALVE_AND_ADD_H
#define GFSIM_SCALAR_HALVE_AND_ADD_H

#include "curve/halve.h"
#include "scalar/naf.h"

// Generated: HALVINGS, and the initialiser HALVING_SCALE, which is 2^HALVINGS mod n.
#include "halving_params.h"

// Σ (2i + 1) sums[i], from the sums of the tails.
GF_INLINE void weigh(ec_proj *r, ec_proj *sums) {
    proj_set_infinity(r);
    for (int i = NAF_ENTRIES - 1; i > 0; i--) {
        proj_add(r, r, &sums[i]);
        proj_add(&sums[i - 1], &sums[i - 1], &sums[i]);
    }
    proj_double(r, r);
    proj_add(r, r, &sums[0]);
}

// The NAF_ENTRIES sums of the terms with i < HALVINGS, for a finite P.
GF_INLINE void halve_and_add(ec_proj *sums, const naf_t *naf, const ec_point *p) {
    for (int i = 0; i < NAF_ENTRIES; i++)
        proj_set_infinity(&sums[i]);
    gf_t x, lambda;
    halve_point(&x, &lambda, p);
    for (int i = HALVINGS - 1; i >= 0; i--) {
        int digit = (int)naf->digit[i];
        if (digit != 0) {
            ec_entry entry;
            ec_proj *sum = &sums[(digit < 0 ? -digit : digit) / 2];
            entry_from_lambda(&entry, &x, &lambda);
            if (digit < 0)
                entry_negate(&entry, &entry);
            proj_add_entry(sum, sum, &entry);
        }
        if (i > 0)
            halve(&x, &lambda);
    }
}

#endif
