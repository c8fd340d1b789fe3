// The product as a sum of windows into (1 + x^n) b. Addresses and branches depend on the positions.
//
// Terms whose windows start at the same bit of a word are added first, and share one shift.
#include "dword.h"
#include "hqc/ring.h"

enum { BLOCK = 16 };

typedef struct {
    const gf_word *start;
    // How far to shift the sum once this window is in it.
    unsigned shift;
} window;

// In falling order of their first bit.
GF_INLINE void sort_windows(window *windows, const ring_sparse *a, const gf_word *doubled) {
    uint8_t place[GF_WORD_BITS] = {0};
    for (int j = 0; j < a->weight; j++)
        place[(HQC_N - a->position[j]) % GF_WORD_BITS]++;
    for (int bit = GF_WORD_BITS - 2; bit >= 0; bit--)
        place[bit] += place[bit + 1];
    for (int j = 0; j < a->weight; j++) {
        const unsigned from = HQC_N - a->position[j], bit = from % GF_WORD_BITS;
        windows[--place[bit]] = (window){doubled + from / GF_WORD_BITS, bit};
    }
    for (int j = 0; j + 1 < a->weight; j++)
        windows[j].shift -= windows[j + 1].shift;
}

// The positions serve as they are.
void ring_prepare(ring_factor *a) {
    (void)a;
}

void ring_mul(ring_element *r, const ring_factor *a, const ring_element *b) {
    gf_word doubled[RING_WORDS + RING_PADDED_WORDS];
    window windows[HQC_WEIGHT_R] = {{0}};
    __builtin_memcpy(doubled, b->w, sizeof b->w);
    gf_word carry = b->w[RING_WORDS - 1];
    for (int i = 0; i < RING_PADDED_WORDS; i++) {
        doubled[RING_WORDS - 1 + i] = carry | b->w[i] << RING_TOP_BITS;
        carry = b->w[i] >> (GF_WORD_BITS - RING_TOP_BITS);
    }
    doubled[RING_WORDS + RING_PADDED_WORDS - 1] = 0;
    sort_windows(windows, &a->sparse, doubled);
    for (int at = 0; at < RING_WORDS; at += BLOCK) {
        gf_word sum[BLOCK + 1] = {0};
        for (const window *each = windows; each != windows + a->sparse.weight; each++) {
            const gf_word *words = each->start + at;
            const unsigned shift = each->shift;
            GF_KEEP(words);
            gf_word next = words[0];
            GF_UNROLL
            for (int i = 0; i <= BLOCK; i++) {
                const gf_word word = next;
                next = words[i < BLOCK ? i + 1 : i];
                sum[i] ^= word;
            }
            if (!shift)
                continue;
            GF_UNROLL
            for (int i = 0; i < BLOCK; i++)
                sum[i] = sum[i] >> shift | sum[i + 1] << (GF_WORD_BITS - shift);
            sum[BLOCK] >>= shift;
        }
        GF_UNROLL
        for (int i = 0; i < BLOCK; i++)
            r->w[at + i] = sum[i];
    }
    ring_trim(r);
}
