// Serves `gfsim check` on HQC. Each request is a byte other than 0, the randomness, and the case's
// keys and ciphertext. Every operation starts from the case's values, and not from the one before.
#include "hqc/hqc.h"
#include "workload.h"

static hqc_public_key public_key;
static hqc_secret_key secret_key;
static hqc_ciphertext ciphertext;

#define READ(string) gfsim_read((string).bytes, sizeof(string).bytes)

int main(void) {
    for (;;) {
        uint8_t more = 0;
        gfsim_read(&more, 1);
        if (!more)
            return 0;
        hqc_seed seed;
        READ(seed);
        hqc_keygen(&public_key, &secret_key, &seed);
        PRINT_RESULT(public_key.bytes);
        PRINT_RESULT(secret_key.bytes);

        hqc_message message;
        hqc_salt salt;
        hqc_shared_key shared;
        READ(message);
        READ(salt);
        READ(public_key);
        hqc_encaps(&shared, &ciphertext, &public_key, &message, &salt);
        PRINT_RESULT(ciphertext.bytes);
        PRINT_RESULT(shared);

        READ(secret_key);
        READ(ciphertext);
        hqc_decaps(&shared, &ciphertext, &secret_key);
        PRINT_RESULT(shared);
    }
}
