// Uses all that format 1 offers a program: arguments, input, files, markers and intrinsics.
#include <stdio.h>
#include <stdlib.h>

#include "gfsim_guest.h"

static volatile unsigned long result;

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[1], "r") : NULL;
    if (!file)
        return 1;
    char first = 0;
    gfsim_read(&first, 1);
    unsigned long x = (unsigned long)fgetc(file) * (unsigned char)first;
    const long rounds = strtol(argv[2], NULL, 10);
    gfsim_region_begin();
    for (long i = 0; i < rounds; i++) {
#ifdef GFSIM_HAS_ROT_XOR
        unsigned long low, high;
        gfsim_polymul(&low, &high, gfsim_rot_xor(x, i), 0x9e3779b9);
        x = gfsim_tally(gfsim_pick(low, high, i), low);
#else
        x = 3 * x + i;
#endif
    }
    result = x;
    gfsim_region_end();
    gfsim_write("x = ", 4);
    printf("%lx\n", result);
    return fclose(file);
}
