// The optimal Weil pairings: section 7.4 of Aranha's thesis. Each is a product of four independent
// Miller functions, and needs only the easy part of the final power.
#ifndef GFSIM_PAIRING_WEIL_H
#define GFSIM_PAIRING_WEIL_H

#include "pairing/ate/loop/loop.h"

// Up to four parts share the functions out. Eight cut each in two.
enum { FUNCTIONS = 4, PIECES = PARTS > FUNCTIONS ? PARTS / FUNCTIONS : 1 };

typedef struct {
    loop_point_t p, q;
    // The multiple of p by the field's prime, for the beta pairing.
    loop_point_t image;
    fp12_t factors[PARTS];
} weil_job_t;

// The method: what the steps from `first` up to `end` of a function contribute to the result.
static void weil_factor(fp12_t *f, const weil_job_t *job, int function, int first, int end);

static void weil_share(weil_job_t *job, int part) {
    enum { SHARE = FUNCTIONS * PIECES / PARTS };
    static const int starts[FUNCTIONS][PIECES + 1] = PARTS_STARTS;
    for (int i = 0; i < SHARE; i++) {
        int function = (part * SHARE + i) / PIECES, piece = (part * SHARE + i) % PIECES;
        fp12_t f;
        weil_factor(&f, job, function, starts[function][piece], starts[function][piece + 1]);
        if (i > 0)
            fp12_mul(&f, &f, &job->factors[part]);
        job->factors[part] = f;
    }
}
PARTS_STAGE(weil_share)

static void weil_run(fp12_t *r, weil_job_t *job) {
    threads_run(weil_share_stage, job, PARTS);
    loop_product(job->factors);
    *r = job->factors[0];
}

#endif
