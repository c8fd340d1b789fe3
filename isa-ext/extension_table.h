// What the code generated from extension files tells Spike and gem5, and how both call semantics.
// It includes nothing of theirs, so that a new extension compiles in a moment. gem5 needs C++17.
#ifndef GFSIM_EXTENSION_TABLE_H
#define GFSIM_EXTENSION_TABLE_H

#include <cstddef>
#include <cstdint>

namespace gfsim {

constexpr size_t max_operands = 4;

// Some of an instruction's registers.
struct Fields {
    size_t count;
    // Those beyond `count` are 0.
    unsigned char lowest_bits[max_operands];

    [[nodiscard]] unsigned number(size_t place, uint64_t word) const {
        return word >> lowest_bits[place] & 31;
    }
};

// All that semantics see and change, in the order of the instruction's `reads` and `writes`.
struct Execution {
    uint64_t sources[max_operands];
    uint64_t results[max_operands];
};

// Both simulators keep registers so on RV32.
inline uint64_t sign_extended(uint32_t value) {
    return static_cast<uint64_t>(static_cast<int32_t>(value));
}

inline uint64_t sign_extended(uint64_t value) {
    return value;
}

struct CustomInstruction {
    const char *mnemonic;
    // Names the encoding and the semantics, so that gfsim notices a gem5 that is out of date.
    const char *digest;
    const char *unit;
    uint32_t match;
    uint32_t mask;
    // In the order in which they use the register ports.
    Fields reads;
    Fields writes;
    // In the assembler's order.
    Fields operands;
    void (*rv32)(Execution &);
    void (*rv64)(Execution &);

    // Such a word is an illegal instruction.
    [[nodiscard]] bool results_collide(uint64_t word) const {
        return writes.count == 2 && writes.number(0, word) == writes.number(1, word);
    }
};

// Hidden, so that each of several loaded extensions keeps its own.
[[gnu::visibility("hidden")]] extern const char *const extension_name;
[[gnu::visibility("hidden")]] extern const CustomInstruction instructions[];
[[gnu::visibility("hidden")]] extern const size_t instruction_count;

} // namespace gfsim

#endif
