// The alpha pairing, equation 7.15 of Aranha's thesis: the easy power of g(P, Q)/g(Q, P), where
//
//   g(R, S) = f_{2u+1,R}(S) f_{6u+2,R}(S)^(u p^2) f_{u,(6u+2)R}(S)^(p^2).
#include "pairing/ate/cyclotomic.h"
#include "pairing/weil/weil.h"

// The first two factors of g, which both continue from the piece's f_{u,R}.
static void from_base(fp12_t *f, const loop_piece_t *piece) {
    const loop_group_t *group = piece->group;
    fp12_t f_u, longer;
    projective_t t;
    loop_run(&f_u, &t, piece);
    if (loop_squares_owed(piece) > 0) {
        // An earlier piece adds no lines, and gives only its square and its sixth power.
        loop_square_late(&f_u, piece);
        *f = f_u;
        cyclotomic_sqr(f);
        fp12_mul(&longer, f, &f_u);
        cyclotomic_sqr(&longer);
    } else {
        // The chain u, 2u, 2u + 1, 3u + 1, 6u + 2.
        loop_point_t multiple;
        loop_to_affine(&multiple, &t);
        fp12_sqr(f, &f_u);
        group->twice(f, &t, piece->at);
        group->add(f, &t, piece->base, piece->at);
        fp12_mul(&longer, f, &f_u);
        group->add(&longer, &t, &multiple, piece->at);
        fp12_sqr(&longer, &longer);
        group->twice(&longer, &t, piece->at);
        ate_easy_power(f);
        ate_easy_power(&longer);
    }
    cyclotomic_power_u(&f_u, &longer);
    fp12_frobenius2(&f_u, &f_u);
    fp12_mul(f, f, &f_u);
}

// (6u + 2) a = (p^2 - p - p^3) a, which is quick on the twist.
static void twist_multiple(projective_t *t, const loop_point_t *a) {
    loop_point_t term;
    loop_twist.times_p2(&term, a);
    *t = loop_projective(&term);
    loop_twist.times_p(&term, a);
    fp2_negate(&term.y, &term.y);
    loop_twist.add(NULL, t, &term, a);
    loop_twist.times_p2(&term, &term);
    loop_twist.add(NULL, t, &term, a);
}

// The last factor of g.
static void from_multiple(fp12_t *f, loop_piece_t piece) {
    projective_t t;
    if (piece.group == &loop_twist)
        twist_multiple(&t, piece.base);
    else
        loop_multiple(&t, piece.group, LOOP_6U_2, piece.base);
    loop_point_t multiple;
    loop_to_affine(&multiple, &t);
    piece.base = &multiple;
    loop_run(f, &t, &piece);
    loop_square_late(f, &piece);
    fp12_frobenius2(f, f);
}

// The functions start from Q, (6u + 2)P, (6u + 2)Q and P. So two parts have about equal work.
static void weil_factor(fp12_t *f, const weil_job_t *job, int function, int first, int end) {
    loop_piece_t piece = function % 2
                             ? (loop_piece_t){&loop_curve, &job->p, &job->q, LOOP_U, first, end}
                             : (loop_piece_t){&loop_twist, &job->q, &job->p, LOOP_U, first, end};
    if (function == 1 || function == 2)
        from_multiple(f, piece);
    else
        from_base(f, &piece);
    if (piece.group == &loop_twist)
        fp12_conjugate(f, f);
}

void weil_pairing(fp12_t *r, const ate_point_t *p, const ate_twisted_t *q) {
    weil_run(r, &(weil_job_t){.p = loop_point(p), .q = *q});
}
