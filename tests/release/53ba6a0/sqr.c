void gf_poly_sqr(gf_wide_t *c, const gf_t *a) {
    for (int i = 0; i < 2 * GF_WORDS; i += 2) {
        const gf_dword square = gf_word_mul(a->w[i / 2], a->w[i / 2]);
        c->w[i] = square.lo;
        c->w[i + 1] = square.hi;
    }
}
