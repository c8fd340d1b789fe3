// The optimal ate pairing with a piece of Miller's loop for each part: section 7.3 of Aranha's
// thesis.
#ifndef GFSIM_PAIRING_ATE_SPLIT_H
#define GFSIM_PAIRING_ATE_SPLIT_H

#include "pairing/ate/loop/loop.h"

typedef struct {
    loop_point_t p, q;
    fp12_t factors[PARTS];
} ate_job_t;

// Sets f to the part's lines, and returns its piece.
GF_INLINE loop_piece_t ate_run_piece(fp12_t *f, const ate_job_t *job, int part) {
    static const int starts[PARTS + 1] = PARTS_STARTS;
    loop_piece_t piece = {&loop_twist, &job->q, &job->p, LOOP_6U_2, starts[part], starts[part + 1]};
    loop_point_t image;
    loop_twist.times_p(&image, &job->q);
    loop_run_closed(f, &piece, &image);
    return piece;
}

#endif
