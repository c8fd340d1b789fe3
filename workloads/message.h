// The message of `ghash` and `crc32`.
#ifndef GFSIM_WORKLOAD_MESSAGE_H
#define GFSIM_WORKLOAD_MESSAGE_H

#include "workload.h"

// Generated: MESSAGE_ROOM, which is at least the offset and the size together.
#include "message_params.h"

static _Alignas(64) uint8_t message_room[MESSAGE_ROOM];
static const uint8_t *message;
static size_t message_size;

// The offset and the size come with the input, so that the compiler cannot use them.
static inline void read_message(void) {
    struct {
        uint32_t offset, size;
    } place;
    gfsim_read(&place, sizeof place);
    gfsim_read(message_room + place.offset, place.size);
    MARK_SECRET(message_room);
    message = message_room + place.offset;
    message_size = place.size;
}

#endif
