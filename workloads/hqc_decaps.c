// One decapsulation of HQC.
#include "hqc/hqc.h"
#include "workload.h"

// The input has each string padded to a multiple of eight bytes.
static struct {
    hqc_secret_key secret_key;
    hqc_ciphertext ciphertext;
} in;

static hqc_shared_key shared;

int main(void) {
    gfsim_read(&in, sizeof in);
    MARK_SECRET(in.secret_key);
    MEASURED hqc_decaps(&shared, &in.ciphertext, &in.secret_key);
    PRINT_RESULT(shared);
    return 0;
}
