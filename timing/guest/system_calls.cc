#include "system_calls.h"

#include <cerrno>
#include <cstring>

#include "fault.h"

namespace gfsim {

std::optional<int> SystemCalls::serve() {
    const uint64_t number = hart.truncated(hart.registers()[reg::a7]);
    if (number == exit || number == exit_group)
        return static_cast<int>(argument(0) & 0xff);
    hart.write(reg::a0, result_of(number));
    return std::nullopt;
}

int64_t SystemCalls::result_of(uint64_t number) {
    switch (number) {
    case read:
        return files.read(descriptor(), buffer(argument(1), argument(2), true), argument(2));
    case write:
        return files.write(descriptor(), buffer(argument(1), argument(2), false), argument(2));
    case openat:
        return files.open(path(argument(1)), argument(2));
    case unlinkat:
        return files.remove(path(argument(1)));
    case close:
        return files.close(descriptor());
    case lseek:
        return seek();
    case old_lseek:
        return hart.xlen() == 64
                   ? seek()
                   : files.seek(descriptor(), static_cast<int64_t>(argument(2) << 32 | argument(1)),
                                argument(3));
    case fstat:
        // newlib asks only to choose a buffer size, and does without.
        return -ENOSYS;
    case brk:
        hart.forget_mappings();
        return static_cast<int64_t>(memory.move_break(argument(0)));
    default:
        throw Fault{"unknown system call " + std::to_string(number) +
                    " (those served are read, write, openat, close, lseek, unlinkat, brk "
                    "and exit)"};
    }
}

int64_t SystemCalls::seek() {
    if (hart.xlen() == 64)
        return files.seek(descriptor(), static_cast<int64_t>(argument(1)), argument(2));
    // RV32 has llseek, with the offset in two halves and the result in memory.
    const auto offset = static_cast<int64_t>(argument(1) << 32 | argument(2));
    const int64_t position = files.seek(descriptor(), offset, argument(4));
    if (position < 0)
        return position;
    std::memcpy(buffer(argument(3), sizeof position, true), &position, sizeof position);
    return 0;
}

char *SystemCalls::buffer(uint64_t address, uint64_t size, bool written) {
    if (size > 0 && !(written ? memory.writable(address, size) : memory.readable(address, size)))
        throw Fault{"a system call was given a wild pointer, " + hex(address)};
    return memory.at(address);
}

std::string SystemCalls::path(uint64_t address) {
    std::string text;
    // The host refuses a path that reaches this length.
    for (; text.size() < 4096 && *buffer(address, 1, false) != '\0'; address++)
        text += *memory.at(address);
    return text;
}

} // namespace gfsim
