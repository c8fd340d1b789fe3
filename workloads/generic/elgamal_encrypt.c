// A whole program: reads a nonce, a public key and a point M, and prints kG and M + kQ.
#include <stdio.h>

#include "files.h"
#include "gfsim_guest.h"

int main(void) {
    gfsim_region_begin();
    read_domain();
    const number *k = read_scalar();
    ec_point q = read_point();
    ec_point message = read_point();

    ec_point c1 = ec_new();
    ec_point c2 = ec_new();
    ec_mul(&c1, k, &domain.generator);
    ec_mul(&c2, k, &q);
    ec_add(&c2, &message);
    ec_make_affine(&c2);

    print_point(&c1);
    print_point(&c2);
    putchar('\n');
    gfsim_region_end();
    return ec_is_infinity(&c2);
}
