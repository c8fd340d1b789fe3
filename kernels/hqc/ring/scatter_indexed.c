// Each term goes straight to its word. Addresses depend on the positions.
#include "hqc/ring.h"

void ring_add_sparse(ring_element *r, const ring_sparse *a) {
    for (int j = 0; j < a->weight; j++)
        r->w[a->position[j] / GF_WORD_BITS] ^= (gf_word)1 << a->position[j] % GF_WORD_BITS;
}
