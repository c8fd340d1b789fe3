#include "steps.h"

#include <algorithm>

#include "operand_log.h"
#include "shortcuts.h"

namespace gfsim {
namespace {

reg_t leave_block(const Step *step, reg_t * /*x*/, Workspace & /*space*/) {
    return step->constant;
}

} // namespace

reg_t run_in_spike(const Step *step, reg_t *x, Workspace &space) {
    const Original &original = *step->original;
    if (original.access != Access::none) {
        const auto address = static_cast<uint32_t>(x[step->sources[0]] + step->constant);
        space.addresses[step->slot] = address;
        if ((address & (original.access_bytes - 1)) != 0 ||
            (original.access == Access::store && address < space.writable_from))
            space.has_odd_access = true;
    }
    space.in_spike = step;
    const reg_t pc = original.semantics(space.processor, insn_t(original.bits), original.pc);
    // Reading these again is quicker than preserving them across the call.
    step = space.in_spike;
    return step->original->transfers ? pc : run_next(step, space.registers, space);
}

void Steps::prepare(const std::vector<Decoded> &instructions, const Hart &hart,
                    bool with_shortcuts) {
    steps.resize(instructions.size() + 1);
    originals.resize(instructions.size());
    uint8_t accesses = 0;
    for (size_t index = 0; index < instructions.size(); index++) {
        const Decoded &instruction = instructions[index];
        const Operation &op = instruction.op;
        const Semantics semantics = hart.semantics_at(op.pc);
        originals[index] = {operand_log::watch(instruction.bits, semantics),
                            hart.extended(op.pc),
                            instruction.bits,
                            op.access,
                            op.access_bytes,
                            op.transfer != Transfer::none};
        Step &step = steps[index];
        step.run = run_in_spike;
        step.constant = instruction.offset;
        std::copy_n(op.sources.begin(), max_operands, step.sources);
        std::ranges::copy(op.results, step.results);
        step.slot = accesses;
        step.original = &originals[index];
        accesses += op.access_count;
        if (with_shortcuts && step.original->semantics == semantics)
            take_shortcut(step, instruction, hart);
    }
    // A step that has been joined to the one before it runs only if Spike takes that one.
    for (size_t index = 1; index < instructions.size(); index++)
        join(steps[index - 1], steps[index], hart.xlen());
    const Operation &last = instructions.back().op;
    steps.back().run = leave_block;
    steps.back().constant = hart.extended(uint64_t{last.pc} + last.length);
}

void Steps::drop_shortcuts() {
    for (size_t index = 0; index < originals.size(); index++)
        steps[index].run = run_in_spike;
}

} // namespace gfsim
