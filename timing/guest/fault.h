// How a guest ends, or is stopped when it or its host goes wrong.
#pragma once

#include <cerrno>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <string>
#include <system_error>

namespace gfsim {

struct Exit {
    int status;
};

struct Fault {
    std::string cause;
    // Where it happened, if that is not the instruction being executed.
    uint64_t pc = 0;
};

// The host has just failed to `act` on `path`.
[[noreturn]] inline void host_failed(const char *act, const std::string &path) {
    const int error = errno;
    throw std::system_error(error, std::generic_category(),
                            std::string("cannot ") + act + " " + path);
}

inline std::string hex(uint64_t value) {
    char text[19];
    std::snprintf(text, sizeof text, "0x%" PRIx64, value);
    return text;
}

} // namespace gfsim
