// A custom instruction as gem5's CPU models see it.
//
// gem5 has no model of register ports. An instruction that needs more ports than one issue slot
// has is therefore split into one micro-operation a slot, and still retires as one instruction.
// Its loads come before the one that computes, and its stores after it.
#ifndef GFSIM_INSTRUCTION_HH
#define GFSIM_INSTRUCTION_HH

#include <algorithm>

#include "arch/riscv/gfsim/access.hh"
#include "arch/riscv/gfsim/operation.hh"

namespace gfsim {

// Where an instruction runs, and what each issue slot offers it.
struct Placement {
    // MemReadOp where the memory unit does all the work of an instruction that has accesses.
    gem5::OpClass compute;
    gem5::OpClass second_result;
    gem5::OpClass filler;
    size_t read_ports;
    size_t write_ports;
    // Whether a second result that has no port in the first slot waits for a later operation.
    bool defers_second;
};

// Reads every source and computes.
template <typename Base> class Compute : public Operation<Base> {
  public:
    Compute(const CustomInstruction &of, riscv::ExtMachInst word, gem5::OpClass op_class,
            bool holds_second)
        : Operation<Base>(of, word, op_class, "") {
        this->add_inputs(of.most_loads);
        this->add_results(holds_second);
        if (of.most_stores > 0)
            this->add_destination(riscv::vecRegClass[stores_register]);
    }

    gem5::Fault execute(gem5::ExecContext *context, gem5::trace::InstRecord *) const override {
        Attempt call;
        if (const gem5::Fault fault = this->attempt(context, call); fault != gem5::NoFault)
            return fault;
        this->set_results(context, call.execution);
        if (this->definition.most_stores > 0)
            this->set_bytes(context, this->numDestRegs() - 1, &call.footprint,
                            sizeof call.footprint);
        return gem5::NoFault;
    }
};

// Writes the second result through the port of a second issue slot.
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

inline bool has_results(const CustomInstruction &of) {
    return of.writes.count > 0 || std::any_of(of.states, of.states + of.state_count,
                                              [](const StateUse &use) { return use.is_written; });
}

// The operations that do the instruction's work.
template <typename Base>
std::vector<gem5::StaticInstPtr> working_parts(const CustomInstruction &of, riscv::ExtMachInst word,
                                               const Placement &placement) {
    const bool in_memory_unit = placement.compute == gem5::MemReadOp;
    const bool load_computes = in_memory_unit && of.most_loads > 0 && of.most_stores == 0;
    const bool stores_compute = in_memory_unit && of.most_stores > 0 && !has_results(of);
    const bool holds_second = placement.defers_second && of.writes.count == 2 &&
                              placement.write_ports == 1 && of.most_loads + of.most_stores == 0;
    std::vector<gem5::StaticInstPtr> parts;
    for (size_t i = 0; i < of.most_loads; i++)
        parts.emplace_back(new Load<Base>(of, word, i, load_computes && i + 1 == of.most_loads));
    if (!load_computes && !stores_compute)
        parts.emplace_back(new Compute<Base>(
            of, word, in_memory_unit ? placement.filler : placement.compute, holds_second));
    if (holds_second)
        parts.emplace_back(new SecondResult(of, word, placement.second_result));
    for (size_t i = 0; i < of.most_stores; i++)
        parts.emplace_back(new Store<Base>(of, word, i, stores_compute));
    return parts;
}

class Sequence : public Operation<riscv::RiscvMacroInst> {
  public:
    Sequence(const CustomInstruction &of, riscv::ExtMachInst word, const Placement &placement,
             size_t slots)
        : Operation(of, word, placement.compute, "") {
        microops = working_parts<riscv::RiscvMicroInst>(of, word, placement);
        while (microops.size() < slots)
            microops.emplace_back(new Filler(of, word, placement.filler));
        for (size_t i = 0; i + 1 < microops.size(); i++)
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
    const auto parts = working_parts<riscv::RiscvStaticInst>(definition, word, placement);
    if (slots > 1 || parts.size() > 1)
        return new Sequence(definition, word, placement, slots);
    return parts.front();
}

} // namespace gfsim

#endif
