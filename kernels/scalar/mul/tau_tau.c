// kP = k0 P + τ^SPLIT (k1 P), where k0 and k1 are the halves of the τ-NAF: the (τ, τ) method of
// section 4.4.2 of Aranha's thesis.

// For an order of nearly m bits this is the longest run of squares in an inversion, for which the
// field may have a stored map.
#define SPLIT (ORDER_BITS > GF_M - 8 ? (GF_M - 1) / 2 : ORDER_BITS / 2)
#include "scalar/mul/tau_parts.h"

static void square_past_lower_part(gf_t *r, const gf_t *a) {
    gf_sqr_n(r, a, SPLIT);
}

static void upper_part(ec_proj *r, const two_parts *s) {
    parts_horner(r, s, SPLIT, NAF_MAX_LENGTH);
    proj_each_coordinate(r, square_past_lower_part);
}
