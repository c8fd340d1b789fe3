// Decodes each word of its input: a byte 1 and Reed-Solomon symbols, or 2 and Reed-Muller blocks.
#include "hqc/code.h"
#include "../../workloads/workload.h"

int main(void) {
    static ring_element noisy;
    for (;;) {
        uint8_t code = 0, symbols[HQC_N1];
        hqc_message message;
        gfsim_read(&code, 1);
        if (code == 1) {
            gfsim_read(symbols, sizeof symbols);
            reed_solomon_decode(&message, symbols);
            PRINT_RESULT(message.bytes);
        } else if (code == 2) {
            gfsim_read(noisy.w, HQC_CODE_BYTES);
            reed_muller_decode(symbols, &noisy);
            PRINT_RESULT(symbols);
        } else {
            return 0;
        }
    }
}
