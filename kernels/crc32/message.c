// The ends of a message go a byte at a time, since a core may trap on a load that is not aligned.
#include "crc32/crc32.h"

uint32_t crc32_of(const uint8_t *message, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (; size > 0 && (uintptr_t)message % sizeof(gf_word); size--)
        crc = crc32_byte(crc, *message++);
    crc = crc32_words(crc, (const crc_word *)message, size / sizeof(gf_word));
    for (size_t i = size - size % sizeof(gf_word); i < size; i++)
        crc = crc32_byte(crc, message[i]);
    return ~crc;
}
