// The product by columns, for any field. Column k is the sum of a[i] b[k - i]. Accumulator j sums
// columns j, j + 3 and so on, and the three take turns, so that none waits for its last product.
// The accumulators and the carry are zero before and after.
#include "gfsim_isa.h"

enum { COLUMNS = 2 * GF_WORDS - 1 };

// The next product of one accumulator is a[row] b[column - row].
typedef struct {
    int column, row;
} place;

// Issues that product. Columns pass the carry on, so they end in order: `ended` counts them.
static inline __attribute__((always_inline)) void
advance(int accumulator, place *at, int *ended, gf_word *c, const gf_word *a, const gf_word *b) {
    if (at->column >= COLUMNS)
        return;
    gf_word x = a[at->row], y = b[at->column - at->row];
    if (at->row < at->column && at->row < GF_WORDS - 1) {
        if (accumulator == 0)
            gfsim_gfmac0(x, y);
        else if (accumulator == 1)
            gfsim_gfmac1(x, y);
        else
            gfsim_gfmac2(x, y);
        at->row++;
    } else if (at->column == *ended) {
        c[(*ended)++] = accumulator == 0   ? gfsim_gfend0(x, y)
                        : accumulator == 1 ? gfsim_gfend1(x, y)
                                           : gfsim_gfend2(x, y);
        at->column += 3;
        at->row = at->column < GF_WORDS ? 0 : at->column - GF_WORDS + 1;
    }
}

void gf_poly_mul(gf_wide_t *c, const gf_t *a, const gf_t *b) {
    gf_word x[GF_WORDS], y[GF_WORDS], product[COLUMNS];
    GF_UNROLL
    for (int i = 0; i < GF_WORDS; i++) {
        x[i] = a->w[i];
        y[i] = b->w[i];
    }

    // Once the loop is unrolled, all of this is known to the compiler, and only products remain.
    place first = {0, 0}, second = {1, 0}, third = {2, GF_WORDS == 2};
    int ended = 0;
    GF_UNROLL
    for (int turn = 0; turn < GF_WORDS * GF_WORDS / 3 + 3; turn++) {
        advance(0, &first, &ended, product, x, y);
        advance(1, &second, &ended, product, x, y);
        advance(2, &third, &ended, product, x, y);
    }

    GF_UNROLL
    for (int i = 0; i < COLUMNS; i++)
        c->w[i] = product[i];
    // Where the top words are at most half full, their product leaves no carry.
    c->w[COLUMNS] = COLUMNS * GF_WORD_BITS <= 2 * GF_M - 2 ? gfsim_gfcarry() : 0;
}
