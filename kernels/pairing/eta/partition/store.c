// Aranha's Algorithm 2 (section 7.6.2): one thread stores the points of every step.
#include "pairing/eta/partition/stored.h"

void eta_partition(eta_job_t *job) {
    for (int row = 0; row < ROWS; row++)
        eta_store_row(job, row);
    threads_run(eta_stored_lines_stage, job, PARTS);
}
