#include "crc32/slicing.h"

uint32_t crc32_words(uint32_t crc, const crc_word *words, size_t count) {
    return crc32_sliced(crc, words, count);
}
