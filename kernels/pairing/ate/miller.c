// The whole of Miller's loop, for one thread.
#include "pairing/ate/twist_steps.h"

void ate_miller(fp12_t *f, const ate_point_t *p, const ate_twisted_t *q) {
    // The bits of |6u + 2| after its leading one.
    static const char bits[] = ATE_LOOP_BITS;
    ate_point_t minus_p = *p;
    fp_sub(&minus_p.y, &fp_zero, &p->y);
    projective_t t = {q->x, q->y, {fp_one, fp_zero}};
    fp12_line_t line;

    for (int i = 0; bits[i]; i++) {
        ate_double(&line, &t, &minus_p);
        if (i == 0) {
            *f = (fp12_t){{{line.even}}, {{line.odd[0], line.odd[1]}}};
        } else {
            fp12_sqr(f, f);
            fp12_mul_line(f, &line);
        }
        if (bits[i] == '1') {
            ate_add(&line, &t, q, &minus_p);
            fp12_mul_line(f, &line);
        }
    }

    // 6u + 2 is negative. Under the final power, the conjugate serves as the inverse.
    fp12_conjugate(f, f);
    fp2_negate(&t.y, &t.y);

    ate_twisted_t image;
    twisted_frobenius(&image, q);
    ate_add(&line, &t, &image, &minus_p);
    fp12_mul_line(f, &line);
    twisted_frobenius(&image, &image);
    fp2_negate(&image.y, &image.y);
    ate_add(&line, &t, &image, &minus_p);
    fp12_mul_line(f, &line);
}
