// The remainder after one more word or byte, by two word products.
#include "crc32/crc32.h"
#include "word_product.h"

// Generated: CRC_POLYNOMIAL, CRC_INVERSE and the folding constants.
#include "crc32_constants.h"

// The quotient is what clears the word, and the remainder is what its multiple leaves beyond.
GF_INLINE uint32_t remainder_of(gf_word word) {
    const gf_word quotient = gf_word_mul(word, CRC_INVERSE).lo;
    const gf_word beyond = gf_word_mul(quotient, (gf_word)CRC_POLYNOMIAL).hi;
    // The polynomial has 33 bits.
    return (uint32_t)(GF_WORD_BITS == 32 ? beyond ^ quotient : beyond);
}

uint32_t crc32_byte(uint32_t crc, uint8_t byte) {
    return crc >> 8 ^ remainder_of((gf_word)(crc ^ byte) << (GF_WORD_BITS - 8));
}

GF_INLINE uint32_t word_by_word(uint32_t crc, const crc_word *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        crc = remainder_of(crc ^ words[i]);
    return crc;
}
