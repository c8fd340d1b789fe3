// The table of the comb methods: b times each polynomial of GF_MUL_WINDOW bits.
#ifndef GFSIM_FIELD_MUL_COMB_TABLE_H
#define GFSIM_FIELD_MUL_COMB_TABLE_H

#define COMB_ROWS (1 << GF_MUL_WINDOW)
#define COMB_ROW_WORDS GF_WORDS_FOR(GF_M + GF_MUL_WINDOW - 1)
// Where a word's highest digit starts.
#define COMB_TOP_SHIFT ((GF_WORD_BITS - 1) / GF_MUL_WINDOW * GF_MUL_WINDOW)

typedef gf_word comb_row[COMB_ROW_WORDS];

// The row for the digit of `word` that starts at bit `shift`.
GF_INLINE const gf_word *comb_pick(comb_row *table, gf_word word, int shift) {
#ifdef __riscv_zbb
    // One rotation both fetches the digit and multiplies it by a row's size. A top digit that the
    // word cuts short would bring the low bits along.
    const unsigned size = sizeof(comb_row), turn = (unsigned)(shift - GF_LOG2(size));
    if ((size & (size - 1)) == 0 && GF_WORD_BITS % GF_MUL_WINDOW == 0) {
        gf_word turned = word >> turn % GF_WORD_BITS | word << -turn % GF_WORD_BITS;
        return (const gf_word *)((const char *)table + (turned & (COMB_ROWS - 1) * size));
    }
#endif
    return table[word >> shift & (COMB_ROWS - 1)];
}

// One column at a time, in Gray-code order: each entry then costs one addition and one store.
GF_INLINE void comb_fill(comb_row *table, const gf_t *b) {
    gf_word below = 0;
    GF_UNROLL_ROWS
    for (int j = 0; j < COMB_ROW_WORDS; j++) {
        gf_word shifted[GF_MUL_WINDOW], entry = 0;
        shifted[0] = j < GF_WORDS ? b->w[j] : 0;
        GF_UNROLL
        for (int k = 1; k < GF_MUL_WINDOW; k++)
            shifted[k] = poly_shifted_up(shifted[0], below, k);
        below = shifted[0];
        table[0][j] = 0;
        GF_UNROLL
        for (int u = 1; u < COMB_ROWS; u++) {
            entry ^= shifted[__builtin_ctz(u)];
            table[u ^ u >> 1][j] = entry;
        }
    }
}

#endif
