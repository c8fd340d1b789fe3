// Spike's processor, attached to the guest's memory. Its headers are slow to compile, and stay out.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <riscv/decode.h>

#include "../../isa-ext/extension_table.h"
#include "step.h"

class processor_t;

namespace gfsim {

class Memory;
class Settings;

namespace reg {
constexpr unsigned ra = 1;
constexpr unsigned sp = 2;
constexpr unsigned t0 = 5;
constexpr unsigned a0 = 10;
constexpr unsigned a7 = 17;
} // namespace reg

// How Spike executes an instruction. It returns the next pc.
using Semantics = reg_t (*)(processor_t *, insn_t, reg_t);

class Hart {
  public:
    Hart(const Settings &isa, Memory &memory);
    ~Hart();

    [[nodiscard]] processor_t *processor() const { return spike.get(); }
    [[nodiscard]] unsigned xlen() const { return width; }

    // Spike keeps them sign-extended on RV32, and the pc too.
    [[nodiscard]] const reg_t *registers() const { return integers; }
    [[nodiscard]] reg_t *registers() { return integers; }

    [[nodiscard]] uint64_t truncated(uint64_t value) const {
        return width == 32 ? static_cast<uint32_t>(value) : value;
    }

    [[nodiscard]] reg_t extended(uint64_t value) const {
        return width == 32 ? static_cast<int32_t>(value) : value;
    }

    // Custom instructions report here.
    Footprint &footprint() { return latest; }
    [[nodiscard]] const Footprint &footprint() const { return latest; }

    void write(unsigned number, uint64_t value);
    [[nodiscard]] Semantics semantics_at(uint64_t pc) const;
    // Null for a standard instruction, and `otherwise` for a custom one that has no shortcut.
    [[nodiscard]] Step::Run custom_step(uint32_t bits, Step::Run otherwise) const;
    // The bit that a jump's target must not have, or 0.
    [[nodiscard]] reg_t misaligned_pc() const;
    // Whether the guest has turned an extension off, through misa.
    [[nodiscard]] bool has_changed_isa() const;
    [[nodiscard]] std::string disassemble(uint32_t bits) const;
    void forget_mappings();

  private:
    class Host;
    using Finder = Step::Run (*)(uint32_t word, unsigned xlen, Step::Run otherwise);

    std::unique_ptr<Host> host;
    std::unique_ptr<processor_t> spike;
    unsigned width;
    reg_t *integers;
    reg_t first_misa;
    // One for each extension file.
    std::vector<Finder> finders;
    Footprint latest{};
};

} // namespace gfsim
