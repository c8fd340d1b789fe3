// Presents one extension file's instructions to Spike, whether stock or inside the builtin engine.
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <riscv/disasm.h>
#include <riscv/extension.h>
#include <riscv/processor.h>
#include <riscv/trap.h>

#include "extension_table.h"

namespace gfsim {
namespace {

// gfsim/model/isa/definition.py sets the limit.
constexpr size_t max_instructions = GFSIM_MAX_INSTRUCTIONS;

template <unsigned xlen, bool logged>
[[gnu::noinline]] reg_t execute(processor_t *processor, insn_t insn, reg_t pc,
                                const CustomInstruction &instruction) {
    if (instruction.results_collide(insn.bits()))
        throw trap_illegal_instruction(insn.bits());
    state_t &state = *processor->get_state();
    Execution execution;
#pragma GCC unroll 4
    for (size_t k = 0; k < max_operands; k++)
        execution.sources[k] = state.XPR[instruction.reads.number(k, insn.bits())];
    (xlen == 32 ? instruction.rv32 : instruction.rv64)(execution);
    for (size_t k = 0; k < instruction.writes.count; k++) {
        const reg_t number = instruction.writes.number(k, insn.bits());
        state.XPR.write(number, execution.results[k]);
        if (logged)
            state.log_reg_write[number << 4] = {execution.results[k], 0};
    }
    return xlen == 32 ? sign_extended(static_cast<uint32_t>(pc + 4)) : pc + 4;
}

// Spike passes no context to an instruction's function, so each place in the table has its own.
template <unsigned xlen, bool logged, size_t place>
reg_t execute_at(processor_t *processor, insn_t insn, reg_t pc) {
    return execute<xlen, logged>(processor, insn, pc, instructions[place]);
}

template <unsigned xlen, bool logged, size_t... places>
insn_func_t function_at(size_t place, std::index_sequence<places...>) {
    return std::array{execute_at<xlen, logged, places>...}.at(place);
}

template <unsigned xlen, bool logged> insn_func_t function_at(size_t place) {
    return function_at<xlen, logged>(place, std::make_index_sequence<max_instructions>());
}

class RegisterName : public arg_t {
  public:
    explicit RegisterName(unsigned field) : field(field) {}

    [[nodiscard]] std::string to_string(insn_t insn) const override {
        return xpr_name[insn.bits() >> field & 31];
    }

  private:
    unsigned field;
};

class Extension : public extension_t {
  public:
    [[nodiscard]] const char *name() const override { return extension_name; }

    std::vector<insn_desc_t> get_instructions(const processor_t &) override {
        std::vector<insn_desc_t> descriptions;
        for (size_t place = 0; place < instruction_count; place++) {
            const insn_func_t fast32 = function_at<32, false>(place);
            const insn_func_t fast64 = function_at<64, false>(place);
            const insn_func_t logged32 = function_at<32, true>(place);
            const insn_func_t logged64 = function_at<64, true>(place);
            descriptions.push_back({instructions[place].match, instructions[place].mask, fast32,
                                    fast64, fast32, fast64, logged32, logged64, logged32,
                                    logged64});
        }
        return descriptions;
    }

    std::vector<disasm_insn_t *> get_disasms(const processor_t *) override {
        std::vector<disasm_insn_t *> forms;
        for (size_t place = 0; place < instruction_count; place++) {
            const CustomInstruction &instruction = instructions[place];
            std::vector<const arg_t *> operands;
            for (size_t k = 0; k < instruction.operands.count; k++)
                operands.push_back(new RegisterName(instruction.operands.lowest_bits[k]));
            forms.push_back(new disasm_insn_t(instruction.mnemonic, instruction.match,
                                              instruction.mask, operands));
        }
        return forms;
    }
};

[[gnu::constructor]] void announce() {
    register_extension(extension_name, [] { return new Extension; });
}

} // namespace
} // namespace gfsim
