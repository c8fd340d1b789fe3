// The two ways in which a program without an operating system reaches the host: Spike's mailbox
// `tohost`, and semihosting as Arm specified it and RISC-V took it over.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>

#include "files.h"
#include "hart.h"
#include "memory.h"

namespace gfsim {

class BareHost {
  public:
    BareHost(const Settings &job, Hart &hart, Memory &memory, Files &files);

    [[nodiscard]] bool has_mailbox() const { return tohost != 0; }

    [[nodiscard]] bool has_mail() const {
        uint64_t request = 0;
        std::memcpy(&request, mailbox, sizeof request);
        return request != 0;
    }

    // Both throw Exit where the program asks for that.
    void read_mailbox();
    void serve_semihosting(uint64_t cycles);

  private:
    int64_t proxied_call(uint64_t words);
    int64_t semihosted(uint64_t operation, uint64_t cycles);
    [[noreturn]] void stop(bool has_block);
    int64_t open(const std::string &name, uint64_t mode);
    int64_t read(int64_t handle, char *buffer, uint64_t size);
    int64_t pass_command_line();
    int64_t checked(int64_t result);
    // A word of the call's block of parameters.
    [[nodiscard]] uint64_t field(unsigned index) const {
        return memory.load(parameter + index * word_bytes, word_bytes);
    }
    [[nodiscard]] std::string name_at(unsigned index) const {
        return {memory.input(field(index), field(index + 1)), field(index + 1)};
    }

    Hart &hart;
    Memory &memory;
    Files &files;
    unsigned word_bytes;
    uint64_t tohost;
    uint64_t fromhost;
    // Without tohost, one that stays empty.
    const char *mailbox = "\0\0\0\0\0\0\0";
    std::string command_line;
    uint64_t parameter = 0;
    int64_t last_error = 0;
    uint64_t features_read = 0;
};

} // namespace gfsim
