// Each part squares its lines in GF(p^12), and the whole final power follows their product.
#include "pairing/ate/split/split.h"

static void ate_plain(ate_job_t *job, int part) {
    fp12_t f;
    loop_piece_t piece = ate_run_piece(&f, job, part);
    for (int i = loop_squares_owed(&piece); i > 0; i--)
        fp12_sqr(&f, &f);
    job->factors[part] = f;
}
PARTS_STAGE(ate_plain)

void ate_split_pairing(fp12_t *r, const ate_point_t *p, const ate_twisted_t *q) {
    ate_job_t job = {.p = loop_point(p), .q = *q};
    threads_run(ate_plain_stage, &job, PARTS);
    loop_product(job.factors);
    *r = job.factors[0];
    ate_final_power(r);
}
