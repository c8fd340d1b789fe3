// Serves `gfsim check`: reads requests until the last one, and answers each with a line.
#include "gfsim.h"
#include "hash/hash.h"
#include "workload.h"

// In the order of Operation in gfsim/tools/check/cases.py.
enum { END, PUBLIC_KEY, VALIDATE, ECDH, ECDH_COFACTOR, SIGN_WITH_NONCE, SIGN, VERIFY };

// In the order of HASHES in gfsim/crypto/protocols/layers.py.
static const gfsim_hash *const hashes[] = {&gfsim_sha1, &gfsim_sha224, &gfsim_sha256, &gfsim_sha384,
                                           &gfsim_sha512};

// The message follows each request.
static struct {
    uint8_t operation, hash;
    uint8_t message_bytes[4], point_bytes[4];
    gfsim_scalar d, k;
    gfsim_signature signature;
    uint8_t point[GFSIM_MAX_POINT_BYTES];
} request;

static size_t digest_message(uint8_t *digest, const gfsim_hash *hash) {
    hash_context context;
    hash_begin(&context, hash);
    for (size_t left = load_big_endian(request.message_bytes); left > 0;) {
        uint8_t piece[1000];
        size_t length = left < sizeof piece ? left : sizeof piece;
        gfsim_read(piece, length);
        hash_update(&context, piece, length);
        left -= length;
    }
    hash_end(&context, digest);
    return hash->digest_bytes;
}

static void answer(bool accepted, const void *result, size_t size) {
    gfsim_write(accepted ? "+" : "-", 1);
    print_hex(result, accepted ? size : 0);
}

static void serve(void) {
    const gfsim_hash *hash = hashes[request.hash];
    uint8_t digest[GFSIM_MAX_DIGEST_BYTES];
    size_t length = digest_message(digest, hash);

    gfsim_point q;
    gfsim_signature signature;
    uint8_t z[GFSIM_FIELD_BYTES];
    bool valid = gfsim_point_decode(&q, request.point, load_big_endian(request.point_bytes));
    switch (request.operation) {
    case PUBLIC_KEY:
        answer(gfsim_public_key(&q, &request.d), &q, sizeof q);
        break;
    case ECDH:
        answer(valid && gfsim_ecdh(z, &request.d, &q), z, sizeof z);
        break;
    case ECDH_COFACTOR:
        answer(valid && gfsim_ecdh_cofactor(z, &request.d, &q), z, sizeof z);
        break;
    case SIGN_WITH_NONCE:
        answer(gfsim_ecdsa_sign_with_nonce(&signature, &request.d, &request.k, digest, length),
               &signature, sizeof signature);
        break;
    case SIGN:
        answer(gfsim_ecdsa_sign(&signature, &request.d, hash, digest), &signature,
               sizeof signature);
        break;
    case VERIFY:
        answer(valid && gfsim_ecdsa_verify(&request.signature, &q, digest, length), NULL, 0);
        break;
    default:
        answer(valid, NULL, 0);
    }
}

int main(void) {
    for (;;) {
        gfsim_read(&request, sizeof request);
        if (request.operation == END)
            return 0;
        serve();
    }
}
