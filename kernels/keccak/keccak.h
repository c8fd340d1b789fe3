// The sponge of FIPS 202, in whole lanes of eight bytes. Every pointer must be aligned for a lane.
#ifndef GFSIM_KECCAK_H
#define GFSIM_KECCAK_H

#include <stddef.h>

#include "word.h"

// In 32-bit words, a lane is its even bits and then its odd bits, so that a rotation of the lane is
// a rotation of each word.
#define KECCAK_PARTS (64 / GF_WORD_BITS)

// Without an and-not instruction, keeping these lanes complemented saves four negations in five.
#if defined(__riscv_zbb) || defined(__riscv_zbkb) || defined(__BMI__)
#define KECCAK_COMPLEMENTED 0
#else
#define KECCAK_COMPLEMENTED (1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20)
#endif

typedef gf_word keccak_lane[KECCAK_PARTS];

typedef struct {
    keccak_lane lanes[25];
    int rate, used;
} keccak_sponge;

// Rates in lanes, and the bits that follow a message.
enum { SHAKE256_RATE = 17, SHA3_256_RATE = 17, SHA3_512_RATE = 9 };
enum { SHAKE_SUFFIX = 0x1f, SHA3_SUFFIX = 0x06 };

void keccak_permute(keccak_lane *lanes);

void keccak_start(keccak_sponge *sponge, int rate);
// `size` is a multiple of 8 bytes.
void keccak_absorb(keccak_sponge *sponge, const void *data, size_t size);
// Absorbs the rest of the message, of any size, and one more byte. Then it pads.
void keccak_finish(keccak_sponge *sponge, const void *data, size_t size, uint8_t last, int suffix);
// Writes `size` bytes, rounded up to a multiple of 8.
void keccak_squeeze(keccak_sponge *sponge, void *output, size_t size);

#endif
