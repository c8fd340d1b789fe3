// The product with no multiplier. Schönhage's transform leaves 243 products of residues. These are
// bit-sliced: a word has one coefficient of GF_WORD_BITS residues, so `and` multiplies them all.
#include "dword.h"
#include "hqc/ring.h"

#include "hqc/ring/schonhage.h"
#include "hqc/ring/transpose.h"

typedef gf_word digit;
#include "hqc/ring/splits.h"

GF_INLINE void product_by_bits(digit *restrict c, const digit *a, const digit *b, int n) {
    digit x[RING_LEAF], y[RING_LEAF];
    GF_UNROLL
    for (int k = 0; k < 2 * n; k++) {
        digit sum = 0;
        if (k < n) {
            y[k] = b[k];
            x[k] = a[k];
        }
        GF_UNROLL
        for (int i = 0; i < n; i++)
            if (i <= k && k - i < n)
                sum ^= x[i] & y[k - i];
        c[k] = sum;
    }
}

RING_STEPS

enum {
    GROUPS = (POINTS + GF_WORD_BITS - 1) / GF_WORD_BITS,
    RESIDUE_WORDS = 2 * HALF,
    CHUNKS = (HQC_N + CHUNK_BITS - 1) / CHUNK_BITS,
    // A transposition writes a few words of zeros past the last coefficient.
    SLICE_WORDS = RING_DIGITS + GF_WORD_BITS - CHUNK_BITS,
};

// A group's lo, hi and lo + hi.
typedef gf_word slices[3][SLICE_WORDS];
_Static_assert(GROUPS * sizeof(slices) <= RING_SPECTRUM_WORDS * sizeof(gf_word), "too little room");

// Cuts a into pieces of L bits, the coefficients of a polynomial in y = x^L, and transforms that.
static void fft_evaluate(residue *r, const ring_element *a) {
#pragma GCC unroll 16
    for (int i = 0; i < GROUPS * GF_WORD_BITS * RESIDUE_WORDS; i++)
        ((gf_word *)r)[i] = 0;
    unsigned at = 0;
    for (residue *piece = r; at < HQC_N; piece++) {
        GF_UNROLL
        for (int i = 0; i < HALF; i++, at += CHUNK_BITS) {
            const gf_word *from = a->w + at / GF_WORD_BITS;
            const gf_word low = from[0], high = from[1];
            piece->lo[i] =
                (low >> at % GF_WORD_BITS | high << 1 << ~at % GF_WORD_BITS) & CHUNK_MASK;
        }
    }
    fft_forward(r, POINTS, 0);
}

// The reverse, where each piece overlaps the next by half.
static void fft_interpolate(gf_word *product, residue *r) {
    fft_inverse(r, POINTS, 0);
    gf_word pending = 0;
    unsigned filled = 0;
    const residue *below = r + POINTS;
    for (int piece = 0; piece * HALF < 2 * CHUNKS + 4; piece++, below = r++) {
        for (int i = 0; i < HALF; i++) {
            const gf_word chunk = r->lo[i] ^ below->hi[i];
            pending |= chunk << filled;
            filled += CHUNK_BITS;
            if (filled >= GF_WORD_BITS) {
                *product++ = pending;
                filled -= GF_WORD_BITS;
                pending = chunk >> (CHUNK_BITS - filled);
            }
        }
    }
}

// Of word i of a residue, within its half.
GF_INLINE int first_bit(int i) {
    return (i < HALF ? i : i - HALF) * CHUNK_BITS;
}

GF_OUTLINE void fft_slice(slices out, const residue *group) {
    for (int i = 0; i < RESIDUE_WORDS; i++)
        transpose(&out[i < HALF][first_bit(i)], 1, (const gf_word *)group + i, RESIDUE_WORDS);
    for (int i = RING_PIECE_BITS; i < RING_DIGITS; i++)
        out[0][i] = out[1][i] = 0;
#pragma GCC unroll 6
    for (int i = 0; i < RING_DIGITS; i++)
        out[2][i] = out[0][i] ^ out[1][i];
}

// With p0, p1 and p2 the products of the three slices, the result is p0 + p1 + x^L (p0 + p2).
GF_OUTLINE void fft_multiply_group(residue *group, const gf_word (*a)[SLICE_WORDS]) {
    enum { L = RING_PIECE_BITS };
    slices b;
    gf_word p[3][2 * RING_DIGITS];
    gf_word square[GF_WORD_BITS];
    for (int k = CHUNK_BITS; k < GF_WORD_BITS; k++)
        square[k] = 0;
    fft_slice(b, group);
    for (int k = 0; k < 3; k++)
        RING_WHOLE_PRODUCT(p[k], a[k], b[k]);
    for (int i = 0; i < RESIDUE_WORDS; i++) {
        const int at = first_bit(i);
        // The high half comes first, and there the upper words of p0 cancel.
        const gf_word *terms[] = {p[0] + at, p[i < HALF ? 2 : 1] + at, p[1] + L + at,
                                  p[2] + L + at};
        if (i >= HALF)
            terms[2] = p[0] + L + at;
        GF_UNROLL
        for (int k = 0; k < CHUNK_BITS; k++) {
            const gf_word t0 = terms[0][k], t1 = terms[1][k], t2 = terms[2][k], t3 = terms[3][k];
            square[k] = t0 ^ t1 ^ t2 ^ t3;
        }
        transpose((gf_word *)group + i, RESIDUE_WORDS, square, 1);
    }
}

void ring_prepare(ring_factor *a) {
    residue values[GROUPS * GF_WORD_BITS];
    ring_from_sparse(&a->dense, &a->sparse);
    fft_evaluate(values, &a->dense);
    for (int k = 0; k < GROUPS; k++)
        fft_slice(((slices *)a->spectrum)[k], values + k * GF_WORD_BITS);
}

void ring_mul(ring_element *r, const ring_factor *a, const ring_element *b) {
    residue values[GROUPS * GF_WORD_BITS];
    gf_word product[2 * RING_PADDED_WORDS];
    fft_evaluate(values, b);
    for (int k = 0; k < GROUPS; k++)
        fft_multiply_group(values + k * GF_WORD_BITS, ((const slices *)a->spectrum)[k]);
    fft_interpolate(product, values);
    ring_reduce(r, product);
}
