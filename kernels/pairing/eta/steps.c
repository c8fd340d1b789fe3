#include "pairing/eta/steps.h"

void eta_final_power(gf4_t *r, const gf4_t *f) {
    gf4_t raised;
    for (int k = 0; k < 4; k++)
        gf_sqr_n(GF4_COEFFICIENT(&raised, k), GF4_COEFFICIENT(f, k), ETA_FINAL_SQUARES);
    eta_finish_power(r, f, &raised);
}

void eta_miller(gf4_t *r, eta_point_t p, eta_point_t q, int first, int end) {
    gf4_t f = {{{{gf_one, gf_zero}}, {{gf_zero, gf_zero}}}};
    if (first == 0)
        eta_first_lines(&f, &p, &q);
    for (int step = 0; step < end; step++) {
        eta_move(&p, &q);
        if (step >= first) {
            gf2_t g;
            eta_line(&g, &p, &q);
            gf4_mul_line(&f, &g);
        }
    }
    *r = f;
}
