// The Linux system calls that a guest can make. No answer depends on the host.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "files.h"
#include "hart.h"
#include "memory.h"

namespace gfsim {

class SystemCalls {
  public:
    // A cycle counts as a microsecond, as in gfsim's own runtime.
    static constexpr uint64_t cycles_a_second = 1'000'000;

    SystemCalls(Hart &hart, Memory &memory, Files &files, bool is_newlib)
        : hart(hart), memory(memory), files(files), word_bytes(hart.xlen() / 8),
          is_newlib(is_newlib) {}

    // Serve the call in the hart's registers. Returns the guest's status if it exits.
    std::optional<int> serve(uint64_t cycles);

  private:
    using Answer = std::optional<int64_t>;

    // Each knows some of the numbers.
    Answer serve_process(uint64_t number);
    Answer serve_memory(uint64_t number);
    Answer serve_time(uint64_t number, uint64_t cycles);
    int64_t map();
    int64_t remap();
    void store_time(uint64_t address, uint64_t microseconds, uint64_t parts_a_second);
    void fill_randomly(uint64_t address, uint64_t size);

    // file_calls.cc
    Answer serve_files(uint64_t number);
    int64_t transfer(bool writes, uint64_t address, uint64_t size);
    int64_t transfer_parts(bool writes);
    int64_t transfer_at(int64_t file, int64_t offset, bool writes, uint64_t address, uint64_t size);
    int64_t seek();
    int64_t control_file();
    [[nodiscard]] int64_t size_at(uint64_t name) const;
    int64_t store_status(int64_t size, uint64_t address, bool extended);

    [[nodiscard]] int64_t descriptor(unsigned index = 0) const {
        return static_cast<int32_t>(arguments[index]);
    }
    [[nodiscard]] std::string path(unsigned index) const {
        // The host refuses a path that reaches this length.
        return memory.text(arguments[index]).substr(0, 4096);
    }

    Hart &hart;
    Memory &memory;
    Files &files;
    unsigned word_bytes;
    // newlib has conventions of its own under two of Linux's numbers.
    bool is_newlib;
    std::array<uint64_t, 6> arguments{};
    uint64_t slept = 0;
    uint64_t random_state = 0;
};

} // namespace gfsim
