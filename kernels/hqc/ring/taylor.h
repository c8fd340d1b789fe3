// The change of variable X = 1 + Z, where X is a move by one limb.
//
// X^q is the product of 1 + Z^(2^k) over the bits k of q. So in Z, a move by a secret number of
// places takes one mask and one sum for each bit, where a choice between two limbs takes three
// operations. The change is its own inverse.
#ifndef GFSIM_HQC_TAYLOR_H
#define GFSIM_HQC_TAYLOR_H

// For `count` limbs or words in registers, a power of two.
#define CHANGE_VARIABLE(a, count)                                                                  \
    GF_UNROLL                                                                                      \
    for (int bit = 1; bit < (count); bit *= 2) {                                                   \
        GF_UNROLL                                                                                  \
        for (int from = 0; from < (count); from++)                                                 \
            if (from & bit)                                                                        \
                (a)[from - bit] ^= (a)[from];                                                      \
    }

#endif
