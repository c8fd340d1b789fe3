// GHASH of a message, after the same call has warmed the caches and predictor. Expanding the key
// is not measured.
#include "ghash/ghash.h"
#include "message.h"

static ghash_key key;
static uint8_t h[16], digest[16];

int main(void) {
    gfsim_read(h, sizeof h);
    MARK_SECRET(h);
    read_message();
    ghash_set_key(&key, h);
    ghash(digest, &key, message, message_size);
    MEASURED ghash(digest, &key, message, message_size);
    PRINT_RESULT(digest);
    return 0;
}
