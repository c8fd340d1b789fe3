// From an instruction's bits to what the timing model needs to know of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../core/machine.h"
#include "../core/operation.h"
#include "../settings.h"

namespace gfsim {

// gfsim/model/isa/markers.py reads these from the guest's header.
constexpr uint32_t region_begin = GFSIM_REGION_BEGIN;
constexpr uint32_t region_end = GFSIM_REGION_END;

// These three are as in gfsim/model/isa/table.py.
struct RegisterField {
    unsigned lowest_bit;
    // The register that each value of the field stands for.
    std::vector<uint64_t> numbers;
    bool uses_port;
};

struct Immediate {
    // Three numbers for each piece: its lowest bit in the word, its length, and that in the value.
    std::vector<uint64_t> pieces;
    bool is_signed = false;
};

struct InstructionType {
    std::string mnemonic;
    std::string mix_class;
    uint32_t match = 0;
    uint32_t mask = 0;
    // Indices into the decoder's register fields.
    std::vector<uint64_t> reads;
    std::vector<uint64_t> writes;
    Immediate immediate;
    // Only where the machine's divider looks at the operands.
    DivisionKind division;
    // What does not depend on the operands.
    Operation common;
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

    // Why `decode` does not know it, as the end of a sentence.
    [[nodiscard]] std::string refusal(uint32_t bits) const;

  private:
    Settings refusals;
    std::vector<RegisterField> fields;
    std::vector<InstructionType> types;
    InstructionType trap_type;
};

} // namespace gfsim
