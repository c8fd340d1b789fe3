// The public key is (seed of h, s = x + h y). A ciphertext is (u = r1 + h r2, v, salt), where v is
// the message's code word plus s r2 + e. So v - u y is that code word with a few errors.
#include "hqc/code.h"
#include "hqc/sample.h"

// The byte that ends the input of each of the specification's functions.
enum { DOMAIN_G = 0, DOMAIN_H = 1, DOMAIN_XOF = 1, DOMAIN_I = 2, DOMAIN_J = 3 };

enum {
    V_AT = HQC_RING_BYTES,
    SALT_AT = V_AT + HQC_CODE_BYTES,
    KEY_SEED_AT = HQC_PUBLIC_KEY_BYTES,
    SIGMA_AT = KEY_SEED_AT + HQC_SEED_BYTES,
    FIRST_SEED_AT = SIGMA_AT + HQC_K,
};

// What G gives.
typedef struct {
    hqc_shared_key shared;
    hqc_seed noise_seed;
} derived_keys;

static void start_stream(keccak_sponge *stream, const void *seed) {
    keccak_start(stream, SHAKE256_RATE);
    keccak_finish(stream, seed, HQC_SEED_BYTES, DOMAIN_XOF, SHAKE_SUFFIX);
}

static void expand_h(ring_element *h, const void *seed) {
    keccak_sponge stream;
    start_stream(&stream, seed);
    keccak_squeeze(&stream, h->w, HQC_RING_BYTES);
    ring_trim(h);
}

static void read_element(ring_element *r, const uint8_t *bytes) {
    __builtin_memcpy(r->w, bytes, HQC_RING_BYTES);
    ring_trim(r);
}

// v starts within a word, where memcpy would move a byte at a time.
enum { V_SHIFT = V_AT * 8 % GF_WORD_BITS, V_WORDS = HQC_CODE_BYTES / sizeof(gf_word) };
typedef gf_word __attribute__((may_alias)) string_word;

_Static_assert(V_SHIFT > 0 && V_WORDS % LIMB_WORDS == 0 && V_WORDS < RING_PADDED_WORDS,
               "v's place");

// After u, and before the salt.
static void write_v(hqc_ciphertext *ciphertext, const ring_element *v) {
    string_word *out = (string_word *)ciphertext->bytes + V_AT / sizeof(gf_word);
    out[0] = (out[0] & (((gf_word)1 << V_SHIFT) - 1)) | v->w[0] << V_SHIFT;
#pragma GCC unroll 4
    for (int i = 0; i < V_WORDS; i += LIMB_WORDS)
        *(limb *)&out[i + 1] = *(const limb *)&v->w[i] >> (GF_WORD_BITS - V_SHIFT) |
                               *(const limb *)&v->w[i + 1] << V_SHIFT;
}

static void add_v(ring_element *r, const hqc_ciphertext *ciphertext) {
    const string_word *in = (const string_word *)ciphertext->bytes + V_AT / sizeof(gf_word);
#pragma GCC unroll 4
    for (int i = 0; i < V_WORDS; i += LIMB_WORDS)
        *(limb *)&r->w[i] ^= *(const limb *)&in[i] >> V_SHIFT | *(const limb *)&in[i + 1]
                                                                    << (GF_WORD_BITS - V_SHIFT);
}

// Gives y, and x unless it is null.
static void expand_secret(ring_factor *y, ring_sparse *x, const hqc_seed *seed) {
    keccak_sponge stream;
    start_stream(&stream, seed);
    sample_key(&y->sparse, x, &stream);
    ring_prepare(y);
}

static void hash_public_key(hqc_seed *digest, const uint8_t *public_key) {
    keccak_sponge sponge;
    keccak_start(&sponge, SHA3_256_RATE);
    keccak_finish(&sponge, public_key, HQC_PUBLIC_KEY_BYTES, DOMAIN_H, SHA3_SUFFIX);
    keccak_squeeze(&sponge, digest, sizeof *digest);
}

// G and J both start with the public key's digest and a string as long as a message.
static void hash_after(void *output, size_t output_size, int rate, const hqc_seed *digest,
                       const hqc_message *message, const void *rest, size_t size, uint8_t domain) {
    keccak_sponge sponge;
    keccak_start(&sponge, rate);
    keccak_absorb(&sponge, digest, sizeof *digest);
    keccak_absorb(&sponge, message, sizeof *message);
    keccak_finish(&sponge, rest, size, domain, SHA3_SUFFIX);
    keccak_squeeze(&sponge, output, output_size);
}

// Encapsulation, once the public key has been hashed.
static void encrypt(hqc_shared_key *shared, hqc_ciphertext *ciphertext, const uint8_t *public_key,
                    const hqc_seed *digest, const hqc_message *message, const hqc_salt *salt) {
    derived_keys keys;
    hash_after(&keys, sizeof keys, SHA3_512_RATE, digest, message, salt, sizeof *salt, DOMAIN_G);
    *shared = keys.shared;

    keccak_sponge stream;
    ring_factor r2;
    ring_sparse e, r1;
    start_stream(&stream, &keys.noise_seed);
    sample_noise(&r2.sparse, &stream);
    sample_noise(&e, &stream);
    sample_noise(&r1, &stream);
    ring_prepare(&r2);

    ring_element sum;
    expand_h(&sum, public_key);
    ring_mul(&sum, &r2, &sum);
    ring_add_sparse(&sum, &r1);
    __builtin_memcpy(ciphertext->bytes, sum.w, HQC_RING_BYTES);

    uint8_t symbols[HQC_N1];
    read_element(&sum, public_key + HQC_SEED_BYTES);
    ring_mul(&sum, &r2, &sum);
    ring_add_sparse(&sum, &e);
    reed_solomon_encode(symbols, message);
    reed_muller_add(&sum, symbols);
    write_v(ciphertext, &sum);
    __builtin_memcpy(ciphertext->bytes + SALT_AT, salt, sizeof *salt);
}

static void decrypt(hqc_message *message, const hqc_ciphertext *ciphertext, const hqc_seed *seed) {
    ring_factor y;
    ring_element noisy;
    uint8_t symbols[HQC_N1];
    expand_secret(&y, NULL, seed);
    read_element(&noisy, ciphertext->bytes);
    ring_mul(&noisy, &y, &noisy);
    add_v(&noisy, ciphertext);
    reed_muller_decode(symbols, &noisy);
    reed_solomon_decode(message, symbols);
}

void hqc_keygen(hqc_public_key *public_key, hqc_secret_key *secret_key, const hqc_seed *seed) {
    keccak_sponge sponge;
    hqc_seed inner_seed;
    hqc_message sigma;
    start_stream(&sponge, seed);
    keccak_squeeze(&sponge, &inner_seed, sizeof inner_seed);
    keccak_squeeze(&sponge, &sigma, sizeof sigma);

    hqc_seed key_seed;
    keccak_start(&sponge, SHA3_512_RATE);
    keccak_finish(&sponge, &inner_seed, sizeof inner_seed, DOMAIN_I, SHA3_SUFFIX);
    keccak_squeeze(&sponge, &key_seed, sizeof key_seed);
    keccak_squeeze(&sponge, public_key->bytes, HQC_SEED_BYTES);

    ring_factor y;
    ring_sparse x;
    ring_element s;
    expand_secret(&y, &x, &key_seed);
    expand_h(&s, public_key->bytes);
    ring_mul(&s, &y, &s);
    ring_add_sparse(&s, &x);
    __builtin_memcpy(public_key->bytes + HQC_SEED_BYTES, s.w, HQC_RING_BYTES);

    __builtin_memcpy(secret_key->bytes, public_key->bytes, HQC_PUBLIC_KEY_BYTES);
    __builtin_memcpy(secret_key->bytes + KEY_SEED_AT, &key_seed, sizeof key_seed);
    __builtin_memcpy(secret_key->bytes + SIGMA_AT, &sigma, sizeof sigma);
    __builtin_memcpy(secret_key->bytes + FIRST_SEED_AT, seed, sizeof *seed);
}

void hqc_encaps(hqc_shared_key *shared, hqc_ciphertext *ciphertext,
                const hqc_public_key *public_key, const hqc_message *message,
                const hqc_salt *salt) {
    hqc_seed digest;
    hash_public_key(&digest, public_key->bytes);
    encrypt(shared, ciphertext, public_key->bytes, &digest, message, salt);
}

static gf_word differ(const hqc_ciphertext *a, const hqc_ciphertext *b) {
    enum { WHOLE = HQC_CIPHERTEXT_BYTES / LIMB_BYTES };
    limb difference = {0};
#pragma GCC unroll 4
    for (int i = 0; i < WHOLE; i++)
        difference |= ((const limb *)a->bytes)[i] ^ ((const limb *)b->bytes)[i];
    for (int i = WHOLE * LIMB_BYTES; i < HQC_CIPHERTEXT_BYTES; i++)
        difference |= (gf_word)(a->bytes[i] ^ b->bytes[i]);
    return limb_any(difference);
}

void hqc_decaps(hqc_shared_key *shared, const hqc_ciphertext *ciphertext,
                const hqc_secret_key *secret_key) {
    hqc_seed key_seed, digest;
    hqc_message sigma, message;
    hqc_salt salt;
    __builtin_memcpy(&key_seed, secret_key->bytes + KEY_SEED_AT, sizeof key_seed);
    __builtin_memcpy(&sigma, secret_key->bytes + SIGMA_AT, sizeof sigma);
    __builtin_memcpy(&salt, ciphertext->bytes + SALT_AT, sizeof salt);
    decrypt(&message, ciphertext, &key_seed);

    hqc_ciphertext again;
    hqc_shared_key rejection;
    hash_public_key(&digest, secret_key->bytes);
    encrypt(shared, &again, secret_key->bytes, &digest, &message, &salt);
    hash_after(&rejection, sizeof rejection, SHA3_256_RATE, &digest, &sigma, ciphertext,
               HQC_CIPHERTEXT_BYTES, DOMAIN_J);
    const gf_word rejects = gf_word_mask(differ(ciphertext, &again));
    for (size_t i = 0; i < sizeof shared->bytes; i++)
        shared->bytes[i] ^= (shared->bytes[i] ^ rejection.bytes[i]) & rejects;
}
