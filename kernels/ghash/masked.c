// Karatsuba's terms by integer multiplication, in constant time.
//
// As in field/word_mul/masked.h, a product of every fourth bit of two words has its carry-less
// result in every fourth bit. Here the key is split once, and a whole group's products are summed
// before the carries between those bits are masked away. Karatsuba's method also applies to the
// four classes of bits, so a word product takes 9 integer products in place of 16.
#include "ghash/karatsuba.h"

#define FOURTHS (~(gf_word)0 / 15)

// 16 ones would overflow a column, so on 64 bits the top bit of a class of the key is kept apart,
// as a mask.
enum { CLASS_WORDS = GF_WORD_BITS == 64 ? 2 : 1, TERM_WORDS = 9 * CLASS_WORDS };

// Two neighbouring classes at bits 0 and 1 of each four: the low two, the high two, or their sum.
GF_INLINE gf_word class_pair(gf_word a, int pair) {
    return pair == 0 ? a : pair == 1 ? a >> 2 : a ^ a >> 2;
}

GF_INLINE void split_pair(gf_word *classes, gf_word a) {
    classes[0] = a & FOURTHS;
    classes[1] = a >> 1 & FOURTHS;
    classes[2] = classes[0] ^ classes[1];
}

void ghash_expand_key(ghash_key *key, const ghash_element *h) {
    ghash_element powers[GHASH_GROUP];
    falling_powers(powers, h);
    gf_word *out = key->w;
    for (int i = 0; i < GHASH_GROUP; i++) {
        gf_word terms[GHASH_TERMS], classes[3];
        karatsuba_terms(terms, powers[i]);
        for (int k = 0; k < 3 * GHASH_TERMS; k++) {
            split_pair(classes, class_pair(terms[k / 3], k % 3));
            for (int j = 0; j < 3; j++) {
                *out++ = classes[j] << 4 * (CLASS_WORDS - 1) >> 4 * (CLASS_WORDS - 1);
                if (CLASS_WORDS == 2)
                    *out++ = gf_word_mask(classes[j] >> (GF_WORD_BITS - 4));
            }
        }
    }
}

// c += a x^shift, where that fits two words.
GF_INLINE void add_shifted(gf_dword *c, gf_dword a, int shift) {
    c->lo ^= a.lo << shift;
    c->hi ^= shift ? poly_shifted_up(a.hi, a.lo, shift) : a.hi;
}

GF_INLINE gf_dword joined(const gf_dword *three, int shift) {
    gf_dword c = three[0];
    add_shifted(&c,
                (gf_dword){three[0].lo ^ three[1].lo ^ three[2].lo,
                           three[0].hi ^ three[1].hi ^ three[2].hi},
                shift);
    add_shifted(&c, three[1], 2 * shift);
    return c;
}

// The sum over a group of one pair of classes of a term, times the same of the key.
GF_INLINE gf_dword pair_sum(const gf_word *words, const gf_word *key, size_t count, int pair) {
    gf_dword sums[3] = {{0}};
    gf_word apart[3] = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++, key += GHASH_TERMS * TERM_WORDS) {
        gf_word classes[3], factors[3];
        gf_dword products[3];
        const gf_word word = words[i];
        GF_UNROLL
        for (int j = 0; j < 3; j++)
            factors[j] = key[CLASS_WORDS * j];
        split_pair(classes, class_pair(word, pair));
        GF_UNROLL
        for (int j = 0; j < 3; j++)
            products[j] = (gf_dword){masked_half(classes[j], factors[j], 0),
                                     masked_half(classes[j], factors[j], 1)};
        GF_UNROLL
        for (int j = 0; j < 3; j++) {
            sums[j] = (gf_dword){sums[j].lo ^ products[j].lo, sums[j].hi ^ products[j].hi};
            if (CLASS_WORDS == 2)
                apart[j] ^= classes[j] & key[2 * j + 1];
        }
    }
    GF_UNROLL
    for (int j = 0; j < 3; j++)
        sums[j] = (gf_dword){(sums[j].lo & FOURTHS) ^ apart[j] << (GF_WORD_BITS - 4),
                             (sums[j].hi & FOURTHS) ^ apart[j] >> 4};
    return joined(sums, 1);
}

GF_OUTLINE gf_dword ghash_term_sum(const gf_word *words, const gf_word *key, size_t count) {
    gf_dword pairs[3];
    GF_UNROLL
    for (int pair = 0; pair < 3; pair++)
        pairs[pair] = pair_sum(words, key + 3 * CLASS_WORDS * pair, count, pair);
    return joined(pairs, 2);
}

GF_INLINE ghash_element hash_group(ghash_element state, const gf_word *powers, const uint8_t *data,
                                   size_t count, bool aligned) {
    gf_word columns[GHASH_TERMS][GHASH_GROUP], products[2 * GHASH_TERMS];
    for (size_t i = 0; i < count; i++, state = (ghash_element){{0}}) {
        gf_word terms[GHASH_TERMS];
        karatsuba_terms(terms, element_sum(state, read_block(data + 16 * i, aligned)));
        GF_UNROLL
        for (int k = 0; k < GHASH_TERMS; k++)
            columns[k][i] = terms[k];
    }
    for (int k = 0; k < GHASH_TERMS; k++) {
        const gf_dword sum = ghash_term_sum(columns[k], powers + TERM_WORDS * k, count);
        products[2 * k] = sum.lo;
        products[2 * k + 1] = sum.hi;
    }
    return karatsuba_reduced(products);
}

#include "ghash/groups.h"
