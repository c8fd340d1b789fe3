// A chain of field products, after the same chain has warmed the caches and predictor.
#include <stdio.h>

#include "../workload.h"
#include "files.h"

// Generated: CALLS.
#include "part_params.h"

static __attribute__((noinline)) void field_part_loop(number *r, const number *a, const number *b) {
    num_copy(r, a);
    for (int i = 0; i < CALLS; i++)
        gf_mul(r, r, b);
}

int main(void) {
    read_domain();
    const number *a = read_element();
    const number *b = read_element();
    number *r = num_new();
    field_part_loop(r, a, b);
    MEASURED field_part_loop(r, a, b);
    print_number(r, domain.field_bytes);
    putchar('\n');
    return 0;
}
