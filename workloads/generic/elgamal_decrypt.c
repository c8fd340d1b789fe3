// A whole program: reads a key and the points kG and M + kQ, and prints M.
#include <stdio.h>

#include "files.h"
#include "gfsim_guest.h"

int main(void) {
    gfsim_region_begin();
    read_domain();
    const number *d = read_scalar();
    ec_point c1 = read_point();
    ec_point message = read_point();

    ec_mul(&c1, d, &c1);
    ec_negate(&c1);
    ec_add(&message, &c1);
    ec_make_affine(&message);

    print_point(&message);
    putchar('\n');
    gfsim_region_end();
    return ec_is_infinity(&message);
}
