void gf_poly_mul(gf_wide_t *c, const gf_t *a, const gf_t *b) {
    *c = (gf_wide_t){0};
    for (int i = 0; i < GF_WORDS; i++) {
        GF_UNROLL
        for (int j = 0; j < GF_WORDS; j++) {
            GF_IN_ORDER();
            const gf_dword product = gf_word_mul(a->w[i], b->w[j]);
            c->w[i + j] ^= product.lo;
            c->w[i + j + 1] ^= product.hi;
        }
    }
}
