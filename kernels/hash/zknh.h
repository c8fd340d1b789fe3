// The four mixing functions of SHA-2 as instructions of Zknh, for the word of the including file.
#ifndef GFSIM_HASH_ZKNH_H
#define GFSIM_HASH_ZKNH_H

#define ZKNH_WHOLE(function, instruction)                                                          \
    SHA2_INLINE sha2_word function(sha2_word x) {                                                  \
        __asm__(instruction " %0, %1" : "=r"(x) : "r"(x));                                         \
        return x;                                                                                  \
    }

// On RV32, an instruction gives one half of the result from that half of x and then the other.
#define ZKNH_HALVES(function, for_low, for_high)                                                   \
    SHA2_INLINE sha2_word function(sha2_word x) {                                                  \
        uint32_t x_low = (uint32_t)x, x_high = (uint32_t)(x >> 32), low, high;                     \
        __asm__(for_low " %0, %1, %2" : "=r"(low) : "r"(x_low), "r"(x_high));                      \
        __asm__(for_high " %0, %1, %2" : "=r"(high) : "r"(x_high), "r"(x_low));                    \
        return (sha2_word)high << 32 | low;                                                        \
    }

#if SHA2_WORD_BITS == 32
ZKNH_WHOLE(mix_a, "sha256sum0")
ZKNH_WHOLE(mix_e, "sha256sum1")
ZKNH_WHOLE(mix_far, "sha256sig0")
ZKNH_WHOLE(mix_near, "sha256sig1")
#elif __riscv_xlen == 64
ZKNH_WHOLE(mix_a, "sha512sum0")
ZKNH_WHOLE(mix_e, "sha512sum1")
ZKNH_WHOLE(mix_far, "sha512sig0")
ZKNH_WHOLE(mix_near, "sha512sig1")
#else
ZKNH_HALVES(mix_a, "sha512sum0r", "sha512sum0r")
ZKNH_HALVES(mix_e, "sha512sum1r", "sha512sum1r")
ZKNH_HALVES(mix_far, "sha512sig0l", "sha512sig0h")
ZKNH_HALVES(mix_near, "sha512sig1l", "sha512sig1h")
#endif

#endif
