// The points of every step, stored before the loop. Only one pairing can use them at a time.
#ifndef GFSIM_PAIRING_ETA_PARTITION_STORED_H
#define GFSIM_PAIRING_ETA_PARTITION_STORED_H

#include "pairing/eta/split.h"

// A row for each coordinate, so that threads which fill them write to different cache lines.
enum { PX, PY, QX, QY, ROWS };
static gf_t stored[ROWS][ETA_STEPS];

static void eta_store_row(const eta_job_t *job, int row) {
    const gf_t *const coordinates[ROWS] = {&job->p->x, &job->p->y, &job->q->x, &job->q->y};
    const gf_t *last = coordinates[row];
    for (gf_t *next = stored[row]; next < stored[row] + ETA_STEPS; last = next++)
        (row < QX ? gf_sqrt : gf_sqr)(next, last);
}

static void eta_stored_lines(eta_job_t *job, int part) {
    gf4_t f = {{{{gf_one, gf_zero}}, {{gf_zero, gf_zero}}}};
    if (part == 0)
        eta_first_lines(&f, job->p, job->q);
    for (int step = eta_starts[part]; step < eta_starts[part + 1]; step++) {
        gf2_t g;
        eta_line_at(&g, &stored[PX][step], &stored[PY][step], &stored[QX][step], &stored[QY][step]);
        gf4_mul_line(&f, &g);
    }
    job->factors[part] = f;
}
PARTS_STAGE(eta_stored_lines)

#endif
