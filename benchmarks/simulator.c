// Key exchanges.
#include "gfsim.h"
#include "simulator_start.h"

int main(void) {
    gfsim_scalar d = {0};
    gfsim_point q;
    uint8_t shared[GFSIM_FIELD_BYTES] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    bool ok = true;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 2; i < GFSIM_SCALAR_BYTES; i++)
            d.bytes[i] = shared[i % GFSIM_FIELD_BYTES];
        ok = ok && gfsim_public_key(&q, &d) && gfsim_ecdh(shared, &d, &q);
    }
    return finish(ok);
}
