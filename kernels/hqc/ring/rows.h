// A leaf for splits.h, on words.
#include "field/mul/rows.h"

// Where the instruction also adds, a product costs no more than the sums that would save it.
GF_INLINE void product_by_rows(digit *restrict c, const digit *a, const digit *b, int n) {
    gf_word strip[RING_LEAF], held[2 * RING_LEAF], word = a[0];
    gf_sum sum = gf_sum_over(held);
    GF_UNROLL
    for (int j = 0; j < n; j++)
        strip[j] = b[j];
    poly_set_row(&sum, 0, word, strip, n);
    GF_UNROLL
    for (int i = 1; i < n; i++) {
        word = a[i];
        c[i - 1] = gf_sum_word(&sum, i - 1);
        held[i + n] = 0;
        poly_add_row(&sum, i, word, strip, n);
    }
    gf_sum_settle(&sum);
    GF_UNROLL
    for (int k = n - 1; k < 2 * n; k++)
        c[k] = held[k];
}
