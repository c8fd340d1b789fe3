// Each part takes the easy power first, and then squares in the cyclotomic subgroup.
#include "pairing/ate/split/split.h"

static void ate_delayed(ate_job_t *job, int part) {
    fp12_t f;
    loop_piece_t piece = ate_run_piece(&f, job, part);
    loop_square_late(&f, &piece);
    job->factors[part] = f;
}
PARTS_STAGE(ate_delayed)

void ate_split_pairing(fp12_t *r, const ate_point_t *p, const ate_twisted_t *q) {
    ate_job_t job = {.p = loop_point(p), .q = *q};
    threads_run(ate_delayed_stage, &job, PARTS);
    loop_product(job.factors);
    *r = job.factors[0];
    ate_hard_power(r);
}
