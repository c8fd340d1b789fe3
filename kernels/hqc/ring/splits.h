// Products of polynomials by splitting: Toom and Cook's thirds, then Karatsuba's halves, then a
// leaf in registers. The includer defines `digit` and the leaf. X is a move by one digit.
//
// C has no templates, so each size gets a function product_<digits> from one of the macros at
// the end. RING_STEPS lists them, smallest first.

#include <stdbool.h>

#include "join_halves.h"

#define DIGITS_ALIGNED __attribute__((aligned(sizeof(digit))))

typedef void splits_product(digit *restrict c, const digit *a, const digit *b);

// With y = X^m, a b = (1 + y)(a0 b0 + y a1 b1) + y (a0 + a1)(b0 + b1).
GF_INLINE void product_by_halves(digit *restrict c, const digit *a, const digit *b, int m,
                                 splits_product *half, digit *restrict room) {
    digit *a_sum = room, *b_sum = room + m, *middle = room + 2 * m;
#pragma GCC unroll 12
    for (int i = 0; i < m; i++) {
        const digit a0 = a[i], a1 = a[m + i], b0 = b[i], b1 = b[m + i];
        a_sum[i] = a0 ^ a1;
        b_sum[i] = b0 ^ b1;
    }
    half(middle, a_sum, b_sum);
    half(c, a, b);
    half(c + 2 * m, a + m, b + m);
#pragma GCC unroll 12
    for (int i = 0; i < m; i++) {
        const digit c0 = c[i], c1 = c[m + i], c2 = c[2 * m + i], c3 = c[3 * m + i];
        const digit low = middle[i], high = middle[m + i], shared = c1 ^ c2;
        c[m + i] = shared ^ c0 ^ low;
        c[2 * m + i] = shared ^ c3 ^ high;
    }
}

// a0 + a1, a2 + a3, a0 + a2, a1 + a3, and the sum of all four.
GF_INLINE void sum_quarters(digit *restrict sums, const digit *a, int m) {
#pragma GCC unroll 12
    for (int i = 0; i < m; i++) {
        const digit a0 = a[i], a1 = a[m + i], a2 = a[2 * m + i], a3 = a[3 * m + i];
        sums[i] = a0 ^ a1;
        sums[m + i] = a2 ^ a3;
        sums[2 * m + i] = a0 ^ a2;
        sums[3 * m + i] = a1 ^ a3;
        sums[4 * m + i] = (a0 ^ a1) ^ (a2 ^ a3);
    }
}

// Halves of halves, in one pass over memory before the nine products and one after.
GF_INLINE void product_by_quarters(digit *restrict c, const digit *a, const digit *b, int m,
                                   splits_product *quarter, digit *restrict room) {
    digit *a_sums = room, *b_sums = room + 5 * m, *others = room + 10 * m;
    sum_quarters(a_sums, a, m);
    sum_quarters(b_sums, b, m);
    GF_UNROLL
    for (int k = 0; k < 4; k++)
        quarter(c + 2 * m * k, a + m * k, b + m * k);
    GF_UNROLL
    for (int k = 0; k < 5; k++)
        quarter(others + 2 * m * k, a_sums + m * k, b_sums + m * k);
    for (const digit *end = c + m; c != end; c++, others++) {
        digit own[8], of_sums[10], halves[3][4], whole[8];
        GF_UNROLL
        for (int k = 0; k < 8; k++)
            own[k] = c[m * k];
        GF_UNROLL
        for (int k = 0; k < 10; k++)
            of_sums[k] = others[m * k];
        join_halves(halves[0], own, own + 2, of_sums, 1);
        join_halves(halves[1], own + 4, own + 6, of_sums + 2, 1);
        join_halves(halves[2], of_sums + 4, of_sums + 6, of_sums + 8, 1);
        join_halves(whole, halves[0], halves[1], halves[2], 2);
        GF_UNROLL
        for (int k = 1; k < 7; k++)
            c[m * k] = whole[k];
    }
}

// Runs step(..., i, k) for the `count` values of i from `first`, where the constant k is i % 4. A
// step keeps its last four digits at [k], so that none is ever copied.
#define BY_FOURS(first, count, step, ...)                                                          \
    do {                                                                                           \
        int i = (first);                                                                           \
        _Pragma("GCC unroll 1") for (; i + 4 <= (first) + (count); i += 4) {                       \
            GF_UNROLL                                                                              \
            for (int k = 0; k < 4; k++)                                                            \
                step(__VA_ARGS__, i + k, ((first) + k) % 4);                                       \
        }                                                                                          \
        GF_UNROLL                                                                                  \
        for (int k = 0; k < (count) % 4; k++)                                                      \
            step(__VA_ARGS__, i + k, ((first) + k) % 4);                                           \
    } while (0)

// The digit `back` steps before step k.
#define EARLIER(digits, back) (digits)[(k + 4 - (back)) % 4]

// a0 + a1 y + a2 y^2 at y = 0, infinity, 1, X and 1/X, the last times X^2. Each has m + 2 digits.
GF_INLINE void evaluate_step(digit (*third)[4], digit *at, const digit *a, int m, bool ended, int i,
                             int k) {
    const int size = m + 2;
    GF_UNROLL
    for (int j = 0; j < 3; j++)
        third[j][k] = ended ? (digit){0} : a[j * m + i];
    at[i] = third[0][k];
    at[size + i] = third[2][k];
    at[2 * size + i] = third[0][k] ^ third[1][k] ^ third[2][k];
    at[3 * size + i] = third[0][k] ^ EARLIER(third[1], 1) ^ EARLIER(third[2], 2);
    at[4 * size + i] = third[2][k] ^ EARLIER(third[1], 1) ^ EARLIER(third[0], 2);
}

GF_INLINE void evaluate_thirds(digit *at, const digit *a, int m) {
    digit third[3][4] = {0};
    // Otherwise the compiler builds each address from the stack pointer.
    GF_KEEP(at);
    BY_FOURS(0, m, evaluate_step, third, at, a, m, false);
    BY_FOURS(m, 2, evaluate_step, third, at, a, m, true);
}

typedef struct {
    digit c0[4], c2[4], c3[4], c4[4], s[4];
} recent_digits;

// From the product's five values to digit i of its coefficients. Without c0 and c4, the values are
// u = c1 + c2 + c3, X v = X (c1 + c2 X + c3 X^2), and X w, its mirror image. So s = c1 + c3 is
// (v + w) / (1 + X^2), c2 = u + s, and c3 = (v + s + c2 X) / (1 + X^2).
GF_INLINE void interpolate_step(recent_digits *r, digit *c, const digit *at, int m, bool overlaps,
                                int i, int k) {
    const int size = 2 * (m + 2);
    const digit next0 = at[i + 1], next4 = at[size + i + 1], at_one = at[2 * size + i];
    const digit at_x = at[3 * size + i + 1], at_inverse = at[4 * size + i + 1];
    const digit v = at_x ^ next0 ^ EARLIER(r->c4, 3);
    const digit v_and_s = at_inverse ^ next4 ^ EARLIER(r->c0, 3) ^ EARLIER(r->s, 2);
    r->s[k] = v ^ v_and_s;
    r->c3[k] = v_and_s ^ EARLIER(r->c2, 1) ^ EARLIER(r->c3, 2);
    r->c2[k] = at_one ^ r->c0[k] ^ r->c4[k] ^ r->s[k];
    const digit found[] = {r->c0[k], r->s[k] ^ r->c3[k], r->c2[k], r->c3[k], r->c4[k]};
    digit below[5] = {0};
    GF_UNROLL
    for (int j = 0; j < 4; j++)
        below[j] = overlaps ? c[j * m + i] : (digit){0};
    GF_UNROLL
    for (int j = 0; j < 5; j++)
        c[j * m + i] = found[j] ^ below[j];
    r->c0[(k + 1) % 4] = next0;
    r->c4[(k + 1) % 4] = next4;
}

GF_INLINE void product_by_thirds(digit *c, const digit *a, const digit *b, int m,
                                 splits_product *third, digit *room) {
    const int size = m + 2;
    digit *of_a = room, *of_b = room + 5 * size, *values = room + 10 * size;
    evaluate_thirds(of_a, a, m);
    evaluate_thirds(of_b, b, m);
    for (int k = 0; k < 5; k++)
        third(values + 2 * size * k, of_a + size * k, of_b + size * k);
    GF_KEEP(values);
    recent_digits recent = {.c0 = {values[0]}, .c4 = {values[2 * size]}};
    BY_FOURS(0, m, interpolate_step, &recent, c, values, m, false);
    BY_FOURS(m, m, interpolate_step, &recent, c, values, m, true);
}

#define RING_PRODUCT(n)                                                                            \
    GF_OUTLINE void product_##n(digit *restrict c, const digit *a, const digit *b)

#define RING_BY(method, n)                                                                         \
    RING_PRODUCT(n) {                                                                              \
        product_by_##method(c, a, b, n);                                                           \
    }

#define RING_HALVES(n, half)                                                                       \
    RING_PRODUCT(n) {                                                                              \
        digit room[4 * (half)] DIGITS_ALIGNED;                                                     \
        product_by_halves(c, a, b, half, product_##half, room);                                    \
    }

#define RING_QUARTERS(n, quarter)                                                                  \
    RING_PRODUCT(n) {                                                                              \
        digit room[20 * (quarter)] DIGITS_ALIGNED;                                                 \
        product_by_quarters(c, a, b, quarter, product_##quarter, room);                            \
    }

#define RING_THIRDS(n, third)                                                                      \
    RING_PRODUCT(n) {                                                                              \
        digit room[20 * (third)] DIGITS_ALIGNED;                                                   \
        product_by_thirds(c, a, b, (n) / 3, product_##third, room);                                \
    }
