// kP by halving and adding, for Tr(a) = 1. HALVINGS is ORDER_BITS + 1, so it covers every digit.
#include "scalar/halve_and_add.h"
#include "scalar/mul/whole_point.h"

static void finish(ec_point *r, ec_proj *sums) {
    ec_proj weighted;
    weigh(&weighted, sums);
    proj_to_point(r, &weighted);
}

void ec_mul(ec_point *r, const scalar_t *k, const ec_point *p) {
    if (ec_is_infinity(p)) {
        *r = *p;
        return;
    }
    scalar_t scaled = {HALVING_SCALE};
    naf_t naf;
    scalar_mul(&scaled, &scaled, k);
    naf_recode(&naf, &scaled, NAF_WIDTH);

    ec_proj sums[NAF_ENTRIES];
    halve_and_add(sums, &naf, p);
    finish(r, sums);
}
