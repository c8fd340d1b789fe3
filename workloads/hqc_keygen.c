// One key pair of HQC.
#include "hqc/hqc.h"
#include "workload.h"

static hqc_seed seed;
static hqc_public_key public_key;
static hqc_secret_key secret_key;

int main(void) {
    gfsim_read(&seed, sizeof seed);
    MARK_SECRET(seed);
    MEASURED hqc_keygen(&public_key, &secret_key, &seed);
    PRINT_RESULT(public_key.bytes);
    PRINT_RESULT(secret_key.bytes);
    return 0;
}
