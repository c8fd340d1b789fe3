// kP on a Koblitz curve in two steps, each on two threads: the table beside the recoding, and then
// the digits below SPLIT beside the others. The file that includes this defines SPLIT.
#ifndef GFSIM_SCALAR_TAU_PARTS_H
#define GFSIM_SCALAR_TAU_PARTS_H

#include "curve/each_coordinate.h"
#include "scalar/mul/whole_point.h"
#include "scalar/two_parts.h"

// Σ u_i τ^i P over i >= SPLIT.
static void upper_part(ec_proj *r, const two_parts *s);

static void prepare(void *shared, int index) {
    two_parts *s = shared;
    if (index == 0)
        parts_fill_table(s);
    else
        naf_recode(&s->naf, s->k, NAF_WIDTH);
}

// The caller has the table in its cache and starts first, so it takes the dearer part.
static void evaluate(void *shared, int index) {
    two_parts *s = shared;
    if (index == 0)
        upper_part(&s->part[0].sum, s);
    else
        parts_horner(&s->part[1].sum, s, 0, SPLIT);
}

void ec_mul(ec_point *r, const scalar_t *k, const ec_point *p) {
    if (ec_is_infinity(p)) {
        *r = *p;
        return;
    }
    two_parts s;
    s.k = k;
    s.p = p;
    threads_run(prepare, &s, 2);
    parts_finish(r, &s, evaluate);
}

#endif
