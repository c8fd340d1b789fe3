#include "bare_host.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <string_view>

#include "../settings.h"
#include "call_numbers.h"
#include "fault.h"
#include "system_calls.h"

namespace gfsim {
namespace {

enum Semihosted : uint8_t {
    sys_open = 0x01,
    sys_close = 0x02,
    sys_writec = 0x03,
    sys_write0 = 0x04,
    sys_write = 0x05,
    sys_read = 0x06,
    sys_readc = 0x07,
    sys_iserror = 0x08,
    sys_istty = 0x09,
    sys_seek = 0x0a,
    sys_flen = 0x0c,
    sys_remove = 0x0e,
    sys_rename = 0x0f,
    sys_clock = 0x10,
    sys_time = 0x11,
    sys_errno = 0x13,
    sys_get_cmdline = 0x15,
    sys_heapinfo = 0x16,
    sys_exit = 0x18,
    sys_exit_extended = 0x20,
    sys_elapsed = 0x30,
    sys_tickfreq = 0x31,
};

constexpr int64_t standard_error = 2;
// A file that says what the host offers: an exit with a status, and a separate standard error.
constexpr std::string_view features = "SHFB\x03";
constexpr int64_t features_handle = 0x7fff;

} // namespace

BareHost::BareHost(const Settings &job, Hart &hart, Memory &memory, Files &files)
    : hart(hart), memory(memory), files(files), word_bytes(hart.xlen() / 8),
      tohost(job["program"]["tohost"].number()), fromhost(job["program"]["fromhost"].number()),
      command_line(job["command_line"].bytes()) {
    if (has_mailbox() && memory.readable(tohost, 8))
        mailbox = memory.at(tohost);
}

void BareHost::read_mailbox() {
    if (!has_mail())
        return;
    const uint64_t request = memory.load(tohost, 8);
    memory.store(tohost, 8, 0);
    constexpr uint64_t system = 0x0000;
    constexpr uint64_t put_character = 0x0101;
    const uint64_t command = request >> 48;
    if (command == system && request % 2 == 1) {
        throw Exit{static_cast<int>(std::min<uint64_t>(request >> 1, INT32_MAX))};
    } else if (command == system) {
        memory.store(request, 8, proxied_call(request));
        if (fromhost != 0)
            memory.store(fromhost, 8, 1);
    } else if (command == put_character) {
        const auto character = static_cast<char>(request);
        files.write(1, &character, 1);
    } else {
        throw Fault{"it wrote " + hex(request) +
                    " to tohost, which takes an exit, a character to print or a system call"};
    }
}

// The number and the arguments are 64-bit words in memory.
int64_t BareHost::proxied_call(uint64_t words) {
    const auto word = [&](unsigned index) { return memory.load(words + 8 * index, 8); };
    const auto descriptor = static_cast<int32_t>(word(1));
    switch (word(0)) {
    case call::exit:
        throw Exit{static_cast<int>(word(1) & 0xff)};
    case call::read:
        return files.read(descriptor, memory.output(hart.truncated(word(2)), word(3)), word(3));
    case call::write:
        return files.write(descriptor, memory.input(hart.truncated(word(2)), word(3)), word(3));
    default:
        throw Fault{"unknown system call " + std::to_string(word(0)) +
                    " through tohost, which serves read, write and exit"};
    }
}

void BareHost::serve_semihosting(uint64_t cycles) {
    parameter = hart.truncated(hart.registers()[reg::a0 + 1]);
    hart.write(reg::a0, semihosted(hart.truncated(hart.registers()[reg::a0]), cycles));
}

int64_t BareHost::semihosted(uint64_t operation, uint64_t cycles) {
    const auto handle = [&] { return static_cast<int64_t>(static_cast<int32_t>(field(0))); };
    // A transfer answers with the number of bytes that it left.
    const auto left = [&](int64_t done) {
        return static_cast<int64_t>(field(2)) - std::max<int64_t>(checked(done), 0);
    };
    switch (operation) {
    case sys_open:
        return checked(open({memory.input(field(0), field(2)), field(2)}, field(1)));
    case sys_close:
        return handle() <= standard_error || handle() == features_handle
                   ? 0
                   : checked(files.close(handle()));
    case sys_writec:
        return files.write(1, memory.input(parameter, 1), 1);
    case sys_write0: {
        const std::string text = memory.text(parameter);
        return files.write(1, text.data(), text.size());
    }
    case sys_write:
        return left(files.write(handle(), memory.input(field(1), field(2)), field(2)));
    case sys_read:
        return left(read(handle(), memory.output(field(1), field(2)), field(2)));
    case sys_readc: {
        char character = 0;
        return files.read(0, &character, 1) == 1 ? static_cast<unsigned char>(character) : -1;
    }
    case sys_iserror:
        return handle() < 0 ? 1 : 0;
    case sys_istty:
        return handle() <= standard_error ? 1 : 0;
    case sys_seek:
        return std::min<int64_t>(
            checked(files.seek(handle(), static_cast<int64_t>(field(1)), SEEK_SET)), 0);
    case sys_flen:
        return handle() == features_handle ? static_cast<int64_t>(features.size())
                                           : checked(files.size(handle()));
    case sys_remove:
        return checked(files.remove(name_at(0)));
    case sys_rename:
        return checked(files.rename(name_at(0), name_at(2)));
    case sys_clock:
        return static_cast<int64_t>(cycles / (SystemCalls::cycles_a_second / 100));
    case sys_time:
        return static_cast<int64_t>(cycles / SystemCalls::cycles_a_second);
    case sys_elapsed:
        memory.store(parameter, 8, cycles);
        return 0;
    case sys_tickfreq:
        return SystemCalls::cycles_a_second;
    case sys_errno:
        return last_error;
    case sys_get_cmdline:
        return pass_command_line();
    case sys_heapinfo:
        // Zeros leave the heap and the stack to the link script.
        memory.clear(field(0), 4 * word_bytes);
        return 0;
    case sys_exit:
    case sys_exit_extended:
        stop(operation == sys_exit_extended || word_bytes == 8);
    default:
        throw Fault{"unknown semihosting call " + hex(operation)};
    }
}

void BareHost::stop(bool has_block) {
    constexpr uint64_t application_exit = 0x20026;
    if ((has_block ? field(0) : parameter) != application_exit)
        throw Exit{1};
    throw Exit{has_block ? static_cast<int>(field(1) & 0xff) : 0};
}

// The modes are fopen's: r, w and a, each plain, with b, with + and with both.
int64_t BareHost::open(const std::string &name, uint64_t mode) {
    constexpr std::array<uint64_t, 3> flags = {0, Files::create | Files::truncate,
                                               Files::create | Files::append};
    if (mode / 4 >= flags.size() || name.find('\0') != std::string::npos)
        return -EINVAL;
    if (name == ":tt")
        return static_cast<int64_t>(mode / 4);
    if (name == ":semihosting-features") {
        features_read = 0;
        return features_handle;
    }
    const uint64_t access = (mode & 2) != 0 ? 2 : std::min<uint64_t>(mode / 4, 1);
    return files.open(name, flags[mode / 4] | access);
}

int64_t BareHost::read(int64_t handle, char *buffer, uint64_t size) {
    if (handle != features_handle)
        return files.read(handle, buffer, size);
    const size_t count = features.copy(buffer, size, features_read);
    features_read += count;
    return static_cast<int64_t>(count);
}

int64_t BareHost::pass_command_line() {
    // The library would go on without any arguments.
    if (command_line.size() >= field(1))
        throw Fault{"the arguments exceed the " + std::to_string(field(1)) +
                    " bytes that it has for them"};
    std::memcpy(memory.output(field(0), command_line.size() + 1), command_line.c_str(),
                command_line.size() + 1);
    memory.store(parameter + word_bytes, word_bytes, command_line.size());
    return 0;
}

int64_t BareHost::checked(int64_t result) {
    if (result < 0)
        last_error = -result;
    return std::max<int64_t>(result, -1);
}

} // namespace gfsim
