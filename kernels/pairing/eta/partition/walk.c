// Aranha's Algorithm 1 (section 7.6.1): each part moves the points past the earlier steps itself.
#include "pairing/eta/split.h"

static void eta_walk(eta_job_t *job, int part) {
    eta_miller(&job->factors[part], *job->p, *job->q, eta_starts[part], eta_starts[part + 1]);
}
PARTS_STAGE(eta_walk)

void eta_partition(eta_job_t *job) {
    threads_run(eta_walk_stage, job, PARTS);
}
