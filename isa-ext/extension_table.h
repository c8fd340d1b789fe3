// What the code generated from an extension file tells spike_extension.cc.
// It includes nothing of Spike's, so that a new extension compiles in a moment.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gfsim {

// gfsim/model/isa/definition.py has the same limit.
constexpr size_t max_instructions = 64;

// rs3 and rd2 share a field, and so share `upper`.
struct Operands {
    uint64_t rs1;
    uint64_t rs2;
    uint64_t rd;
    uint64_t upper;
};

struct CustomInstruction {
    const char *mnemonic;
    uint32_t match;
    uint32_t mask;
    // The lowest bit of each operand's field, in the assembler's order. The rest are 0.
    unsigned char operand_fields[4];
    bool writes_rd;
    bool writes_rd2;
    void (*rv32)(Operands &);
    void (*rv64)(Operands &);
};

// Hidden, so that each of several loaded extensions keeps its own.
[[gnu::visibility("hidden")]] extern const char *const extension_name;
[[gnu::visibility("hidden")]] extern const CustomInstruction instructions[];
[[gnu::visibility("hidden")]] extern const size_t instruction_count;

} // namespace gfsim
