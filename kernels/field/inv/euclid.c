// Inversion by the extended Euclidean algorithm (Branović, Algorithm 7), in variable time.
// Each row keeps factor * a = remainder (mod f).
#include "field/inv/operands.h"

// The degree of a, which is not zero, given a bound. A step lowers it by two on average, so a scan
// beats counting leading zeros in software, though not with Zbb.
GF_INLINE unsigned degree_below(const gf_word *a, unsigned bound) {
#ifdef __riscv_zbb
    unsigned top = (bound - 1) / GF_WORD_BITS;
    while (!a[top])
        top--;
    return top * GF_WORD_BITS + GF_WORD_BITS - 1 - (unsigned)__builtin_clzl(a[top]);
#else
    do
        bound--;
    while (!(a[bound / GF_WORD_BITS] >> bound % GF_WORD_BITS & 1));
    return bound;
#endif
}

// a += b x^shift, where that has at most the given degree.
GF_INLINE void add_shifted(gf_word *a, const gf_word *b, unsigned shift, unsigned degree) {
    const gf_word *last = a + degree / GF_WORD_BITS;
    unsigned bits = shift % GF_WORD_BITS;
    gf_word carry = 0;
    for (a += shift / GF_WORD_BITS; a <= last; a++, b++) {
        *a ^= *b << bits | carry;
        carry = *b >> 1 >> (GF_WORD_BITS - 1 - bits);
    }
}

void gf_inv(gf_t *r, const gf_t *a) {
    GF_COUNTED(inv, 1);
    if (gf_is_zero(a)) {
        gf_copy(r, a);
        return;
    }
    inv_row rows[2], *u = &rows[0], *v = &rows[1];
    inv_start(u, v, a);
    unsigned u_degree = degree_below(u->remainder, GF_M), v_degree = GF_M;
    while (u_degree > 0) {
        if (u_degree < v_degree) {
            unsigned kept = u_degree;
            u_degree = v_degree;
            v_degree = kept;
            inv_exchange(&u, &v);
        }
        add_shifted(u->remainder, v->remainder, u_degree - v_degree, u_degree);
        add_shifted(u->factor, v->factor, u_degree - v_degree, GF_M - v_degree);
        u_degree = degree_below(u->remainder, u_degree);
    }
    inv_finish(r, u->factor);
}
