#include "gfsim_isa.h"

gf_dword gf_word_mul(gf_word a, gf_word b) {
    unsigned long lo, hi;
    gfsim_polymul(&lo, &hi, a, b);
    return (gf_dword){lo, hi};
}
