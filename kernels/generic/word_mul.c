// The word product in software: two bits of b at a time, from a table of four multiples of a.
#include "generic/word_mul.h"

#define WINDOW(shift)                                                                              \
    term = multiples[b >> (shift)&3];                                                              \
    low ^= term << (shift);                                                                        \
    high ^= term >> (WORD_BITS - (shift))

#define BYTE(shift)                                                                                \
    WINDOW(shift);                                                                                 \
    WINDOW((shift) + 2);                                                                           \
    WINDOW((shift) + 4);                                                                           \
    WINDOW((shift) + 6)

void gf_word_mul(word *lo, word *hi, word a, word b) {
    // Without a's top bit, every multiple fits in a word.
    word rest = a << 1 >> 1;
    word multiples[4] = {0, rest, rest << 1, rest << 1 ^ rest};
    word low = multiples[b & 3];
    word high = 0;
    word term = 0;
    WINDOW(2);
    WINDOW(4);
    WINDOW(6);
    BYTE(8);
    BYTE(16);
    BYTE(24);
#if WORD_BITS == 64
    BYTE(32);
    BYTE(40);
    BYTE(48);
    BYTE(56);
#endif
    if (rest != a) {
        low ^= b << (WORD_BITS - 1);
        high ^= b >> 1;
    }
    *lo = low;
    *hi = high;
}
