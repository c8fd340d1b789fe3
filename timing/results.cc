#include "results.h"

#include <map>
#include <utility>

#include "simulation.h"

namespace gfsim {

void Simulation::report(Results &results) const {
    results.met_a_marker = marked;
    results.is_measuring = weight != 0;
    // A program can also keep a stack in its own data, whose top gfsim does not know.
    if (stack_pointer() - stack_bottom <= stack_size)
        results.peak_stack = stack_size - unused_stack;
    results.read_machine_counters = control.read_machine_counters();
    results.cycles_saved = core.cycles_saved();
    results.functions = calls.functions();
    results.is_listing = is_listing;
    for (const auto &[edge, edge_calls] : calls.edges())
        results.edges.push_back({edge.first, edge.second, edge_calls});
    results.trace = trace;
    if (timeline)
        results.timeline = timeline->steps();

    // Blocks overlap where a jump enters one part-way.
    std::map<std::pair<uint32_t, size_t>, std::pair<const Decoded *, Tally>> lines;
    std::map<const InstructionType *, size_t> kinds;
    for (const Block &block : blocks.all()) {
        for (size_t index = 0; index < block.length && block.timed.tallies[index].count > 0;
             index++) {
            const Decoded &instruction = block.instructions[index];
            const InstructionType *const type = instruction.type;
            const auto [kind, is_new] = kinds.try_emplace(type, kinds.size());
            if (is_new)
                results.kinds.push_back({type->mnemonic, type->mix_class});
            auto &line = lines[{instruction.op.pc, kind->second}];
            line.first = &instruction;
            line.second.add(block.timed.tallies[index]);
            results.data_accesses += instruction.op.access_count * block.timed.tallies[index].count;
        }
    }
    results.lines.reserve(lines.size());
    for (const auto &[key, line] : lines) {
        const auto &[instruction, tally] = line;
        const Operation &op = instruction->op;
        results.lines.push_back({op.pc, op.length, key.second,
                                 is_listing ? hart.disassemble(instruction->bits) : "", tally});
        results.transfers += op.transfer != Transfer::none ? tally.count : 0;
    }
}

} // namespace gfsim
