// Miller's loop in pieces, for a point of either group. Values are right up to the factors that
// ate_easy_power removes, so vertical lines are left out, and a conjugate serves as an inverse.
#ifndef GFSIM_PAIRING_ATE_LOOP_H
#define GFSIM_PAIRING_ATE_LOOP_H

#include <stddef.h>

#include "pairing/ate/ate.h"
#include "pairing/parts.h"

// A point of either group. Those of the curve itself have no imaginary parts.
typedef ate_twisted_t loop_point_t;

typedef struct {
    // t = 2t, and t = t + r. Unless f is NULL, they multiply it by the line's value at a point of
    // the other group.
    void (*twice)(fp12_t *f, projective_t *t, const loop_point_t *at);
    void (*add)(fp12_t *f, projective_t *t, const loop_point_t *r, const loop_point_t *at);
    // r = p a and r = p^2 a, where p is the field's prime. r may be a.
    void (*times_p)(loop_point_t *r, const loop_point_t *a);
    void (*times_p2)(loop_point_t *r, const loop_point_t *a);
} loop_group_t;

extern const loop_group_t loop_curve, loop_twist;

// A negative integer, by the bits of its size after the leading one. Each is a step of the loop.
typedef struct {
    const char *bits;
    int steps;
} loop_length_t;

#define LOOP_LENGTH(bits) ((loop_length_t){bits, sizeof(bits) - 1})
#define LOOP_U LOOP_LENGTH(ATE_U_LOOP_BITS)
#define LOOP_6U_2 LOOP_LENGTH(ATE_LOOP_BITS)

// The steps from `first` up to `end` of the Miller function f_{length,base}(at).
typedef struct {
    const loop_group_t *group;
    const loop_point_t *base, *at;
    loop_length_t length;
    int first, end;
} loop_piece_t;

// The squares that the later steps would apply to a piece's value.
GF_INLINE int loop_squares_owed(const loop_piece_t *piece) {
    return piece->length.steps - piece->end;
}

// The piece's lines, and the multiple of the base that it ends on. Earlier steps only move the
// point. The function is the product of its pieces, each after the squares that it owes (equation
// 7.4 of Aranha's thesis).
void loop_run(fp12_t *f, projective_t *t, const loop_piece_t *piece);
// The same for the length 6u + 2, where the last piece also takes the two lines that close the
// optimal ate pairing. `image` is p times the base.
void loop_run_closed(fp12_t *f, const loop_piece_t *piece, const loop_point_t *image);
// The easy power, and only then the squares owed, which it makes cheaper: delayed squaring.
void loop_square_late(fp12_t *f, const loop_piece_t *piece);

// t = length times a.
void loop_multiple(projective_t *t, const loop_group_t *group, loop_length_t length,
                   const loop_point_t *a);
void loop_to_affine(loop_point_t *r, const projective_t *t);

GF_INLINE loop_point_t loop_point(const ate_point_t *p) {
    return (loop_point_t){{p->x, fp_zero}, {p->y, fp_zero}};
}

GF_INLINE projective_t loop_projective(const loop_point_t *a) {
    return (projective_t){a->x, a->y, {fp_one, fp_zero}};
}

// Leaves the product of the parts' factors in the first.
void loop_product(fp12_t factors[PARTS]);

#endif
