// Prints each hash of a message of more than two blocks, at each alignment.
#include <stdio.h>

#include "hash/hash.h"

extern const gfsim_hash gfsim_sha1, gfsim_sha224, gfsim_sha256, gfsim_sha384, gfsim_sha512;

enum { LENGTH = 300, ALIGNMENTS = 8 };

int main(void) {
    const gfsim_hash *hashes[] = {&gfsim_sha1, &gfsim_sha224, &gfsim_sha256, &gfsim_sha384,
                                  &gfsim_sha512};
    static _Alignas(ALIGNMENTS) uint8_t bytes[LENGTH + ALIGNMENTS];
    for (unsigned i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(i * 167);
    for (int which = 0; which < 5; which++) {
        for (int offset = 0; offset < ALIGNMENTS; offset++) {
            uint8_t digest[HASH_MAX_DIGEST_BYTES];
            size_t length = gfsim_digest(digest, hashes[which], bytes + offset, LENGTH);
            for (size_t i = 0; i < length; i++)
                printf("%02x", digest[i]);
            printf("\n");
        }
    }
    return 0;
}
