// Schroeppel's almost inverse (Branović, Algorithm 8), in variable time.
// Each row keeps factor * a = x^k remainder (mod f), and x^k is divided out at the end.
#include "field/inv/operands.h"

// How many low bits of a word are zero, up to one short of all. Usually one or two are.
GF_INLINE int low_zeros(gf_word a) {
#ifdef __riscv_zbb
    return __builtin_ctzl(a | (gf_word)1 << (GF_WORD_BITS - 1));
#else
    int zeros = 0;
    for (a |= (gf_word)1 << (GF_WORD_BITS - 1); !(a & 1); a >>= 1)
        zeros++;
    return zeros;
#endif
}

GF_INLINE void shift_down(gf_word *a, int top, int shift) {
    for (int i = 0; i < top; i++)
        a[i] = poly_shifted_up(a[i + 1], a[i], GF_WORD_BITS - shift);
    a[top] >>= shift;
}

// Returns the bits that leave the top word.
GF_INLINE gf_word shift_up(gf_word *a, int top, int shift) {
    gf_word below = 0;
    for (int i = 0; i <= top; i++) {
        gf_word word = a[i];
        a[i] = poly_shifted_up(word, below, shift);
        below = word;
    }
    return below >> (GF_WORD_BITS - shift);
}

GF_INLINE void add(gf_word *a, const gf_word *b, int top) {
    for (int i = 0; i <= top; i++)
        a[i] ^= b[i];
}

GF_INLINE bool is_one(const gf_word *a, int top) {
    if (a[0] != 1)
        return false;
    while (a[top] == 0)
        top--;
    return top == 0;
}

// t / f modulo a word: t (1 + u)(1 + u^2)(1 + u^4)... with u = f - 1.
GF_INLINE gf_word over_modulus(gf_word t) {
    GF_UNROLL
    for (int step = 0; step < GF_LOG2(GF_WORD_BITS); step++) {
        int power = 1 << step;
        gf_word factor = t;
        GF_UNROLL
        for (int k = 0; k < GF_TERM_COUNT; k++) {
            int shift = (gf_terms[k] ? gf_terms[k] : GF_M) * power;
            if (shift < GF_WORD_BITS)
                t ^= factor << shift;
        }
    }
    return t;
}

// r = g / x^k: adds the multiple of f that clears g's low bits, and drops them.
static void divide_by_power(gf_t *r, const gf_word *g, int k) {
    gf_word c[INV_WORDS + 1];
    GF_UNROLL
    for (int i = 0; i <= INV_WORDS; i++)
        c[i] = i < INV_WORDS ? g[i] : 0;
    for (; k > 0; k -= GF_WORD_BITS - 1) {
        int bits = k < GF_WORD_BITS ? k : GF_WORD_BITS - 1;
        gf_word multiple = over_modulus(c[0]) & (((gf_word)1 << bits) - 1);
        poly_add_word(c, multiple, GF_WORD_BITS, GF_M);
        GF_UNROLL
        for (int term = 0; term < GF_TERM_COUNT; term++)
            poly_add_word(c, multiple, GF_WORD_BITS, gf_terms[term]);
        shift_down(c, INV_WORDS, bits);
    }
    inv_finish(r, c);
}

void gf_inv(gf_t *r, const gf_t *a) {
    GF_COUNTED(inv, 1);
    if (gf_is_zero(a)) {
        gf_copy(r, a);
        return;
    }
    inv_row rows[2], *u = &rows[0], *v = &rows[1];
    inv_start(u, v, a);
    // The remainders shrink as the factors grow. These are the top words in use.
    int remainder_top = INV_WORDS - 1, factor_top = 0, k = 0;
    for (;;) {
        while (!(u->remainder[0] & 1)) {
            int zeros = low_zeros(u->remainder[0]);
            shift_down(u->remainder, remainder_top, zeros);
            gf_word carry = shift_up(v->factor, factor_top, zeros);
            if (carry)
                v->factor[++factor_top] = carry;
            k += zeros;
        }
        if (is_one(u->remainder, remainder_top))
            break;
        while (!(u->remainder[remainder_top] | v->remainder[remainder_top]))
            remainder_top--;
        if (u->remainder[remainder_top] < v->remainder[remainder_top])
            inv_exchange(&u, &v);
        add(u->remainder, v->remainder, remainder_top);
        add(u->factor, v->factor, factor_top);
    }
    divide_by_power(r, u->factor, k);
}
