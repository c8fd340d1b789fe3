// One eta_T pairing, from affine points to an element of GF(2^4m).
#include "pairing/eta/eta.h"
#include "workload.h"

int main(void) {
    static uint8_t bytes[4][GF_BYTES];
    static eta_point_t p, q;
    static gf4_t value;
    gfsim_read(bytes, sizeof bytes);
    gf_from_bytes(&p.x, bytes[0]);
    gf_from_bytes(&p.y, bytes[1]);
    gf_from_bytes(&q.x, bytes[2]);
    gf_from_bytes(&q.y, bytes[3]);
    MARK_SECRET(p);
    MARK_SECRET(q);
    MEASURED eta_pairing(&value, &p, &q);
    for (int k = 0; k < 4; k++) {
        gf_to_bytes(bytes[k], GF4_COEFFICIENT(&value, k));
        PRINT_RESULT(bytes[k]);
    }
    return 0;
}
