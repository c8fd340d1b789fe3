// The shipped SHA-256, on a message of sixteen blocks.
#include <stdio.h>

#include "gfsim_guest.h"
#include "hash/hash.c"   // NOLINT(bugprone-suspicious-include)
#include "hash/sha256.c" // NOLINT(bugprone-suspicious-include)

int main(void) {
    static uint8_t message[1000], digest[32];
    for (unsigned i = 0; i < sizeof message; i++)
        message[i] = i;
    gfsim_region_begin();
    gfsim_digest(digest, &gfsim_sha256, message, sizeof message);
    gfsim_region_end();
    for (unsigned i = 0; i < sizeof digest; i++)
        printf("%02x", digest[i]);
    return 0;
}
