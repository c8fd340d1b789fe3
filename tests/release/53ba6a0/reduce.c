static void flip(gf_wide_t *c, int bit) {
    c->w[bit / GF_WORD_BITS] ^= (gf_word)1 << bit % GF_WORD_BITS;
}

void gf_reduce(gf_t *r, const gf_wide_t *c) {
    static const int terms[] = {GF_M, GF_TERMS};
    gf_wide_t rest = *c;
    for (int bit = 2 * GF_M - 2; bit >= GF_M; bit--) {
        if (rest.w[bit / GF_WORD_BITS] >> bit % GF_WORD_BITS & 1) {
            for (unsigned i = 0; i < sizeof terms / sizeof *terms; i++)
                flip(&rest, bit - GF_M + terms[i]);
        }
    }
    for (int i = 0; i < GF_WORDS; i++)
        r->w[i] = rest.w[i];
}
