// The product as a sum of shifted copies of b, with no multiplier and no secret address.
//
// A term x^(r + q GF_WORD_BITS) is a shift of each word by r, and a move by q words. The move is
// made in the variable Z of taylor.h: stage k multiplies by 1 + Z^(2^k) if q has bit k. Each of
// three passes does as many stages as the registers can hold the delayed words of.
#include "dword.h"
#include "hqc/ring.h"
#include "hqc/ring/taylor.h"

#define CEILING(a, b) (((a) + (b)-1) / (b))

enum {
    STAGES = 32 - __builtin_clz(RING_WORDS - 1),
    FIRST_STAGES = 4,
    LAST_STAGES = STAGES > 9 ? 3 : 2,
    MIDDLE_STAGES = STAGES - FIRST_STAGES - LAST_STAGES,
    MIDDLE_STRIDE = 1 << FIRST_STAGES,
    LAST_STRIDE = MIDDLE_STRIDE << MIDDLE_STAGES,
    // A copy's length after the first pass, and that of each of its columns after the second.
    FIRST_WORDS = CEILING(RING_WORDS + MIDDLE_STRIDE, MIDDLE_STRIDE) * MIDDLE_STRIDE,
    PHASES = 1 << MIDDLE_STAGES,
    MIDDLE_WORDS = FIRST_WORDS / MIDDLE_STRIDE + PHASES - 1,
    PRODUCT_WORDS = 2 * RING_WORDS,
    COPY_ROWS = CEILING(MIDDLE_WORDS, PHASES),
    PRODUCT_ROWS = CEILING(PRODUCT_WORDS, LAST_STRIDE),
    // The last pass adds this many copies at a time.
    BATCH = 3,
};

// The words at c + MIDDLE_STRIDE phase + LAST_STRIDE row, for each row, are the strand [c][phase].
// They lie together, where a load reaches them all from one register.
typedef struct {
    gf_word copy[BATCH][COPY_ROWS], product[PRODUCT_ROWS];
} strand;

// Stage k keeps its last 2^k masked inputs, from delayed[2^k] on.
typedef struct {
    gf_word mask[4], delayed[16];
} shifter;

GF_INLINE shifter shifter_for(unsigned position, int first_stage, int stages) {
    shifter made = {{0}, {0}};
    GF_UNROLL
    for (int k = 0; k < stages; k++)
        made.mask[k] = gf_word_mask(position / GF_WORD_BITS >> (first_stage + k) & 1);
    return made;
}

// Takes word i of a sequence, and gives word i of the moved one.
GF_INLINE gf_word shift_step(shifter *s, int stages, int i, gf_word word) {
    GF_UNROLL
    for (int k = 0; k < stages; k++) {
        gf_word *delayed = &s->delayed[(1 << k) + i % (1 << k)], sum = word ^ *delayed;
        *delayed = word & s->mask[k];
        word = sum;
    }
    return word;
}

// What a shift pushes out of a word is multiplied by X = 1 + Z. `carry` has that product, already
// shifted by one bit, since no instruction shifts by a whole word.
typedef struct {
    gf_word word, carry;
} source_word;

GF_OUTLINE void sparse_first_pass(gf_word *copy, const source_word *b, unsigned position) {
    shifter s = shifter_for(position, 0, FIRST_STAGES);
    const unsigned up = position % GF_WORD_BITS, down = GF_WORD_BITS - 1 - up;
    for (const gf_word *end = copy + FIRST_WORDS; copy != end;
         copy += MIDDLE_STRIDE, b += MIDDLE_STRIDE) {
        GF_UNROLL
        for (int i = 0; i < MIDDLE_STRIDE; i++) {
            const source_word from = b[i];
            copy[i] = shift_step(&s, FIRST_STAGES, i, from.word << up ^ from.carry >> down);
        }
    }
}

GF_OUTLINE void sparse_middle_pass(gf_word *out, const gf_word *copy, unsigned position) {
    enum { STRAND_WORDS = sizeof(strand) / sizeof(gf_word), HALF = FIRST_WORDS / 2 };
    const shifter empty = shifter_for(position, FIRST_STAGES, MIDDLE_STAGES);
    for (int c = 0; c < MIDDLE_STRIDE; c++, out += PHASES * STRAND_WORDS) {
        shifter s = empty;
        const gf_word *centre = copy + c + HALF;
        GF_KEEP(centre);
        gf_word next = centre[-HALF];
#pragma GCC unroll 256
        for (int i = 0; i < MIDDLE_WORDS; i++) {
            const gf_word word = next;
            const int ahead = (i + 1) * MIDDLE_STRIDE;
            next = ahead < FIRST_WORDS ? centre[ahead - HALF] : 0;
            out[i % PHASES * STRAND_WORDS + i / PHASES] = shift_step(&s, MIDDLE_STAGES, i, word);
        }
    }
}

// The phases from `start` to `stop`, none of which has more rows than the first.
GF_INLINE void add_strands(strand *strands, const shifter *empty, int count, int start, int stop) {
    const int inputs = CEILING(MIDDLE_WORDS - start, PHASES);
    const int outputs = CEILING(PRODUCT_WORDS - MIDDLE_STRIDE * start, LAST_STRIDE);
#pragma GCC unroll 1
    for (strand *each = strands + start; each != strands + stop; each++) {
        shifter s[BATCH];
        gf_word sum[PRODUCT_ROWS];
        GF_UNROLL
        for (int j = 0; j < count; j++) {
            s[j] = empty[j];
            GF_UNROLL
            for (int i = 0; i < outputs; i++) {
                const gf_word word = i < inputs ? each->copy[j][i] : 0;
                if (j == 0)
                    sum[i] = each->product[i];
                sum[i] ^= shift_step(&s[j], LAST_STAGES, i, word);
                if (j == count - 1)
                    each->product[i] = sum[i];
            }
        }
    }
}

GF_INLINE void last_pass(strand (*strands)[PHASES], const lane *position, int count) {
    shifter empty[BATCH];
    GF_UNROLL
    for (int j = 0; j < count; j++)
        empty[j] = shifter_for(position[j], STAGES - LAST_STAGES, LAST_STAGES);
    for (int c = 0; c < MIDDLE_STRIDE; c++)
        add_strands(strands[c], empty, count, 0, MIDDLE_WORDS % PHASES);
    for (int c = 0; c < MIDDLE_STRIDE; c++)
        add_strands(strands[c], empty, count, MIDDLE_WORDS % PHASES, PHASES);
}

GF_OUTLINE void sparse_last_pass(strand (*strands)[PHASES], const lane *position, int count) {
    if (count == BATCH)
        last_pass(strands, position, BATCH);
    else
        last_pass(strands, position, 1);
}

// Between X and Z, for a multiple of 16 words.
GF_OUTLINE void sparse_change_variable(gf_word *a, int words) {
    for (gf_word *at = a; at != a + words; at += 16) {
        gf_word held[16];
        GF_UNROLL
        for (int i = 0; i < 16; i++)
            held[i] = at[i];
        CHANGE_VARIABLE(held, 16)
        GF_UNROLL
        for (int i = 0; i < 16; i++)
            at[i] = held[i];
    }
    for (int bit = 16; bit < words; bit *= 2)
        for (int at = bit; at < words; at = (at + 8) | bit) {
            gf_word *to = a + at - bit, held[8];
            GF_UNROLL
            for (int i = 0; i < 8; i++)
                held[i] = a[at + i];
            GF_UNROLL
            for (int i = 0; i < 8; i++)
                to[i] ^= held[i];
        }
}

// The positions serve as they are.
void ring_prepare(ring_factor *a) {
    (void)a;
}

void ring_mul(ring_element *r, const ring_factor *a, const ring_element *b) {
    gf_word product[2 * RING_PADDED_WORDS + LAST_STRIDE];
    source_word source[FIRST_WORDS];
    strand strands[MIDDLE_STRIDE][PHASES];
    __builtin_memcpy(product, b->w, sizeof b->w);
    sparse_change_variable(product, CEILING(RING_WORDS, 16) * 16);
    gf_word below = 0;
    for (int i = 0; i < FIRST_WORDS; i++) {
        const gf_word word = i < RING_WORDS ? product[i] : 0;
        source[i] = (source_word){word, (word ^ below) >> 1};
        below = word;
    }
    for (int i = 0; i < LAST_STRIDE; i++) {
        GF_UNROLL
        for (int row = 0; row < PRODUCT_ROWS; row++)
            strands[i / PHASES][i % PHASES].product[row] = 0;
    }
    for (int done = 0, count = 0; done < a->sparse.weight; done += count) {
        const lane *position = &a->sparse.position[done];
        count = done + BATCH <= a->sparse.weight ? BATCH : 1;
        for (int j = 0; j < count; j++) {
            sparse_first_pass(product, source, position[j]);
            sparse_middle_pass(strands[0][0].copy[j], product, position[j]);
        }
        sparse_last_pass(strands, position, count);
    }
    for (int i = 0; i < LAST_STRIDE; i++) {
        GF_UNROLL
        for (int row = 0; row < PRODUCT_ROWS; row++)
            product[i + LAST_STRIDE * row] =
                strands[i % MIDDLE_STRIDE][i / MIDDLE_STRIDE].product[row];
    }
    sparse_change_variable(product, CEILING(PRODUCT_WORDS, 16) * 16);
    ring_reduce(r, product);
}
