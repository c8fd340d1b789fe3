// A custom instruction as gem5's CPU models see it.
//
// gem5 has no model of register ports. An instruction that needs more ports than one issue slot
// has is therefore split into one micro-operation a slot, and still retires as one instruction.
#ifndef GFSIM_INSTRUCTION_HH
#define GFSIM_INSTRUCTION_HH

#include <algorithm>
#include <memory>
#include <string>

#include "arch/riscv/faults.hh"
#include "arch/riscv/gfsim/extension_table.h"
#include "arch/riscv/insts/static_inst.hh"
#include "arch/riscv/regs/int.hh"
#include "cpu/exec_context.hh"

namespace gfsim {

namespace riscv = gem5::RiscvISA;

// Where an instruction runs, and what each issue slot offers it.
struct Placement {
    gem5::OpClass compute;
    gem5::OpClass second_result;
    gem5::OpClass filler;
    size_t read_ports;
    size_t write_ports;
    // Whether a second result that has no port in the first slot waits for a later operation.
    bool defers_second;
};

inline std::string disassembly(const CustomInstruction &definition, uint32_t word) {
    std::string text = definition.mnemonic;
    const char *separator = " ";
    for (size_t i = 0; i < definition.operands.count; i++) {
        text += separator + riscv::int_reg::RegNames[definition.operands.number(i, word)];
        separator = ", ";
    }
    return text;
}

// The base of every operation here. `Base` is gem5's class for a whole instruction or for a part.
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
        this->_numTypedDestRegs[gem5::IntRegClass]++;
    }

    std::string generateDisassembly(gem5::Addr, const gem5::loader::SymbolTable *) const override {
        return disassembly(definition, this->machInst.instBits) + suffix;
    }

    const CustomInstruction &definition;

  private:
    const char *suffix;
    gem5::RegId sources[max_operands];
    gem5::RegId destinations[max_operands];
};

// Reads every source and computes. With `holds_second`, rd2's value waits in a scratch register.
template <typename Base> class Compute : public Operation<Base> {
  public:
    Compute(const CustomInstruction &of, riscv::ExtMachInst word, gem5::OpClass op_class,
            bool holds_second)
        : Operation<Base>(of, word, op_class, "") {
        for (size_t i = 0; i < of.reads.count; i++)
            this->add_source(this->named(of.reads, i));
        for (size_t i = 0; i < of.writes.count; i++)
            this->add_destination(holds_second && i == 1 ? riscv::int_reg::Ureg0
                                                         : this->named(of.writes, i));
    }

    gem5::Fault execute(gem5::ExecContext *context, gem5::trace::InstRecord *) const override {
        const CustomInstruction &self = this->definition;
        if (self.results_collide(this->machInst.instBits))
            return std::make_shared<riscv::IllegalInstFault>("both results name one register",
                                                             this->machInst);
        Execution execution{};
        execution.word = this->machInst.instBits;
        for (size_t i = 0; i < self.reads.count; i++)
            execution.sources[i] = context->getRegOperand(this, i);
        this->rvSelect(self.rv32, self.rv64)(execution);
        for (size_t i = 0; i < self.writes.count; i++)
            context->setRegOperand(this, i, execution.results[i]);
        return gem5::NoFault;
    }
};

// Writes rd2 through the port of a second issue slot.
class SecondResult : public Operation<riscv::RiscvMicroInst> {
  public:
    SecondResult(const CustomInstruction &of, riscv::ExtMachInst word, gem5::OpClass op_class)
        : Operation(of, word, op_class, " (second result)") {
        add_source(riscv::int_reg::Ureg0);
        add_destination(named(of.writes, 1));
    }

    gem5::Fault execute(gem5::ExecContext *context, gem5::trace::InstRecord *) const override {
        context->setRegOperand(this, 0, context->getRegOperand(this, 0));
        return gem5::NoFault;
    }
};

// Takes up an issue slot whose ports the instruction needs.
class Filler : public Operation<riscv::RiscvMicroInst> {
  public:
    Filler(const CustomInstruction &of, riscv::ExtMachInst word, gem5::OpClass op_class)
        : Operation(of, word, op_class, " (ports)") {}

    gem5::Fault execute(gem5::ExecContext *, gem5::trace::InstRecord *) const override {
        return gem5::NoFault;
    }
};

class Sequence : public Operation<riscv::RiscvMacroInst> {
  public:
    Sequence(const CustomInstruction &of, riscv::ExtMachInst word, const Placement &placement,
             size_t slots)
        : Operation(of, word, placement.compute, "") {
        const bool holds_second =
            placement.defers_second && of.writes.count > placement.write_ports;
        microops.emplace_back(
            new Compute<riscv::RiscvMicroInst>(of, word, placement.compute, holds_second));
        if (holds_second)
            microops.emplace_back(new SecondResult(of, word, placement.second_result));
        while (microops.size() < slots)
            microops.emplace_back(new Filler(of, word, placement.filler));
        for (size_t i = 0; i + 1 < slots; i++)
            microops[i]->setDelayedCommit();
        microops.front()->setFirstMicroop();
        microops.back()->setLastMicroop();
    }
};

inline gem5::StaticInstPtr make_instruction(const CustomInstruction &definition,
                                            riscv::ExtMachInst word, const Placement &placement) {
    const auto slots_for = [](size_t operands, size_t ports) {
        return (operands + ports - 1) / ports;
    };
    const size_t slots = std::max(slots_for(definition.reads.count, placement.read_ports),
                                  slots_for(definition.writes.count, placement.write_ports));
    if (slots > 1)
        return new Sequence(definition, word, placement, slots);
    return new Compute<riscv::RiscvStaticInst>(definition, word, placement.compute, false);
}

} // namespace gfsim

#endif
