// The comb with Aranha's rotating register window (Algorithm 2.2).
//
// A row of the table overlaps the next in all but one word, so a pass keeps those words of the sum
// in registers: each word enters the window once, moving up by a digit as it does, and leaves once.
// Where the whole sum fits in registers, the compiler never stores it.
#include "field/mul/comb_table.h"

// The rows reach this far, and the shifts may carry the sum a word further.
#define COMB_ROWS_END (GF_WORDS + COMB_ROW_WORDS - 1)
#define COMB_SUM_WORDS (COMB_ROWS_END > GF_PRODUCT_WORDS ? COMB_ROWS_END : GF_PRODUCT_WORDS)

// sum = sum x^GF_MUL_WINDOW + the rows that the digits at `shift` of a's first `words` words pick.
GF_INLINE void comb_pass(gf_word *restrict sum, comb_row *table, const gf_t *a, int shift,
                         int words) {
    gf_word window[COMB_ROW_WORDS], below = 0;
    GF_UNROLL
    for (int entering = 0; entering < COMB_SUM_WORDS + COMB_ROW_WORDS - 1; entering++) {
        if (entering < COMB_SUM_WORDS) {
            window[entering % COMB_ROW_WORDS] =
                poly_shifted_up(sum[entering], below, GF_MUL_WINDOW);
            below = sum[entering];
        }
        int i = entering - (COMB_ROW_WORDS - 1);
        if (i < 0)
            continue;
        if (i < words) {
            const gf_word *row = comb_pick(table, a->w[i], shift);
            GF_KEEP(row);
            gf_word word = row[0];
            GF_UNROLL
            for (int j = 0; j < COMB_ROW_WORDS; j++) {
                gf_word next = row[GF_AHEAD(j, COMB_ROW_WORDS)];
                window[(i + j) % COMB_ROW_WORDS] ^= word;
                word = next;
            }
        }
        sum[i] = window[i % COMB_ROW_WORDS];
    }
}

GF_OUTLINE void gf_poly_mul(gf_wide_t *restrict c, const gf_t *a, const gf_t *b) {
    comb_row table[COMB_ROWS];
    gf_word sum[2 * GF_WORDS];
    comb_fill(table, b);
    GF_UNROLL
    for (int i = 0; i < 2 * GF_WORDS; i++)
        sum[i] = 0;
    // The top word of a has no digits in the first passes.
    int shift = COMB_TOP_SHIFT;
    for (; shift >= GF_TOP_BITS; shift -= GF_MUL_WINDOW)
        comb_pass(sum, table, a, shift, GF_WORDS - 1);
    for (; shift >= 0; shift -= GF_MUL_WINDOW)
        comb_pass(sum, table, a, shift, GF_WORDS);
    GF_UNROLL
    for (int i = 0; i < 2 * GF_WORDS; i++)
        c->w[i] = sum[i];
}
