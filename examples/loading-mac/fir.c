// A filter of 32 taps on fixed-point numbers with 31 bits of fraction, summed in 64 bits. Try it
// with:
//     gfsim run fir.c --isa extension.toml --set expect=expected.txt
#include <stdint.h>
#include <stdio.h>

#include "gfsim_guest.h"

enum { TAPS = 32, SAMPLES = 1024, OUTPUTS = SAMPLES - TAPS + 1, FRACTION = 31 };

static int32_t taps[TAPS], samples[SAMPLES], outputs[OUTPUTS];

// Both forms are unrolled, so that the software steps no pointer and takes no branch.
__attribute__((noinline)) static int32_t filter(const int32_t *window) {
#ifdef GFSIM_HAS_MAC_LOAD
    unsigned long pointer = (unsigned long)window;
#pragma GCC unroll TAPS
    for (int i = 0; i < TAPS; i++)
        pointer = gfsim_mac_load(pointer, taps[i], sizeof *window);
    return (int32_t)gfsim_mac_take(FRACTION);
#else
    int64_t sum = 0;
#pragma GCC unroll TAPS
    for (int i = 0; i < TAPS; i++)
        sum += (int64_t)window[i] * taps[i];
    return (int32_t)(sum >> FRACTION);
#endif
}

static int32_t draw(void) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (int32_t)state;
}

int main(void) {
    // These taps are small enough that no sum overflows.
    for (int i = 0; i < TAPS; i++)
        taps[i] = draw() >> 5;
    for (int i = 0; i < SAMPLES; i++)
        samples[i] = draw();

    gfsim_region_begin();
    for (int i = 0; i < OUTPUTS; i++)
        outputs[i] = filter(&samples[i]);
    gfsim_region_end();

    uint32_t digest = 0;
    for (int i = 0; i < OUTPUTS; i++)
        digest = digest * 31 + (uint32_t)outputs[i];
    printf("%08lx\n", (unsigned long)digest);
    return 0;
}
