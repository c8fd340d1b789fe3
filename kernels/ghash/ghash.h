// GCM's authenticator GHASH (NIST SP 800-38D), over a message that is all associated data.
//
// With its bytes reversed, a block is an element of GF(2)[x]/(x^128 + x^127 + x^126 + x^121 + 1),
// and GHASH's product a H is Montgomery's a (x H) / x^128 there (RFC 8452, Appendix A). So no bits
// need reversing.
#ifndef GFSIM_GHASH_H
#define GFSIM_GHASH_H

#include <stddef.h>

#include "word.h"

// Generated: GHASH_KEY_WORDS, and GHASH_GROUP, the blocks that share one reduction.
#include "ghash_config.h"

#define GHASH_WORDS (128 / GF_WORD_BITS)

// Least significant word first. A key's words may be read as elements.
typedef struct __attribute__((may_alias)) {
    gf_word w[GHASH_WORDS];
} ghash_element;

// What a method computes once for each key.
typedef struct {
    gf_word w[GHASH_KEY_WORDS] __attribute__((aligned(32)));
} ghash_key;

void ghash_set_key(ghash_key *key, const uint8_t *h);

// The message may have any length and address. Those two are public.
void ghash(uint8_t *digest, const ghash_key *key, const uint8_t *message, size_t size);

// Each method has these two. `h` is x H.
void ghash_expand_key(ghash_key *key, const ghash_element *h);
void ghash_blocks(ghash_element *state, const ghash_key *key, const uint8_t *data, size_t blocks);

#endif
