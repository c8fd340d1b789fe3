// A whole program: reads a key, a nonce and a message, and prints the signature.
#include <stdio.h>

#include "files.h"
#include "generic/modular.h"
#include "generic/sha1.h"
#include "gfsim_guest.h"

int main(void) {
    gfsim_region_begin();
    read_domain();
    const number *d = read_scalar();
    const number *k = read_scalar();
    unsigned char digest[SHA1_BYTES];
    read_digest(digest);

    // r = x(kG), and s = (e + r d) / k.
    ec_point product = ec_new();
    number *r = num_new();
    number *s = num_new();
    ec_mul(&product, k, &domain.generator);
    mod_reduce(r, product.x);
    mod_mul(s, r, d);
    mod_add(s, scalar_from_digest(digest));
    mod_div(s, s, k);

    print_number(r, domain.scalar_bytes);
    print_number(s, domain.scalar_bytes);
    putchar('\n');
    gfsim_region_end();
    return 0;
}
