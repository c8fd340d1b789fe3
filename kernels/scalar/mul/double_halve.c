// kP by doubling on one thread and halving on the other: Algorithm 4.2 of Aranha's thesis.
//
// The digits from HALVINGS up have whole weights, and those below have fractions. Only the doubling
// needs the table, so its thread makes it, and the threads meet once rather than twice.
#include "scalar/halve_and_add.h"
#include "scalar/mul/whole_point.h"
#include "scalar/two_parts.h"

static void evaluate(void *shared, int index) {
    two_parts *s = shared;
    if (index == 0) {
        parts_fill_table(s);
        parts_horner(&s->part[0].sum, s, HALVINGS, NAF_MAX_LENGTH);
    } else {
        ec_proj sums[NAF_ENTRIES];
        halve_and_add(sums, &s->naf, s->p);
        weigh(&s->part[1].sum, sums);
    }
}

void ec_mul(ec_point *r, const scalar_t *k, const ec_point *p) {
    if (ec_is_infinity(p)) {
        *r = *p;
        return;
    }
    two_parts s;
    s.p = p;
    scalar_t scaled = {HALVING_SCALE};
    scalar_mul(&scaled, &scaled, k);
    naf_recode(&s.naf, &scaled, NAF_WIDTH);
    parts_finish(r, &s, evaluate);
}
