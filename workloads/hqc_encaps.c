// One encapsulation of HQC.
#include "hqc/hqc.h"
#include "workload.h"

static struct {
    hqc_message message;
    hqc_salt salt;
    hqc_public_key public_key;
} in;

static hqc_shared_key shared;
static hqc_ciphertext ciphertext;

int main(void) {
    gfsim_read(&in, sizeof in.message + sizeof in.salt + HQC_PUBLIC_KEY_BYTES);
    MARK_SECRET(in.message);
    MEASURED hqc_encaps(&shared, &ciphertext, &in.public_key, &in.message, &in.salt);
    PRINT_RESULT(shared);
    PRINT_RESULT(ciphertext.bytes);
    return 0;
}
