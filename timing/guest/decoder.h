// From an instruction's bits to what the timing model needs to know of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../core/machine.h"
#include "../core/operation.h"

namespace gfsim {

// The markers of workloads/runtime/gfsim_guest.h.
constexpr uint32_t region_begin = 0x5aU << 25 | 0x7b;
constexpr uint32_t region_end = 0x5bU << 25 | 0x7b;

// Where an instruction keeps its registers.
enum class Format : uint8_t {
    none,
    r,
    i,
    u,
    load,
    store,
    branch,
    // The compressed ones. "Short" registers are x8 to x15.
    c_rd,
    c_rd_rd,
    c_rd_rs2,
    c_rd_rd_rs2,
    c_short_sp,
    c_short_self,
    c_short_pair,
    c_short_test,
    c_load,
    c_store,
    c_load_sp,
    c_store_sp,
    c_link,
    c_jump_register,
    c_link_register,
    custom,
};

struct InstructionType {
    std::string mnemonic;
    std::string mix_class;
    // The ratified extension that has it, if any.
    std::string extension;
    uint32_t match;
    uint32_t mask;
    Format format;
    uint8_t unit;
    // For a custom instruction, the lowest bit of each register's field.
    std::vector<uint64_t> source_fields;
    std::vector<uint64_t> result_fields;
};

struct Decoded {
    const InstructionType *type = nullptr;
    uint32_t bits = 0;
    Operation op;
    // A load's or store's address is its first source plus this.
    int32_t offset = 0;
};

class Decoder {
  public:
    Decoder(const Settings &isa, const Machine &machine);

    // Nothing for an instruction that the model does not know.
    [[nodiscard]] std::optional<Decoded> decode(uint32_t pc, uint32_t bits) const;

    // Stands for any instruction that traps to the guest's own handler. It has no operands.
    [[nodiscard]] Decoded trapping(uint32_t pc, uint32_t bits) const;

  private:
    std::vector<InstructionType> types;
    InstructionType trap_type;
};

} // namespace gfsim
