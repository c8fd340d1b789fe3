// The beta pairing, equation 7.19 of Aranha's thesis: the easy power of g(P)^p g(pP), where
// g(R) = f_R(Q)/f_Q(R), and f_R is the optimal ate pairing's function with its two closing lines.
#include "pairing/weil/weil.h"

// The functions are f_Q(P), f_P(Q), f_Q(pP) and f_pP(Q). So two parts have equal work.
static void weil_factor(fp12_t *f, const weil_job_t *job, int function, int first, int end) {
    const loop_point_t *r = function < 2 ? &job->p : &job->image;
    loop_piece_t piece = function % 2
                             ? (loop_piece_t){&loop_curve, r, &job->q, LOOP_6U_2, first, end}
                             : (loop_piece_t){&loop_twist, &job->q, r, LOOP_6U_2, first, end};
    loop_point_t image = job->image;
    if (piece.group == &loop_twist)
        loop_twist.times_p(&image, &job->q);
    else if (r == &job->image)
        loop_curve.times_p2(&image, &job->p);
    loop_run_closed(f, &piece, &image);
    loop_square_late(f, &piece);
    if (r == &job->p)
        fp12_frobenius(f, f);
    if (piece.group == &loop_twist)
        fp12_conjugate(f, f);
}

// The slowest function cannot start without pP, so nothing is lost by finding it first.
void weil_pairing(fp12_t *r, const ate_point_t *p, const ate_twisted_t *q) {
    weil_job_t job = {.p = loop_point(p), .q = *q};
    loop_curve.times_p(&job.image, &job.p);
    weil_run(r, &job);
}
