// Reduction modulo x^m + g, for a short g. Funnel shifts cut the part h above x^m into words, and
// the carry joins their products with g. What h g leaves above x^m takes one more product.
#include "gfsim_isa.h"

#define FIRST_OF(first, ...) first
#define FIRST(...) FIRST_OF(__VA_ARGS__)
#if 2 * FIRST(GF_TERMS) > GF_WORD_BITS || GF_M % GF_WORD_BITS == 0 || GF_WORDS == 1
#error "This reduction needs g within half a word, and elements of whole words and a part of one."
#endif

enum { TOP = GF_WORDS - 1, TOP_BITS = GF_M % GF_WORD_BITS };
enum { HIGH_WORDS = (GF_M - 2) / GF_WORD_BITS + 1 };

static inline __attribute__((always_inline)) gf_word high_word(const gf_wide_t *c, int i) {
    return gfsim_funnel(c->w[TOP + i + 1], c->w[TOP + i], TOP_BITS);
}

void gf_reduce(gf_t *r, const gf_wide_t *c) {
    static const int terms[] = {GF_TERMS};
    const gf_word top_mask = ((gf_word)1 << TOP_BITS) - 1;
    gf_word g = 0, hg[GF_WORDS + 1] = {0};
    GF_UNROLL
    for (unsigned k = 0; k < sizeof terms / sizeof terms[0]; k++)
        g |= (gf_word)1 << terms[k];

    // Each product waits three cycles for the carry. A shift, a sum and a store fill them.
    gf_word h = high_word(c, 0);
    GF_UNROLL
    for (int i = 0; i < HIGH_WORDS; i++) {
        hg[i] = gfsim_gfend0(h, g);
        if (i + 1 < HIGH_WORDS)
            h = high_word(c, i + 1);
        if (i > 1)
            r->w[i - 1] = c->w[i - 1] ^ hg[i - 1];
        GF_IN_ORDER();
    }
    gf_word lowest = c->w[0] ^ hg[0];
    hg[HIGH_WORDS] = gfsim_gfcarry();

    gf_word excess =
        HIGH_WORDS > TOP ? gfsim_funnel(hg[TOP + 1], hg[TOP], TOP_BITS) : hg[TOP] >> TOP_BITS;
    gf_word last = gfsim_gfend0(excess, g);
    if (HIGH_WORDS == TOP)
        r->w[TOP - 1] = c->w[TOP - 1] ^ hg[TOP - 1];
    r->w[TOP] = (c->w[TOP] ^ hg[TOP]) & top_mask;
    r->w[0] = lowest ^ last;
}
