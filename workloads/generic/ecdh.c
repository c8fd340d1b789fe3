// One party's side of a key exchange: its public key, and the shared secret.
#include <stdio.h>

#include "../workload.h"
#include "files.h"

int main(void) {
    read_domain();
    const number *d = read_scalar();
    ec_point peer = read_point();
    ec_point public_key = ec_new();
    ec_point shared = ec_new();
    MEASURED {
        ec_mul(&public_key, d, &domain.generator);
        ec_mul(&shared, d, &peer);
    }
    print_point(&public_key);
    putchar('\n');
    print_number(shared.x, domain.field_bytes);
    putchar('\n');
    return 0;
}
