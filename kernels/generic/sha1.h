// SHA-1 (FIPS 180-4), which takes its message a byte at a time.
#ifndef GFSIM_GENERIC_SHA1_H
#define GFSIM_GENERIC_SHA1_H

#include <stdint.h>

enum { SHA1_BYTES = 20, SHA1_ROUNDS = 80 };

typedef struct {
    uint32_t state[5];
    // The first 16 words gather the block.
    uint32_t schedule[SHA1_ROUNDS];
    uint64_t length;
} sha1_context;

void sha1_begin(sha1_context *context);
void sha1_add_byte(sha1_context *context, uint8_t byte);
void sha1_end(sha1_context *context, uint8_t *digest);

#endif
