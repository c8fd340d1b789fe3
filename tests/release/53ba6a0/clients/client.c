// Calls each function of gfsim.h that a curve with whole points has.
#include <stdio.h>

#include "gfsim.h"

static void show(bool accepted, const void *bytes, size_t length) {
    printf("%d ", accepted);
    for (size_t i = 0; i < length; i++)
        printf("%02x", ((const uint8_t *)bytes)[i]);
    printf("\n");
}

int main(void) {
    const gfsim_hash *const hashes[] = {&gfsim_sha1, &gfsim_sha224, &gfsim_sha256, &gfsim_sha384,
                                        &gfsim_sha512};
    uint8_t digest[GFSIM_MAX_DIGEST_BYTES];
    for (int i = 0; i < 5; i++)
        show(true, digest, gfsim_digest(digest, hashes[i], "kept", 4));
    printf("%s %d\n", GFSIM_CURVE, GFSIM_RANDOM_BYTES);

    gfsim_scalar d, k;
    gfsim_point q, p;
    show(gfsim_scalar_from_random(&d, digest), d.bytes, GFSIM_SCALAR_BYTES);
    show(gfsim_scalar_from_random(&k, digest + 1), &k, sizeof k);
    show(gfsim_public_key(&q, &d), &q, sizeof q);
    uint8_t bytes[GFSIM_MAX_POINT_BYTES];
    const size_t length = gfsim_point_encode(bytes, &q, true);
    show(gfsim_point_decode(&p, bytes, length), p.y, sizeof p.y);
    show(gfsim_ecdh(bytes, &k, &q), bytes, GFSIM_FIELD_BYTES);
    show(gfsim_ecdh_cofactor(bytes, &k, &q), bytes, GFSIM_FIELD_BYTES);

    gfsim_signature signature;
    show(gfsim_ecdsa_sign(&signature, &d, &gfsim_sha512, digest), &signature, sizeof signature);
    show(gfsim_ecdsa_sign_with_nonce(&signature, &d, &k, digest, 20), signature.s, sizeof k);
    show(gfsim_ecdsa_verify(&signature, &q, digest, 20), signature.r, sizeof k);

    gfsim_ciphertext ciphertext;
    show(gfsim_elgamal_encrypt(&ciphertext, &q, &p, &k), &ciphertext.c2, sizeof ciphertext.c1);
    show(gfsim_elgamal_decrypt(&p, &d, &ciphertext), p.x, sizeof p.x);
    return 0;
}
