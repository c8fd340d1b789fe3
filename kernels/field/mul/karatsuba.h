// Karatsuba's product. With a = a0 + a1 y and b = b0 + b1 y,
//
//   a b = (1 + y)(a0 b0 + y a1 b1) + y (a0 + a1)(b0 + b1).
//
// C has no templates, so each size that the recursion meets gets a function gf_karatsuba_<words>
// from one of the macros below. GF_KARATSUBA_SIZES lists them, smallest first.
#include "field/mul/rows.h"

GF_INLINE void karatsuba_leaf(gf_word *c, const gf_word *a, const gf_word *b, int n) {
    gf_sum sum = gf_sum_over(c);
    poly_set_row(&sum, 0, a[0], b, n);
    GF_UNROLL
    for (int i = 1; i < n; i++) {
        c[i + n] = 0;
        poly_add_row(&sum, i, a[i], b, n);
    }
    gf_sum_settle(&sum);
}

GF_INLINE void karatsuba_add_leaf(gf_word *c, const gf_word *a, const gf_word *b, int n) {
    gf_sum sum = gf_sum_over(c);
    GF_UNROLL
    for (int i = 0; i < n; i++)
        poly_add_row(&sum, i, a[i], b, n);
    gf_sum_settle(&sum);
}

// sum = a + b, of `n` words and of `b_words` <= n.
GF_INLINE void karatsuba_fold(gf_word *sum, const gf_word *a, const gf_word *b, int n,
                              int b_words) {
    GF_UNROLL
    for (int i = 0; i < n; i++)
        sum[i] = i < b_words ? a[i] ^ b[i] : a[i];
}

// From c = a0 b0 + y^2 a1 b1 to (1 + y)(a0 b0 + y a1 b1).
GF_INLINE void karatsuba_spread(gf_word *c, int low, int high) {
    GF_UNROLL
    for (int i = 0; i < low; i++) {
        gf_word shared = c[low + i] ^ c[2 * low + i];
        c[low + i] = shared ^ c[i];
        c[2 * low + i] = low + i < 2 * high ? shared ^ c[3 * low + i] : shared;
    }
}

// From the sum of a_i b_i y^2i to (1 + y + y^2) times the sum of a_i b_i y^i, for y of n words.
GF_INLINE void karatsuba_spread_thirds(gf_word *c, int n) {
    GF_UNROLL
    for (int i = 0; i < n; i++) {
        gf_word lower = c[n + i] ^ c[2 * n + i], upper = c[3 * n + i] ^ c[4 * n + i];
        c[n + i] = c[i] ^ lower;
        c[2 * n + i] = c[n + i] ^ upper;
        c[4 * n + i] = c[5 * n + i] ^ upper;
        c[3 * n + i] = c[4 * n + i] ^ lower;
    }
}

// Reading the field's operands again is cheaper than spilling them.
#define KARATSUBA_REREAD(n)                                                                        \
    if ((n) == GF_WORDS && (n) > 4) {                                                              \
        GF_KEEP(a);                                                                                \
        GF_KEEP(b);                                                                                \
    }

#define KARATSUBA(linkage, n)                                                                      \
    linkage void gf_karatsuba_##n(gf_word *restrict c, const gf_word *a, const gf_word *b)

// c += a b, for the sizes that cannot accumulate as they go.
#define KARATSUBA_THEN_ADD(n)                                                                      \
    KARATSUBA(GF_INLINE, add_##n) {                                                                \
        gf_word product[2 * (n)];                                                                  \
        gf_karatsuba_##n(product, a, b);                                                           \
        poly_add(c, product, 2 * (n));                                                             \
    }

#define KARATSUBA_LEAF(linkage, n)                                                                 \
    KARATSUBA(linkage, n) {                                                                        \
        karatsuba_leaf(c, a, b, n);                                                                \
    }                                                                                              \
    KARATSUBA(linkage, add_##n) {                                                                  \
        karatsuba_add_leaf(c, a, b, n);                                                            \
    }

#define KARATSUBA_HALVES(linkage, n, low, high)                                                    \
    KARATSUBA(linkage, n) {                                                                        \
        gf_word a_sum[low], b_sum[low];                                                            \
        gf_karatsuba_##low(c, a, b);                                                               \
        gf_karatsuba_##high(&c[(low) + (low)], a + (low), b + (low));                              \
        karatsuba_spread(c, low, high);                                                            \
        KARATSUBA_REREAD(n)                                                                        \
        karatsuba_fold(a_sum, a, a + (low), low, high);                                            \
        karatsuba_fold(b_sum, b, b + (low), low, high);                                            \
        gf_karatsuba_add_##low(c + (low), a_sum, b_sum);                                           \
    }                                                                                              \
    KARATSUBA_THEN_ADD(n)

// Three parts with six products, where halving takes seven: the three a_i b_i, and
// (a_i + a_j)(b_i + b_j) y^(i + j) for each i < j.
#define KARATSUBA_THIRDS(linkage, n, part)                                                         \
    KARATSUBA(linkage, n) {                                                                        \
        gf_word a_sum[part], b_sum[part];                                                          \
        GF_UNROLL                                                                                  \
        for (int i = 0; i < (n); i += (part))                                                      \
            gf_karatsuba_##part(&c[i + i], a + i, b + i);                                          \
        karatsuba_spread_thirds(c, part);                                                          \
        GF_UNROLL                                                                                  \
        for (int pair = 0; pair < 3; pair++) {                                                     \
            int i = pair / 2 * (part), j = (pair ? 2 : 1) * (part);                                \
            KARATSUBA_REREAD(n)                                                                    \
            karatsuba_fold(a_sum, a + i, a + j, part, part);                                       \
            karatsuba_fold(b_sum, b + i, b + j, part, part);                                       \
            gf_karatsuba_add_##part(c + i + j, a_sum, b_sum);                                      \
        }                                                                                          \
    }                                                                                              \
    KARATSUBA_THEN_ADD(n)

GF_KARATSUBA_SIZES

// In two steps, so that n may be a macro.
#define KARATSUBA_OF(n) KARATSUBA_NAME(n)
#define KARATSUBA_NAME(n) gf_karatsuba_##n

GF_STAGE void gf_poly_mul(gf_wide_t *restrict c, const gf_t *a, const gf_t *b) {
    KARATSUBA_OF(GF_KARATSUBA_WORDS)(c->w, a->w, b->w);
}
