// A whole program: reads a public key, a signature and a message, and prints the verdict.
#include <stdio.h>

#include "files.h"
#include "generic/modular.h"
#include "generic/sha1.h"
#include "gfsim_guest.h"

static bool in_range(const number *a) {
    return a->length > 0 && num_compare(a, domain.order) < 0;
}

// Whether r = x((e / s) G + (r / s) Q).
static bool verify(const ec_point *q, const number *r, const number *s,
                   const unsigned char *digest) {
    if (!in_range(r) || !in_range(s))
        return false;
    ec_point sum = ec_new();
    ec_point term = ec_new();
    number *t = scalar_from_digest(digest);
    mod_div(t, t, s);
    ec_mul(&sum, t, &domain.generator);
    mod_div(t, r, s);
    ec_mul(&term, t, q);
    ec_add(&sum, &term);
    ec_make_affine(&sum);
    mod_reduce(t, sum.x);
    return !ec_is_infinity(&sum) && num_compare(t, r) == 0;
}

int main(void) {
    gfsim_region_begin();
    read_domain();
    ec_point q = read_point();
    const number *r = read_scalar();
    const number *s = read_scalar();
    unsigned char digest[SHA1_BYTES];
    read_digest(digest);
    (void)fputs(verify(&q, r, s, digest) ? "01" : "00", stdout);
    gfsim_region_end();

    // Code that accepts everything must not pass for right.
    digest[0] ^= 0x80;
    puts(verify(&q, r, s, digest) ? "01" : "00");
    return 0;
}
