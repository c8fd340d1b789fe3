// What gem5's RISC-V decoder calls once for each distinct instruction word.
#ifndef GFSIM_DECODE_HH
#define GFSIM_DECODE_HH

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arch/riscv/gfsim/counter.hh"
#include "arch/riscv/gfsim/definitions.hh"
#include "arch/riscv/gfsim/instruction.hh"

namespace gfsim {

// A new operation class would mean rebuilding all of gem5, so by default the units that gem5 lacks
// borrow one that no RISC-V instruction has, and that its default Minor and O3 cores both serve.
constexpr gem5::OpClass spare_class = gem5::SimdPredAluOp;

// A row of gfsim's table, with the classes of its unit. With none, gem5's own choice stands.
struct StandardInstruction {
    uint32_t match;
    uint32_t mask;
    std::vector<gem5::OpClass> classes;
};

// The first match counts. A system script replaces these with all of its ISA's.
inline std::vector<StandardInstruction> standard_instructions = [] {
    std::vector<StandardInstruction> rows;
    for (const auto &[match, mask] : carryless_products)
        rows.push_back({match, mask, {spare_class}});
    return rows;
}();

// The custom instructions that a system script has enabled, by mnemonic.
// Under a script that knows nothing of gfsim there is no such table, and all are enabled.
inline std::optional<std::map<std::string, Placement>> placements;

inline std::optional<Placement> placement_of(const std::string &mnemonic, const std::string &unit) {
    if (placements) {
        const auto found = placements->find(mnemonic);
        return found == placements->end() ? std::nullopt : std::optional(found->second);
    }
    const gem5::OpClass op_class = unit == "alu"   ? gem5::IntAluOp
                                   : unit == "mul" ? gem5::IntMultOp
                                   : unit == "div" ? gem5::IntDivOp
                                                   : spare_class;
    return Placement{unit == "mem" ? gem5::MemReadOp : op_class,
                     op_class,
                     op_class,
                     max_operands,
                     max_operands,
                     false};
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

inline void send_to_its_unit(gem5::StaticInst &instruction, uint32_t word) {
    for (const auto &[match, mask, classes] : standard_instructions) {
        if ((word & mask) != match)
            continue;
        if (!classes.empty() && !std::count(classes.begin(), classes.end(), instruction.opClass()))
            Edit::reclassify(instruction, classes.front());
        return;
    }
}

// `stock` is what gem5 itself makes of the word.
inline gem5::StaticInstPtr amend(riscv::ExtMachInst word, const gem5::StaticInstPtr &stock) {
    for (size_t i = 0; i < instruction_count; i++) {
        const CustomInstruction &definition = instructions[i];
        if ((word.instBits & definition.mask) != definition.match)
            continue;
        if (const auto placement = placement_of(definition.mnemonic, definition.unit))
            return make_instruction(definition, word, *placement);
    }
    if (Profiler::attached && CounterRead::matches(word))
        return new CounterRead(word, stock, *Profiler::attached);
    send_to_its_unit(*stock, word.instBits);
    if (!predicts_branches)
        Edit::hide_from_predictor(*stock);
    return stock;
}

} // namespace gfsim

#endif
