// Instructions as the timing model sees them.
#pragma once

#include <array>
#include <cstdint>

namespace gfsim {

// A core takes operations in blocks, of which only the last can transfer control.
constexpr unsigned max_block_length = 32;
constexpr unsigned max_block_accesses = 21;

enum class Access : uint8_t { none, load, store };

// How an instruction chooses the next. Calls and returns are jumps that use ra or t0 as a link.
// A swap returns through one of the two and links the other, as coroutines do.
enum class Transfer : uint8_t { none, branch, jump, call, swap, ret };

constexpr bool links(Transfer kind) {
    return kind == Transfer::call || kind == Transfer::swap;
}
constexpr bool returns(Transfer kind) {
    return kind == Transfer::ret || kind == Transfer::swap;
}

// Registers have one numbering: the integer ones, the floating-point ones, and then other state.
// gfsim/engines/builtin/instructions.py has the same order.
// Results add to fflags, and so do not replace one another.
constexpr unsigned accrued_flags = 64;
// The extensions' states. An array is one register.
constexpr unsigned first_state = 72;
constexpr unsigned register_count = first_state + 16;

struct Operation {
    uint32_t pc = 0;
    uint8_t length = 0;
    // An index into Machine::units.
    uint8_t unit = 0;
    Access access = Access::none;
    // 0 where each execution chooses.
    uint8_t access_bytes = 0;
    Transfer transfer = Transfer::none;
    // The integer registers, in the order in which they use the ports.
    uint8_t source_count = 0;
    uint8_t result_count = 0;
    std::array<uint8_t, 6> sources{};
    std::array<uint8_t, 3> results{};
    // The others, which use no port. Each list ends at its first 0.
    std::array<uint8_t, 4> portless_sources{};
    std::array<uint8_t, 4> portless_results{};
    // How many accesses it makes, and for how many of them its results wait. Those come first.
    uint8_t access_count = 0;
    uint8_t load_count = 0;
    // A bit for each state, counting from `first_state`. These use no port either.
    uint16_t state_sources = 0;
    uint16_t state_results = 0;
    // Replaces the unit's, unless it is 0.
    uint16_t latency = 0;
    // Whether its counts of accesses and its latency are those of one execution.
    bool varies = false;
};

} // namespace gfsim
