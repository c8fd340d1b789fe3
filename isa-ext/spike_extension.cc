// Presents one extension file's instructions to Spike, whether stock or inside the builtin engine.
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <riscv/disasm.h>
#include <riscv/extension.h>
#include <riscv/mmu.h>
#include <riscv/processor.h>
#include <riscv/trap.h>

#include "extension_table.h"

namespace gfsim {
namespace {

// gfsim/model/isa/definition.py sets the limit.
constexpr size_t max_instructions = GFSIM_MAX_INSTRUCTIONS;

// Of the latest execution. The builtin engine asks for it in a place of its own.
Footprint unobserved;
Footprint *footprint = &unobserved;

// Each hart has its own, which is zero at the start.
unsigned char *state_of(const processor_t *processor) {
    static std::map<const processor_t *, std::vector<unsigned char>> states;
    static const processor_t *latest = nullptr;
    static unsigned char *bytes = nullptr;
    if (std::exchange(latest, processor) != processor)
        bytes = states.try_emplace(processor, state_bytes).first->second.data();
    return bytes;
}

class SpikeMemory final : public MemoryPort {
  public:
    explicit SpikeMemory(processor_t *processor) : processor(processor) {}

    uint64_t read(uint64_t address, unsigned bytes) override {
        mmu_t &mmu = *processor->get_mmu();
        return bytes == 1   ? mmu.load<uint8_t>(address)
               : bytes == 2 ? mmu.load<uint16_t>(address)
               : bytes == 4 ? mmu.load<uint32_t>(address)
                            : mmu.load<uint64_t>(address);
    }

    void write(const Footprint &made) override { write_from(made, 0); }

  private:
    // Spike cannot say whether a store will fault, so those before one that does are undone.
    void write_from(const Footprint &made, size_t first) {
        if (first == made.store_count)
            return;
        const MemoryAccess &access = made.stores[first];
        const std::optional<uint64_t> old =
            first + 1 < made.store_count ? peek(access) : std::nullopt;
        put(access, access.value);
        try {
            write_from(made, first + 1);
        } catch (const trap_t &) {
            if (old)
                put(access, *old);
            throw;
        }
    }

    std::optional<uint64_t> peek(const MemoryAccess &access) {
        auto &log = processor->get_state()->log_mem_read;
        const size_t logged = log.size();
        try {
            const uint64_t value = read(access.address, access.bytes);
            log.resize(logged);
            return value;
        } catch (const trap_t &) {
            return std::nullopt;
        }
    }

    void put(const MemoryAccess &access, uint64_t value) {
        mmu_t &mmu = *processor->get_mmu();
        if (access.bytes == 1)
            mmu.store<uint8_t>(access.address, value);
        else if (access.bytes == 2)
            mmu.store<uint16_t>(access.address, value);
        else if (access.bytes == 4)
            mmu.store<uint32_t>(access.address, value);
        else
            mmu.store<uint64_t>(access.address, value);
    }

    processor_t *processor;
};

template <unsigned xlen, bool logged>
[[gnu::noinline]] reg_t execute(processor_t *processor, insn_t insn, reg_t pc,
                                const CustomInstruction &instruction) {
    state_t &state = *processor->get_state();
    Execution execution;
#pragma GCC unroll 4
    for (size_t k = 0; k < max_operands; k++)
        execution.sources[k] = state.XPR[instruction.reads.number(k, insn.bits())];
    SpikeMemory memory(processor);
    execution.word = insn.bits();
    execution.address_mask = UINT64_MAX >> (64 - xlen);
    execution.memory = &memory;
    execution.footprint = footprint;
    if (instruction.state_count > 0) {
        execution.state = state_of(processor);
        execution.uses = instruction.states;
    }
    if (instruction.most_loads + instruction.most_stores > 0)
        footprint->clear();
    try {
        if (instruction.results_collide(insn.bits()))
            throw Misuse{"two of its results name one register"};
        (xlen == 32 ? instruction.rv32 : instruction.rv64)(execution);
    } catch (const Misuse &misuse) {
        footprint->misuse = misuse.reason;
        throw trap_illegal_instruction(insn.bits());
    }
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

class ImmediateValue : public arg_t {
  public:
    explicit ImmediateValue(const CustomInstruction &instruction) : instruction(instruction) {}

    [[nodiscard]] std::string to_string(insn_t insn) const override {
        return std::to_string(instruction.immediate(insn.bits()));
    }

  private:
    const CustomInstruction &instruction;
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
            if (instruction.immediate != nullptr)
                operands.push_back(new ImmediateValue(instruction));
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

extern "C" void gfsim_observe(Footprint *place) {
    footprint = place;
}

} // namespace gfsim
