// Big-endian words by one load and Zbb's byte reversal, where plain code needs four loads.
#ifndef GFSIM_HASH_REV8_H
#define GFSIM_HASH_REV8_H

#include <stdbool.h>

// Reads a block of words of 4 or 8 bytes. Returns false, having read nothing, unless they are
// aligned: a core may trap on other loads. Only the block's address decides that, and it is public.
static inline __attribute__((always_inline)) bool load_reversed(void *words, const uint8_t *block,
                                                                int word_bytes) {
    typedef uint32_t __attribute__((may_alias)) narrow;
    typedef unsigned long __attribute__((may_alias)) wide;
    if ((uintptr_t)block % (word_bytes == 4 ? 4 : sizeof(wide)))
        return false;
    // On RV32, the halves of a word of 8 bytes also change places.
    const int parts = word_bytes > (int)sizeof(wide) ? 2 : 1;
    // Four at a time, so that no reversal waits for its load.
#pragma GCC unroll 4
    for (int start = 0; start < HASH_BLOCK_WORDS * parts; start += 4) {
        wide part[4];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            part[i] = word_bytes == 4 ? ((const narrow *)block)[start + i]
                                      : ((const wide *)block)[start + i];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            // GCC 12 has no pattern for this instruction on RV32.
            __asm__("rev8 %0, %1" : "=r"(part[i]) : "r"(part[i]));
            if (word_bytes == 4)
                ((narrow *)words)[start + i] = (uint32_t)(part[i] >> (__riscv_xlen - 32));
            else
                ((wide *)words)[start + (i ^ (parts - 1))] = part[i];
        }
    }
    return true;
}

#endif
