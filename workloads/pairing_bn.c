// One pairing on the BN curve, from affine points to an element of GF(p^12).
#include "pairing/ate/ate.h"
#include "workload.h"

// Generated: BN_PAIRING, one of the pairings in ate.h.
#include "bn_pairing.h"

int main(void) {
    static uint8_t bytes[6][FP_BYTES];
    static ate_point_t p;
    static ate_twisted_t q;
    static fp12_t value;
    fp_t *const coordinates[] = {&p.x, &p.y, &q.x.re, &q.x.im, &q.y.re, &q.y.im};
    gfsim_read(bytes, sizeof bytes);
    for (int i = 0; i < 6; i++)
        fp_from_bytes(coordinates[i], bytes[i]);
    MARK_SECRET(p);
    MARK_SECRET(q);
    MEASURED BN_PAIRING(&value, &p, &q);
    for (int k = 0; k < 6; k++) {
        fp_to_bytes(bytes[0], &FP12_COEFFICIENT(&value, k)->re);
        fp_to_bytes(bytes[1], &FP12_COEFFICIENT(&value, k)->im);
        PRINT_RESULT(bytes[0]);
        PRINT_RESULT(bytes[1]);
    }
    return 0;
}
