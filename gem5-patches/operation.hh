// What the operations of a custom instruction share: their registers, and the call of its
// semantics.
//
// State lives in gem5's vector registers, which no ISA of gfsim's uses. O3 renames them and Minor
// writes them only as it commits, so a mispredicted path leaves nothing behind.
#ifndef GFSIM_OPERATION_HH
#define GFSIM_OPERATION_HH

#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "arch/riscv/faults.hh"
#include "arch/riscv/gfsim/extension_table.h"
#include "arch/riscv/insts/static_inst.hh"
#include "arch/riscv/regs/int.hh"
#include "arch/riscv/regs/vector.hh"
#include "cpu/exec_context.hh"

namespace gfsim {

namespace riscv = gem5::RiscvISA;

// The first vector registers carry an instruction's loaded values and its stores from one of its
// operations to another. The states follow.
constexpr size_t stores_register = max_accesses;
constexpr size_t first_state_register = stores_register + 1;

inline std::string disassembly(const CustomInstruction &definition, uint32_t word) {
    std::string text = definition.mnemonic;
    const char *separator = " ";
    for (size_t i = 0; i < definition.operands.count; i++) {
        text += separator + riscv::int_reg::RegNames[definition.operands.number(i, word)];
        separator = ", ";
    }
    return definition.immediate ? text + separator + std::to_string(definition.immediate(word))
                                : text;
}

// One call of an instruction's semantics. They cannot wait for memory, so each load is found by
// calling them again with the values of those before it.
class Attempt final : public MemoryPort {
  public:
    Execution execution{};
    Footprint footprint{};
    std::vector<uint64_t> loaded;
    // The load at which the semantics stopped. It has no bytes where they came to their end.
    MemoryAccess wanted{};

    void run(void (*semantics)(Execution &)) {
        execution.memory = this;
        execution.footprint = &footprint;
        try {
            semantics(execution);
        } catch (const MemoryAccess &access) {
            wanted = access;
        }
    }

  private:
    uint64_t read(uint64_t address, unsigned bytes) override {
        if (footprint.load_count == loaded.size())
            throw MemoryAccess{address, 0, bytes};
        return loaded[footprint.load_count];
    }

    void write(const Footprint &) override {}
};

// `Base` is gem5's class for a whole instruction or for a part.
template <typename Base> class Operation : public Base {
  protected:
    Operation(const CustomInstruction &of, riscv::ExtMachInst word, gem5::OpClass op_class,
              const char *remark)
        : Base(of.mnemonic, word, op_class), definition(of), suffix(remark) {
        using Registers = gem5::StaticInst::RegIdArrayPtr;
        this->setRegIdxArrays(reinterpret_cast<Registers>(&Operation::sources),
                              reinterpret_cast<Registers>(&Operation::destinations));
        this->setFlag(gem5::StaticInst::IsInteger);
    }

    // gem5 has no x0: the invalid register reads as zero and discards what it is given.
    gem5::RegId named(const Fields &fields, size_t place) const {
        const unsigned index = fields.number(place, this->machInst.instBits);
        return index == 0 ? gem5::RegId() : riscv::intRegClass[index];
    }

    void add_source(const gem5::RegId &id) { sources[this->_numSrcRegs++] = id; }

    void add_destination(const gem5::RegId &id) {
        destinations[this->_numDestRegs++] = id;
        this->_numTypedDestRegs[id.is(gem5::VecRegClass) ? gem5::VecRegClass : gem5::IntRegClass]++;
    }

    // All that `attempt` needs, with the values of the first `loads` loads.
    void add_inputs(size_t loads) {
        // Minor times a source by its place, so the others come after all places for integers.
        const bool has_others = definition.state_count + loads > 0;
        for (size_t i = 0; i < (has_others ? max_operands : definition.reads.count); i++)
            add_source(i < definition.reads.count ? named(definition.reads, i) : gem5::RegId());
        for (size_t i = 0; i < definition.state_count; i++) {
            if (definition.states[i].is_read)
                add_source(riscv::vecRegClass[first_state_register + definition.states[i].number]);
        }
        for (size_t i = 0; i < loads; i++)
            add_source(riscv::vecRegClass[i]);
    }

    // All that `set_results` writes. With `holds_second`, that result waits in a scratch register.
    void add_results(bool holds_second) {
        for (size_t i = 0; i < definition.writes.count; i++)
            add_destination(holds_second && i == 1 ? riscv::int_reg::Ureg0
                                                   : named(definition.writes, i));
        for (size_t i = 0; i < definition.state_count; i++) {
            if (const StateUse &use = definition.states[i]; use.is_written)
                add_destination(riscv::vecRegClass[first_state_register + use.number]);
        }
    }

    // `latest` is the value of a load that has not reached a register.
    gem5::Fault attempt(gem5::ExecContext *context, Attempt &call,
                        const uint64_t *latest = nullptr) const {
        static std::vector<unsigned char> state(state_bytes);
        Execution &execution = call.execution;
        execution.word = this->machInst.instBits;
        execution.address_mask = this->rvSelect(uint64_t{UINT32_MAX}, uint64_t{UINT64_MAX});
        execution.state = state.data();
        execution.uses = definition.states;
        for (size_t i = 0; i < definition.reads.count; i++)
            execution.sources[i] = context->getRegOperand(this, i);
        size_t source = max_operands;
        for (size_t i = 0; i < definition.state_count; i++) {
            if (const StateUse &use = definition.states[i]; use.is_read)
                get_bytes(context, source++, &state[use.offset], use.bytes);
        }
        for (; source < this->numSrcRegs(); source++)
            get_bytes(context, source, &call.loaded.emplace_back(), sizeof(uint64_t));
        if (latest)
            call.loaded.push_back(*latest);
        try {
            if (definition.results_collide(execution.word))
                throw Misuse{"two of its results name one register"};
            call.run(this->rvSelect(definition.rv32, definition.rv64));
        } catch (const Misuse &misuse) {
            return std::make_shared<riscv::IllegalInstFault>(misuse.reason, this->machInst);
        }
        return gem5::NoFault;
    }

    void set_results(gem5::ExecContext *context, const Execution &execution) const {
        size_t place = 0;
        for (; place < definition.writes.count; place++)
            context->setRegOperand(this, place, execution.results[place]);
        for (size_t i = 0; i < definition.state_count; i++) {
            if (const StateUse &use = definition.states[i]; use.is_written)
                set_bytes(context, place++, execution.state + use.offset, use.bytes);
        }
    }

    void get_bytes(gem5::ExecContext *context, size_t source, void *to, size_t bytes) const {
        static riscv::VecRegContainer whole;
        context->getRegOperand(this, source, &whole);
        std::memcpy(to, whole.as<uint8_t>(), bytes);
    }

    void set_bytes(gem5::ExecContext *context, size_t place, const void *from, size_t bytes) const {
        std::memcpy(context->getWritableRegOperand(this, place), from, bytes);
    }

    std::string generateDisassembly(gem5::Addr, const gem5::loader::SymbolTable *) const override {
        return disassembly(definition, this->machInst.instBits) + suffix;
    }

    const CustomInstruction &definition;

  private:
    const char *suffix;
    gem5::RegId sources[max_operands + max_states + max_accesses];
    gem5::RegId destinations[max_operands + max_states];
};

} // namespace gfsim

#endif
