#include "system_calls.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "call_numbers.h"
#include "fault.h"

namespace gfsim {
namespace {

constexpr int64_t process_id = 100;
constexpr uint64_t stack_bytes = 8 << 20;

[[noreturn]] void raised(uint64_t signal) {
    constexpr uint64_t abort = 6;
    throw Fault{signal == abort ? "it called abort, as a failed assertion does"
                                : "it raised signal " + std::to_string(signal) +
                                      ", and gfsim delivers no signals"};
}

} // namespace

std::optional<int> SystemCalls::serve(uint64_t cycles) {
    const uint64_t number = hart.truncated(hart.registers()[reg::a7]);
    for (unsigned k = 0; k < arguments.size(); k++)
        arguments[k] = hart.truncated(hart.registers()[reg::a0 + k]);
    if (number == call::exit || number == call::exit_group)
        return static_cast<int>(arguments[0] & 0xff);
    Answer answer = serve_files(number);
    answer = answer ? answer : serve_memory(number);
    answer = answer ? answer : serve_time(number, cycles);
    answer = answer ? answer : serve_process(number);
    if (!answer)
        throw Fault{"unknown system call " + std::to_string(number) +
                    " (docs/elf-files.md lists those that are served)"};
    hart.write(reg::a0, *answer);
    return std::nullopt;
}

SystemCalls::Answer SystemCalls::serve_process(uint64_t number) {
    switch (number) {
    case call::clone:
    case call::clone3:
    case call::execve:
        throw Fault{"it starts a thread or a process, and gfsim simulates one thread. Call the "
                    "thread's function directly, or build without -fopenmp"};
    case call::futex:
    case call::futex_time64: {
        constexpr uint64_t wake = 1;
        if ((arguments[1] & 0x7f) != wake)
            throw Fault{"it waits for another thread, and gfsim simulates one thread"};
        return 0;
    }
    case call::kill:
    case call::tkill:
    case call::tgkill:
        if (const uint64_t signal = arguments[number == call::tgkill ? 2 : 1]; signal != 0)
            raised(signal);
        return 0;
    case call::sigaltstack:
    case call::rt_sigaction:
    case call::rt_sigprocmask:
        // No signal ever comes, so the former setting is always the default.
        if (const uint64_t former = arguments[number == call::sigaltstack ? 1 : 2]; former != 0)
            memory.clear(former, number == call::sigaltstack
                                     ? 3 * word_bytes
                                     : 8 + (number == call::rt_sigaction ? 2 * word_bytes : 0));
        return 0;
    case call::set_tid_address:
    case call::getpid:
    case call::gettid:
        return process_id;
    case call::getppid:
        return 1;
    case call::getuid:
    case call::geteuid:
    case call::getgid:
    case call::getegid:
    case call::sched_yield:
        return 0;
    case call::set_robust_list:
    case call::rseq:
    case call::riscv_hwprobe:
        // C libraries try these, and do without.
        return -ENOSYS;
    case call::sched_getaffinity:
        if (arguments[1] < word_bytes)
            return -EINVAL;
        memory.store(arguments[2], word_bytes, 1);
        return word_bytes;
    case call::prlimit64:
        if (arguments[3] != 0) {
            constexpr uint64_t of_stack = 3;
            for (const unsigned offset : {0, 8})
                memory.store(arguments[3] + offset, 8,
                             arguments[1] == of_stack ? stack_bytes : UINT64_MAX);
        }
        return arguments[2] != 0 ? -EPERM : 0;
    case call::uname: {
        constexpr size_t field = 65;
        char *name = memory.output(arguments[0], 6 * field);
        for (const char *text :
             {"Linux", "gfsim", "6.1.0", "#1", word_bytes == 8 ? "riscv64" : "riscv32", ""}) {
            std::strncpy(name, text, field);
            name += field;
        }
        return 0;
    }
    case call::getrandom:
        fill_randomly(arguments[0], arguments[1]);
        return arguments[1];
    default:
        return std::nullopt;
    }
}

// SplitMix64, from the same state in every run.
void SystemCalls::fill_randomly(uint64_t address, uint64_t size) {
    char *const bytes = memory.output(address, size);
    for (uint64_t done = 0; done < size; done += 8) {
        uint64_t word = random_state += 0x9e3779b97f4a7c15;
        word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
        word = (word ^ word >> 27) * 0x94d049bb133111eb;
        word ^= word >> 31;
        std::memcpy(bytes + done, &word, std::min<uint64_t>(8, size - done));
    }
}

SystemCalls::Answer SystemCalls::serve_memory(uint64_t number) {
    switch (number) {
    case call::brk:
        hart.forget_mappings();
        return memory.move_break(arguments[0]);
    case call::mmap:
        return map();
    case call::mremap:
        return remap();
    case call::munmap:
        hart.forget_mappings();
        return memory.release(arguments[0], arguments[1]) ? 0 : -EINVAL;
    case call::mprotect:
        return 0;
    case call::madvise:
        if (constexpr uint64_t discard = 4; arguments[2] == discard)
            memory.clear(arguments[0], arguments[1]);
        return 0;
    case call::sysinfo:
        // glibc's qsort chooses its method by the size of memory.
        memory.clear(arguments[0], word_bytes == 8 ? 112 : 64);
        for (const unsigned total_or_free : {4, 5})
            memory.store(arguments[0] + total_or_free * word_bytes, word_bytes, 1 << 30);
        memory.store(arguments[0] + 13 * word_bytes, 4, 1);
        return 0;
    default:
        return std::nullopt;
    }
}

int64_t SystemCalls::map() {
    enum Flag : uint8_t { shared = 1, fixed = 0x10, anonymous = 0x20, writable = 2 };
    const auto [wanted, size, protection, flags, file, position] = arguments;
    const bool of_file = (flags & anonymous) == 0;
    if (size == 0)
        return -EINVAL;
    // The pages hold a copy, so a store would never reach the file.
    if (of_file && (flags & shared) != 0 && (protection & writable) != 0)
        return -ENODEV;
    std::optional<uint64_t> address;
    if ((flags & fixed) == 0)
        address = memory.allocate(size);
    else if (memory.allocate_at(wanted, size))
        address = wanted;
    if (!address)
        return -ENOMEM;
    const auto offset = static_cast<int64_t>(word_bytes == 8 ? position : position * Memory::page);
    const int64_t read = of_file ? transfer_at(descriptor(4), offset, false, *address, size) : 0;
    if (read < 0)
        memory.release(*address, size);
    return read < 0 ? read : static_cast<int64_t>(*address);
}

int64_t SystemCalls::remap() {
    constexpr uint64_t may_move = 1;
    const auto [old, old_size, size, flags] =
        std::array{arguments[0], arguments[1], arguments[2], arguments[3]};
    hart.forget_mappings();
    if (size == 0 || flags > may_move)
        return -EINVAL;
    if (size <= old_size) {
        const uint64_t kept = (size + Memory::page - 1) / Memory::page * Memory::page;
        return kept >= old_size || memory.release(old + kept, old_size - kept)
                   ? static_cast<int64_t>(old)
                   : -EINVAL;
    }
    const std::optional<uint64_t> moved = flags == may_move ? memory.allocate(size) : std::nullopt;
    if (!moved)
        return -ENOMEM;
    std::memmove(memory.at(*moved), memory.input(old, old_size), old_size);
    memory.release(old, old_size);
    return static_cast<int64_t>(*moved);
}

SystemCalls::Answer SystemCalls::serve_time(uint64_t number, uint64_t cycles) {
    constexpr uint64_t nano = 1'000'000'000;
    const uint64_t now = cycles + slept;
    switch (number) {
    case call::clock_gettime:
    case call::clock_gettime64: {
        const bool is_processor_time = arguments[0] == 2 || arguments[0] == 3;
        store_time(arguments[1], is_processor_time ? cycles : now, nano);
        return 0;
    }
    case call::clock_getres:
    case call::clock_getres_time64:
        store_time(arguments[1], 1, nano);
        return 0;
    case call::gettimeofday:
        store_time(arguments[0], now, cycles_a_second);
        return 0;
    case call::times: {
        constexpr uint64_t tick = cycles_a_second / 100;
        if (arguments[0] != 0) {
            memory.clear(arguments[0], 4 * word_bytes);
            memory.store(arguments[0], word_bytes, cycles / tick);
        }
        return now / tick;
    }
    case call::getrusage:
        memory.clear(arguments[1], 18 * word_bytes);
        memory.store(arguments[1], word_bytes, cycles / cycles_a_second);
        memory.store(arguments[1] + word_bytes, word_bytes, cycles % cycles_a_second);
        return 0;
    case call::nanosleep:
    case call::clock_nanosleep:
    case call::clock_nanosleep_time64: {
        // Sleeping moves the clock, and takes no cycles.
        const uint64_t time = arguments[number == call::nanosleep ? 0 : 2];
        const uint64_t wanted =
            memory.load(time, 8) * cycles_a_second + (memory.load(time + 8, 4) + 999) / 1000;
        const bool is_deadline = number != call::nanosleep && (arguments[1] & 1) != 0;
        slept += is_deadline ? std::max(wanted, now) - now : wanted;
        return 0;
    }
    default:
        return std::nullopt;
    }
}

// Both fields take 64 bits on RV32 too.
void SystemCalls::store_time(uint64_t address, uint64_t microseconds, uint64_t parts_a_second) {
    if (address == 0)
        return;
    memory.store(address, 8, microseconds / cycles_a_second);
    memory.store(address + 8, 8,
                 microseconds % cycles_a_second * (parts_a_second / cycles_a_second));
}

} // namespace gfsim
