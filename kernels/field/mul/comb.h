// López and Dahab's left-to-right comb (Branović, Algorithm 4), with the sum in memory. The same
// digit of each word of a picks a row of the table; then the sum moves up by a digit.
#include "field/mul/comb_table.h"

GF_OUTLINE void gf_poly_mul(gf_wide_t *restrict c, const gf_t *a, const gf_t *b) {
    comb_row table[COMB_ROWS];
    comb_fill(table, b);
    GF_UNROLL
    for (int i = 0; i < 2 * GF_WORDS; i++)
        c->w[i] = 0;
    for (int shift = COMB_TOP_SHIFT;; shift -= GF_MUL_WINDOW) {
        int words = shift < GF_TOP_BITS ? GF_WORDS : GF_WORDS - 1;
        for (int i = 0; i < words; i++) {
            const gf_word *row = comb_pick(table, a->w[i], shift);
            GF_KEEP(row);
            poly_add(c->w + i, row, COMB_ROW_WORDS);
        }
        if (shift == 0)
            return;
        GF_UNROLL
        for (int i = GF_PRODUCT_WORDS - 1; i >= 0; i--)
            c->w[i] = poly_shifted_up(c->w[i], i ? c->w[i - 1] : 0, GF_MUL_WINDOW);
    }
}
