// A square as the product of each word with itself.
#include "generic/field.h"
#include "generic/word_mul.h"

void gf_poly_sqr(word *r, const word *a, int length) {
    for (int i = 0; i < length; i++, r += 2)
        WORD_MUL(r[0], r[1], a[i], a[i]);
}
