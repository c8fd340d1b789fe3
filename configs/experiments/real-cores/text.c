// Numbers printed and read back: the C library's own code.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gfsim_guest.h"
#include "random.h"

int main(void) {
    uint32_t sum = 0;
    gfsim_region_begin();
    for (int i = 0; i < 12; i++) {
        char line[40];
        const unsigned long number = next_random() >> (i + 1);
        (void)snprintf(line, sizeof line, "%lu = 0x%08lx", number, number);
        char *rest = NULL;
        sum += strtoul(line, &rest, 10);
        sum += strtoul(rest + 3, NULL, 16) + strlen(line);
    }
    gfsim_region_end();
    printf("%lx\n", (unsigned long)sum);
    return 0;
}
