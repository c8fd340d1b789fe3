// Slicing-by-8: eight look-ups in 8 KiB of tables for eight bytes. Addresses depend on the message.
#include "crc32/crc32.h"
#include "dword.h"

// Generated: CRC_TABLES. Table k has the remainder of each byte with k zero bytes after it.
#include "crc32_tables.h"

static const uint32_t tables[8][256] = CRC_TABLES;

uint32_t crc32_byte(uint32_t crc, uint8_t byte) {
    return crc >> 8 ^ tables[0][(uint8_t)crc ^ byte];
}

// The remainder is added to the first four bytes. The others can be loaded as they are.
GF_INLINE uint32_t slice(const uint32_t *const *table, uint32_t crc, const uint8_t *bytes,
                         int count) {
    typedef uint32_t __attribute__((may_alias)) four_bytes;
    const uint32_t first = crc ^ *(const four_bytes *)bytes;
    gf_word index[8];
    uint32_t found[8];
    GF_UNROLL
    for (int k = count - 1; k >= 0; k--)
        index[k] = k < 4 ? first >> 8 * k & 0xff : bytes[k];
    GF_UNROLL
    for (int k = count - 1; k >= 0; k--)
        found[k] = table[count - 1 - k][index[k]];
    crc = 0;
    GF_UNROLL
    for (int k = count - 1; k >= 0; k--)
        crc ^= found[k];
    return crc;
}

GF_OUTLINE uint32_t crc32_sliced(uint32_t crc, const crc_word *words, size_t count) {
    const uint8_t *bytes = (const uint8_t *)words;
    const size_t size = count * sizeof(gf_word);
    // With a register for each table, a look-up needs no sum for the table's place.
    const uint32_t *table[8];
    GF_UNROLL
    for (int k = 0; k < 8; k++) {
        table[k] = tables[k];
        GF_KEEP(table[k]);
    }
#pragma GCC unroll 4
    for (const uint8_t *end = bytes + size / 8 * 8; bytes != end; bytes += 8)
        crc = slice(table, crc, bytes, 8);
    return size % 8 ? slice(table, crc, bytes, 4) : crc;
}
