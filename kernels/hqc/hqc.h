// The key encapsulation HQC, as specified on 2025-08-22. The caller brings the randomness.
#ifndef GFSIM_HQC_H
#define GFSIM_HQC_H

#include <stdint.h>

// Generated: the level's HQC_N, HQC_N1, HQC_N2, HQC_K, HQC_DELTA, weights and HQC_SPARE_DRAWS.
#include "hqc_params.h"

#define HQC_SEED_BYTES 32
#define HQC_SALT_BYTES 16
#define HQC_RING_BYTES ((HQC_N + 7) / 8)
#define HQC_CODE_BYTES (HQC_N1 * HQC_N2 / 8)
#define HQC_PUBLIC_KEY_BYTES (HQC_SEED_BYTES + HQC_RING_BYTES)
#define HQC_SECRET_KEY_BYTES (HQC_PUBLIC_KEY_BYTES + 2 * HQC_SEED_BYTES + HQC_K)
#define HQC_CIPHERTEXT_BYTES (HQC_RING_BYTES + HQC_CODE_BYTES + HQC_SALT_BYTES)

// The specification's strings, aligned for the sponge.
#define HQC_STRING(size)                                                                           \
    struct {                                                                                       \
        _Alignas(8) uint8_t bytes[size];                                                           \
    }
typedef HQC_STRING(HQC_SEED_BYTES) hqc_seed;
typedef HQC_STRING(HQC_K) hqc_message;
typedef HQC_STRING(HQC_SALT_BYTES) hqc_salt;
typedef HQC_STRING(HQC_PUBLIC_KEY_BYTES) hqc_public_key;
typedef HQC_STRING(HQC_SECRET_KEY_BYTES) hqc_secret_key;
typedef HQC_STRING(HQC_CIPHERTEXT_BYTES) hqc_ciphertext;
typedef HQC_STRING(32) hqc_shared_key;

void hqc_keygen(hqc_public_key *public_key, hqc_secret_key *secret_key, const hqc_seed *seed);

void hqc_encaps(hqc_shared_key *shared, hqc_ciphertext *ciphertext,
                const hqc_public_key *public_key, const hqc_message *message, const hqc_salt *salt);

// A ciphertext that encapsulation did not make gives an unrelated key, in the same time.
void hqc_decaps(hqc_shared_key *shared, const hqc_ciphertext *ciphertext,
                const hqc_secret_key *secret_key);

#endif
