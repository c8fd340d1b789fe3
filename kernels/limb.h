// A limb is what one instruction can add: a word, or on x86 a vector of words. C's operators work
// on both, so code over limbs is written once.
#ifndef GFSIM_LIMB_H
#define GFSIM_LIMB_H

#include <stddef.h>

#include "word.h"

// Generated: LIMB_WORDS.
#include "limb_config.h"

#if LIMB_WORDS > 1
typedef gf_word limb __attribute__((vector_size(8 * LIMB_WORDS), aligned(8), may_alias));
#else
typedef gf_word limb __attribute__((may_alias));
#endif

#define LIMB_BYTES (LIMB_WORDS * GF_WORD_BITS / 8)
#define LIMBS_FOR(bytes) (((bytes) + LIMB_BYTES - 1) / LIMB_BYTES)
#define LIMB_ALIGNED __attribute__((aligned(32)))

// A word with `value` in each of its bytes, or of its 16-bit lanes.
#define EACH_BYTE(value) (~(gf_word)0 / 0xff * (value))
#define EACH_LANE(value) (~(gf_word)0 / 0xffff * (value))
#define LIMB_LANES (LIMB_BYTES / 2)

typedef uint16_t __attribute__((may_alias)) lane;

GF_INLINE limb limb_of(gf_word each) {
    return (limb){0} | each;
}

// 1 if any bit is set, else 0, without a branch.
GF_INLINE gf_word limb_any(limb a) {
#if LIMB_WORDS > 1
    gf_word any = 0;
    GF_UNROLL
    for (int i = 0; i < LIMB_WORDS; i++)
        any |= a[i];
    return any != 0;
#else
    return a != 0;
#endif
}

#endif
