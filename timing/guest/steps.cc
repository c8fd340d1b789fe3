#include "steps.h"

#include <algorithm>

#include "operand_log.h"
#include "shortcuts.h"

namespace gfsim {
namespace {

reg_t leave_block(const Step *step, reg_t * /*x*/, Workspace & /*space*/) {
    return step->pc;
}

} // namespace

reg_t run_in_spike(const Step *step, reg_t *x, Workspace &space) {
    if (step->access != Access::none) {
        const auto address = static_cast<uint32_t>(x[step->sources[0]] + step->constant);
        space.addresses[step->slot] = address;
        space.stored_low |= step->access == Access::store && address < space.writable_from;
    }
    space.in_spike = step;
    const reg_t pc = step->semantics(space.processor, insn_t(step->bits), step->pc);
    // Reading these again is quicker than preserving them across the call.
    return space.in_spike->transfers ? pc : run_next(space.in_spike, space.registers, space);
}

void Steps::prepare(const std::vector<Decoded> &instructions, const Hart &hart,
                    bool with_shortcuts) {
    steps.resize(instructions.size() + 1);
    uint8_t accesses = 0;
    for (size_t index = 0; index < instructions.size(); index++) {
        const Decoded &instruction = instructions[index];
        const Operation &op = instruction.op;
        const Semantics semantics = hart.semantics_at(op.pc);
        Step &step = steps[index];
        step.run = run_in_spike;
        step.constant = instruction.offset;
        std::copy_n(op.sources.begin(), step.sources.size(), step.sources.begin());
        step.results = op.results;
        step.slot = accesses;
        step.pc = hart.extended(op.pc);
        step.semantics = operand_log::watch(instruction.bits, semantics);
        step.bits = instruction.bits;
        step.access = op.access;
        step.transfers = op.transfer != Transfer::none;
        accesses += op.access_count;
        if (with_shortcuts && step.semantics == semantics)
            take_shortcut(step, instruction, hart);
    }
    const Operation &last = instructions.back().op;
    steps.back().run = leave_block;
    steps.back().pc = hart.extended(uint64_t{last.pc} + last.length);
}

void Steps::drop_shortcuts() {
    for (size_t index = 0; index + 1 < steps.size(); index++)
        steps[index].run = run_in_spike;
}

} // namespace gfsim
