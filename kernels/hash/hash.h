// What SHA-1 and the SHA-2 functions share: blocks of 16 big-endian words, padding, and HMAC.
#ifndef GFSIM_HASH_H
#define GFSIM_HASH_H

#include <stddef.h>
#include <stdint.h>

enum { HASH_BLOCK_WORDS = 16, HASH_MAX_BLOCK_BYTES = 128, HASH_MAX_DIGEST_BYTES = 64 };

typedef union {
    uint32_t narrow[8];
    uint64_t wide[8];
} hash_state;

// A program holds the code of only those functions whose descriptions it names.
typedef struct gfsim_hash {
    uint8_t digest_bytes;
    uint8_t word_bytes;
    void (*compress)(hash_state *state, const uint8_t *block);
    hash_state initial;
} gfsim_hash;

typedef struct {
    const gfsim_hash *hash;
    hash_state state;
    uint64_t length;
    uint8_t pending[HASH_MAX_BLOCK_BYTES];
} hash_context;

void hash_begin(hash_context *context, const gfsim_hash *hash);
void hash_update(hash_context *context, const uint8_t *data, size_t length);
void hash_end(hash_context *context, uint8_t *digest);

// As in gfsim.h, which depends on the curve where this folder does not.
size_t gfsim_digest(uint8_t *digest, const gfsim_hash *hash, const void *message, size_t length);

// Both hashes just after the key's block, so that a key's second use saves two compressions.
typedef struct {
    hash_context inner, outer;
} hmac_key;

// The key is as long as a digest.
void hmac_set_key(hmac_key *key, const gfsim_hash *hash, const uint8_t *bytes);
// `tag` may alias `data`.
void hmac(uint8_t *tag, const hmac_key *key, const uint8_t *data, size_t length);

static inline uint32_t load_big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

#ifdef __riscv_zbb
#include "hash/rev8.h"
#else
#define load_reversed(words, block, word_bytes) 0
#endif

#endif
