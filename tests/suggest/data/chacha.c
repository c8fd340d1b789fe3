// ChaCha20's permutation, applied a hundred times.
#include <stdint.h>
#include <stdio.h>

#include "gfsim_guest.h"

#define STEP(sum, term, mixed, bits)                                                               \
    x[sum] += x[term], x[mixed] ^= x[sum], x[mixed] = x[mixed] << (bits) | x[mixed] >> (32 - (bits))
#define QUARTER(a, b, c, d) STEP(a, b, d, 16), STEP(c, d, b, 12), STEP(a, b, d, 8), STEP(c, d, b, 7)

uint32_t state[16];

__attribute__((noinline)) void permute(uint32_t *restrict x) {
    for (int round = 0; round < 20; round += 2) {
        QUARTER(0, 4, 8, 12), QUARTER(1, 5, 9, 13), QUARTER(2, 6, 10, 14), QUARTER(3, 7, 11, 15);
        QUARTER(0, 5, 10, 15), QUARTER(1, 6, 11, 12), QUARTER(2, 7, 8, 13), QUARTER(3, 4, 9, 14);
    }
}

int main(void) {
    for (int i = 0; i < 16; i++)
        state[i] = 0x9e3779b9u * (i + 1);
    gfsim_region_begin();
    for (int i = 0; i < 100; i++)
        permute(state);
    gfsim_region_end();
    for (int i = 0; i < 16; i++)
        printf("%08lx\n", (unsigned long)state[i]);
    return 0;
}
