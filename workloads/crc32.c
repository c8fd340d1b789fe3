// The CRC-32 of a message, after the same call has warmed the caches and predictor.
#include "crc32/crc32.h"
#include "message.h"

// Volatile, so that the warming call stays.
static volatile uint32_t crc;

int main(void) {
    read_message();
    crc = crc32_of(message, message_size);
    MEASURED crc = crc32_of(message, message_size);
    uint32_t printed = __builtin_bswap32(crc);
    PRINT_RESULT(printed);
    return 0;
}
