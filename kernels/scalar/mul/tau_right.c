// kP by the τ-NAF from its lowest digit up (section 4.4.1 of Aranha's thesis).
//
// τ then acts on the affine P, which has two coordinates, and no table needs an inversion. In
// return each size of digit has a sum of its own, and these must be weighed at the end.
#include "field/inline.h"
#include "scalar/mul/whole_point.h"
#include "scalar/naf.h"
#include "scalar/tau.h"

// Generated: TAU_NAF_RECIPES.
#include "tau_naf_params.h"

static void add_with_sign(ec_proj *sum, ec_proj *term, int sign) {
    if (sign < 0)
        proj_negate(term, term);
    proj_add(sum, sum, term);
}

// sums[0] = Σ α_(2i+1) sums[i]. A recipe makes one α from earlier ones, so from the last recipe
// back, each sum moves into those of the earlier α.
static void weigh_by_recipes(ec_proj *sums) {
    static const tau_recipe recipes[] = TAU_NAF_RECIPES;
    for (int i = NAF_ENTRIES - 2; i >= 0; i--) {
        const tau_recipe *recipe = &recipes[i];
        ec_proj shifted;
        proj_frobenius(&shifted, &sums[recipe->target], recipe->shift);
        add_with_sign(&sums[recipe->source], &shifted, recipe->source_sign);
        if (recipe->addend_sign)
            add_with_sign(&sums[recipe->addend], &sums[recipe->target], recipe->addend_sign);
    }
}

void ec_mul(ec_point *r, const scalar_t *k, const ec_point *p) {
    if (ec_is_infinity(p)) {
        *r = *p;
        return;
    }
    naf_t naf;
    naf_recode(&naf, k, NAF_WIDTH);

    ec_proj sums[NAF_ENTRIES];
    ec_entry power, negated;
    proj_from_point(&sums[0], p);
    proj_to_entries(&power, sums, 1);
    for (int i = 0; i < NAF_ENTRIES; i++)
        proj_set_infinity(&sums[i]);
    for (int i = 0; i < naf.length; i++) {
        int digit = (int)naf.digit[i];
        if (digit != 0) {
            ec_proj *sum = &sums[(digit < 0 ? -digit : digit) / 2];
            if (digit < 0)
                entry_negate(&negated, &power);
            proj_add_entry(sum, sum, digit < 0 ? &negated : &power);
        }
        gf_sqr_inline(&power.x, &power.x);
        gf_sqr_inline(&power.y, &power.y);
    }
    weigh_by_recipes(sums);
    proj_to_point(r, &sums[0]);
}
