// Schönhage's transform of length 243, over GF(2)[x]/(x^2L + x^L + 1) with L = RING_PIECE_BITS.
//
// There x^L is a cube root of 1, and x^(L / 81) is a 243rd root. So the transform needs only shifts
// and sums. A word holds CHUNK_BITS coefficients, which divides L, so that halves are whole words.

enum {
    POINTS = 243,
    CHUNK_BITS = 27 * GF_WORD_BITS / 32,
    HALF = RING_PIECE_BITS / CHUNK_BITS,
    PERIOD_BITS = 3 * RING_PIECE_BITS,
};
#define CHUNK_MASK (((gf_word)1 << CHUNK_BITS) - 1)

// lo + x^L hi.
typedef struct {
    gf_word hi[HALF], lo[HALF];
} residue;

// Times x^L, (hi, lo) becomes (hi + lo, hi). So in the sequence hi, lo, hi + lo, hi, lo, the 2L
// bits that start s bits in are the residue over x^s.
typedef struct {
    gf_word w[5 * HALF];
} cycle;

GF_INLINE void set_cycle(cycle *c, int i, gf_word hi, gf_word lo) {
    c->w[i] = c->w[3 * HALF + i] = hi;
    c->w[HALF + i] = c->w[4 * HALF + i] = lo;
    c->w[2 * HALF + i] = hi ^ lo;
}

// For numbers below 2^11. The compiler would divide, which takes far longer.
GF_INLINE unsigned quotient(unsigned a, unsigned b) {
    return a * ((1 << 20) / b + 1) >> 20;
}

// For 0 <= s < 3L.
GF_INLINE void divide_cycle(residue *r, const cycle *c, unsigned s) {
    const gf_word *from = c->w + quotient(s, CHUNK_BITS);
    const unsigned down = s - CHUNK_BITS * quotient(s, CHUNK_BITS), up = CHUNK_BITS - down;
    gf_word word = from[0], above = from[1];
    GF_UNROLL
    for (int i = 0; i < 2 * HALF; i++) {
        const gf_word next = i + 1 < 2 * HALF ? from[i + 2] : 0;
        *(i < HALF ? &r->hi[i] : &r->lo[i - HALF]) = (word >> down | above << up) & CHUNK_MASK;
        word = above;
        above = next;
    }
}

GF_INLINE void divide_residue(residue *r, unsigned s) {
    cycle c;
    GF_UNROLL
    for (int i = 0; i < HALF; i++)
        set_cycle(&c, i, r->hi[i], r->lo[i]);
    divide_cycle(r, &c, s);
}

// Divides `count` residues by x^s.
GF_OUTLINE void fft_twiddle(residue *r, int count, unsigned s) {
    for (const residue *end = r + count; r != end; r++)
        divide_residue(r, s);
}

// The values of a + b y + c y^2 at y = 1, x^L and x^2L. The last two go to `first` and `second`.
GF_OUTLINE void fft_butterflies(residue *a, residue *first, residue *second, int count) {
    for (const residue *end = a + count, *b = end, *c = b + count; a != end;
         a++, b++, c++, first++, second++) {
        GF_UNROLL
        for (int i = 0; i < HALF; i++) {
            const gf_word a_lo = a->lo[i], a_hi = a->hi[i], c_lo = c->lo[i], c_hi = c->hi[i];
            const gf_word b_lo = b->lo[i], b_hi = b->hi[i];
            const gf_word sum_lo = b_lo ^ c_lo, sum_hi = b_hi ^ c_hi;
            const gf_word lo = a_lo ^ c_lo ^ sum_hi, other_hi = a_hi ^ c_hi ^ sum_lo;
            a->lo[i] = a_lo ^ sum_lo;
            a->hi[i] = a_hi ^ sum_hi;
            first->lo[i] = lo;
            first->hi[i] = other_hi ^ sum_hi;
            second->lo[i] = lo ^ sum_lo;
            second->hi[i] = other_hi;
        }
    }
}

// From a polynomial modulo y^count - x^s to its values at that modulus's roots.
static void fft_forward(residue *r, int count, unsigned s) {
    const int third = (int)quotient(count, 3);
    s = quotient(s, 3);
    if (s) {
        fft_twiddle(r + third, third, PERIOD_BITS - s);
        fft_twiddle(r + 2 * third, third, PERIOD_BITS - 2 * s);
    }
    fft_butterflies(r, r + third, r + 2 * third, third);
    for (int k = 0; k < 3 && third > 1; k++)
        fft_forward(r + k * third, third, s + k * RING_PIECE_BITS);
}

static void fft_inverse(residue *r, int count, unsigned s) {
    const int third = (int)quotient(count, 3);
    s = quotient(s, 3);
    for (int k = 0; k < 3 && third > 1; k++)
        fft_inverse(r + k * third, third, s + k * RING_PIECE_BITS);
    fft_butterflies(r, r + 2 * third, r + third, third);
    if (s) {
        fft_twiddle(r + third, third, s);
        fft_twiddle(r + 2 * third, third, 2 * s);
    }
}
