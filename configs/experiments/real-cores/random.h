// The programs' inputs: Marsaglia's xorshift generator, which the compiler cannot foresee.
#pragma once

#include <stdint.h>

static inline uint32_t next_random(void) {
    static volatile uint32_t state = 2463534242U;
    uint32_t x = state;
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
    state = x;
    return x;
}
