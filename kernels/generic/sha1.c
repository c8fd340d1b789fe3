#include "generic/sha1.h"

enum { BLOCK_BYTES = 64, BLOCK_WORDS = 16, LENGTH_BYTES = 8 };

#define ROTATE(x, bits) ((x) << (bits) | (x) >> (32 - (bits)))

void sha1_begin(sha1_context *context) {
    *context =
        (sha1_context){.state = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0}};
}

static void sha1_compress(uint32_t *state, uint32_t *w) {
    for (int i = BLOCK_WORDS; i < SHA1_ROUNDS; i++) {
        uint32_t mixed = w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16];
        w[i] = ROTATE(mixed, 1);
    }
    uint32_t a = state[0];
    uint32_t b = state[1];
    uint32_t c = state[2];
    uint32_t d = state[3];
    uint32_t e = state[4];
    for (int i = 0; i < SHA1_ROUNDS; i++) {
        uint32_t next = ROTATE(a, 5) + e + w[i];
        if (i < 20)
            next += ((b & c) | (~b & d)) + 0x5a827999;
        else if (i < 40)
            next += (b ^ c ^ d) + 0x6ed9eba1;
        else if (i < 60)
            next += ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc;
        else
            next += (b ^ c ^ d) + 0xca62c1d6;
        e = d;
        d = c;
        c = ROTATE(b, 30);
        b = a;
        a = next;
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
    state[4] += e;
}

void sha1_add_byte(sha1_context *context, uint8_t byte) {
    unsigned index = context->length / 4 % BLOCK_WORDS;
    context->schedule[index] = context->schedule[index] << 8 | byte;
    if (++context->length % BLOCK_BYTES == 0)
        sha1_compress(context->state, context->schedule);
}

void sha1_end(sha1_context *context, uint8_t *digest) {
    uint64_t bits = 8 * context->length;
    sha1_add_byte(context, 0x80);
    while (context->length % BLOCK_BYTES != BLOCK_BYTES - LENGTH_BYTES)
        sha1_add_byte(context, 0);
    for (int i = LENGTH_BYTES - 1; i >= 0; i--)
        sha1_add_byte(context, (uint8_t)(bits >> 8 * i));
    for (int i = 0; i < SHA1_BYTES; i++)
        digest[i] = (uint8_t)(context->state[i / 4] >> (24 - i % 4 * 8));
}
