// The Linux system calls that a guest can make.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "files.h"
#include "hart.h"
#include "memory.h"

namespace gfsim {

class SystemCalls {
  public:
    SystemCalls(Hart &hart, Memory &memory, Files &files)
        : hart(hart), memory(memory), files(files) {}

    // Serve the call in the hart's registers. Returns the guest's status if it exits.
    std::optional<int> serve();

  private:
    enum Number : uint16_t {
        unlinkat = 35,
        openat = 56,
        close = 57,
        lseek = 62,
        read = 63,
        write = 64,
        fstat = 80,
        exit = 93,
        exit_group = 94,
        brk = 214,
        // What gfsim's runtime uses on RV32, for gem5's sake.
        old_lseek = 1057,
    };

    [[nodiscard]] uint64_t argument(unsigned index) const {
        return hart.truncated(hart.registers()[reg::a0 + index]);
    }

    [[nodiscard]] int64_t descriptor() const { return static_cast<int32_t>(argument(0)); }

    int64_t result_of(uint64_t number);

    int64_t seek();

    // Linux would answer EFAULT, which a measured program would most likely ignore.
    char *buffer(uint64_t address, uint64_t size, bool written);

    std::string path(uint64_t address);

    Hart &hart;
    Memory &memory;
    Files &files;
};

} // namespace gfsim
