// What gem5's RISC-V decoder calls once for each distinct instruction word.
#ifndef GFSIM_DECODE_HH
#define GFSIM_DECODE_HH

#include <map>
#include <optional>
#include <string>

#include "arch/riscv/gfsim/counter.hh"
#include "arch/riscv/gfsim/definitions.hh"
#include "arch/riscv/gfsim/instruction.hh"

namespace gfsim {

// The instructions that a system script has enabled, by mnemonic. "clmul" stands for all of Zbc.
// Under a script that knows nothing of gfsim there is no such table, and all are enabled.
inline std::optional<std::map<std::string, Placement>> placements;

inline std::optional<Placement> placement_of(const std::string &mnemonic, const std::string &unit) {
    if (placements) {
        const auto found = placements->find(mnemonic);
        return found == placements->end() ? std::nullopt : std::optional(found->second);
    }
    // A new operation class would mean rebuilding all of gem5, so the other units borrow one that
    // no RISC-V instruction has, and that gem5's default Minor and O3 cores both serve.
    const gem5::OpClass op_class = unit == "alu"   ? gem5::IntAluOp
                                   : unit == "mul" ? gem5::IntMultOp
                                   : unit == "div" ? gem5::IntDivOp
                                                   : gem5::SimdPredAluOp;
    return Placement{op_class, op_class, op_class, OPERAND_COUNT, OPERAND_COUNT, false};
}

// gem5 has no way to build a core without a predictor, but it predicts only what is marked as
// control.
inline bool predicts_branches = true;

// Changes one of gem5's own instructions, which has no setters for this.
struct Edit : gem5::StaticInst {
    static void reclassify(gem5::StaticInst &instruction, gem5::OpClass op_class) {
        instruction.*(&Edit::_opClass) = op_class;
    }

    static void hide_from_predictor(gem5::StaticInst &instruction) {
        auto &marks = instruction.*(&Edit::flags);
        marks[IsControl] = marks[IsDirectControl] = false;
    }
};

// `stock` is what gem5 itself makes of the word.
inline gem5::StaticInstPtr amend(riscv::ExtMachInst word, const gem5::StaticInstPtr &stock) {
    for (const Definition &definition : definitions) {
        if ((word.instBits & definition.mask) != definition.match)
            continue;
        if (const auto placement = placement_of(definition.mnemonic, definition.unit))
            return make_instruction(definition, word, *placement);
    }
    if (Profiler::attached && CounterRead::matches(word))
        return new CounterRead(word, stock, *Profiler::attached);
    if (stock->getName().rfind("clmul", 0) == 0) {
        if (const auto placement = placement_of("clmul", "gf"))
            Edit::reclassify(*stock, placement->compute);
    }
    if (!predicts_branches)
        Edit::hide_from_predictor(*stock);
    return stock;
}

} // namespace gfsim

#endif
