#include <stdio.h>

#include "gfsim.h"

int main(void) {
    const uint8_t key[32] = {1, 2, 3};
    uint8_t public_key[32], shared[32];
    gfsim_x25519_public_key(public_key, key);
    printf("%d ", gfsim_x25519(shared, key, public_key));
    for (int i = 0; i < 32; i++)
        printf("%02x", shared[i]);
    printf("\n");
    return 0;
}
