// Aranha's Algorithm 3 (section 7.6.3): up to four threads store the points, a coordinate each.
#include "pairing/eta/partition/stored.h"

enum { STORING_PARTS = PARTS < ROWS ? PARTS : ROWS };

// Roots cost more than squares, so each of two parts takes a row of both kinds.
static void eta_store(const eta_job_t *job, int part) {
    for (int row = part; row < ROWS; row += STORING_PARTS)
        eta_store_row(job, row);
}
PARTS_STAGE(eta_store)

void eta_partition(eta_job_t *job) {
    threads_run(eta_store_stage, job, STORING_PARTS);
    threads_run(eta_stored_lines_stage, job, PARTS);
}
