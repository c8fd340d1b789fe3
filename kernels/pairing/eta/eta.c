// The pairing in one piece.
#include "pairing/eta/steps.h"

void eta_pairing(gf4_t *r, const eta_point_t *p, const eta_point_t *q) {
    gf4_t f;
    eta_miller(&f, *p, *q, 0, ETA_STEPS);
    eta_final_power(r, &f);
}
