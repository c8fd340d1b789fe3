// kP by τ for the lower digits of the τ-NAF and by its inverse for the upper ones, as τ^i equals
// τ^-(m - i): Algorithm 4.3 of Aranha's thesis. The inverse takes each coordinate's square root.

// Generated: SPLIT, which is beyond the middle because a root costs more than a square.
#include "split_params.h"

#include "scalar/mul/tau_parts.h"

static void take_roots(ec_proj *p, int count) {
    for (int i = 0; i < count; i++)
        proj_each_coordinate(p, gf_sqrt);
}

// Horner's rule from the lowest digit up. Throughout, the sum so far is τ^position r.
static void upper_part(ec_proj *r, const two_parts *s) {
    int position = SPLIT;
    proj_set_infinity(r);
    for (int i = SPLIT; i < s->naf.length; i++) {
        if (s->naf.digit[i] != 0) {
            take_roots(r, i - position);
            parts_add_digit(r, s, i);
            position = i;
        }
    }
    if (position < GF_M)
        take_roots(r, GF_M - position);
    else
        proj_frobenius(r, r, position - GF_M);
}
