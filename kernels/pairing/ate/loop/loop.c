#include "pairing/ate/loop/loop.h"

#include "pairing/ate/cyclotomic.h"

PARTS_PRODUCT(loop_product, fp12_t, fp12_mul)

void loop_run(fp12_t *f, projective_t *t, const loop_piece_t *piece) {
    *f = (fp12_t){.even = {{{fp_one, fp_zero}}}};
    *t = loop_projective(piece->base);
    for (int step = 0; step < piece->end; step++) {
        fp12_t *lines = step < piece->first ? NULL : f;
        if (step > piece->first)
            fp12_sqr(f, f);
        piece->group->twice(lines, t, piece->at);
        if (piece->length.bits[step] == '1')
            piece->group->add(lines, t, piece->base, piece->at);
    }
    // The length is negative.
    fp12_conjugate(f, f);
    fp2_negate(&t->y, &t->y);
}

void loop_run_closed(fp12_t *f, const loop_piece_t *piece, const loop_point_t *image) {
    projective_t t;
    loop_run(f, &t, piece);
    if (loop_squares_owed(piece) > 0)
        return;
    loop_point_t second;
    piece->group->times_p2(&second, piece->base);
    fp2_negate(&second.y, &second.y);
    piece->group->add(f, &t, image, piece->at);
    piece->group->add(f, &t, &second, piece->at);
}

void loop_square_late(fp12_t *f, const loop_piece_t *piece) {
    ate_easy_power(f);
    cyclotomic_sqr_n(f, loop_squares_owed(piece));
}

void loop_multiple(projective_t *t, const loop_group_t *group, loop_length_t length,
                   const loop_point_t *a) {
    fp12_t no_lines;
    loop_run(&no_lines, t, &(loop_piece_t){group, a, a, length, length.steps, length.steps});
}

void loop_to_affine(loop_point_t *r, const projective_t *t) {
    fp2_t inverse;
    fp2_inv(&inverse, &t->z);
    fp2_mul(&r->x, &t->x, &inverse);
    fp2_mul(&r->y, &t->y, &inverse);
}
