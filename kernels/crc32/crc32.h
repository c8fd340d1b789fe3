// The CRC-32 of Ethernet and zlib. Its bits are reflected: a message's first bit is its highest
// power of x and the lowest bit of its first word, so words are read as they lie in memory.
#ifndef GFSIM_CRC32_H
#define GFSIM_CRC32_H

#include <stddef.h>

#include "word.h"

typedef gf_word __attribute__((may_alias)) crc_word;

// The message may have any length and address.
uint32_t crc32_of(const uint8_t *message, size_t size);

// Each method has these two. They take the remainder so far, and return the new one.
uint32_t crc32_words(uint32_t crc, const crc_word *words, size_t count);
uint32_t crc32_byte(uint32_t crc, uint8_t byte);

#endif
