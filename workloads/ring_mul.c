// One product in HQC's ring, after the same call has warmed the caches and predictor. The sparse
// factor comes as positions, so a method that needs it dense pays for that too.
#include "hqc/ring.h"
#include "workload.h"

static ring_factor a;
static ring_element b, product;

static __attribute__((noinline)) void multiply(void) {
    ring_prepare(&a);
    ring_mul(&product, &a, &b);
}

int main(void) {
    a.sparse.weight = HQC_WEIGHT_R;
    gfsim_read(a.sparse.position, HQC_WEIGHT_R * sizeof(lane));
    gfsim_read(b.w, HQC_RING_BYTES);
    MARK_SECRET(a.sparse.position);
    multiply();
    MEASURED multiply();
    MARK_PUBLIC(product);
    print_hex(product.w, HQC_RING_BYTES);
    return 0;
}
