#include "pairing/eta/split.h"

PARTS_PRODUCT(eta_product, gf4_t, gf4_mul)

typedef struct {
    const gf4_t *f;
    gf4_t raised;
} power_t;

enum { POWER_PARTS = PARTS < 4 ? PARTS : 4 };

static void eta_raise(power_t *power, int part) {
    for (int k = part; k < 4; k += POWER_PARTS)
        gf_sqr_n(GF4_COEFFICIENT(&power->raised, k), GF4_COEFFICIENT(power->f, k),
                 ETA_FINAL_SQUARES);
}
PARTS_STAGE(eta_raise)

void eta_pairing(gf4_t *r, const eta_point_t *p, const eta_point_t *q) {
    eta_job_t job;
    job.p = p;
    job.q = q;
    eta_partition(&job);
    eta_product(job.factors);
    power_t power = {.f = &job.factors[0]};
    threads_run(eta_raise_stage, &power, POWER_PARTS);
    eta_finish_power(r, power.f, &power.raised);
}
