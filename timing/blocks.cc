#include "blocks.h"

#include <utility>

#include "core/core.h"

namespace gfsim {

Blocks::Blocks(const Code &code, const Hart &hart, Core &core)
    : code(code), hart(hart), core(core) {
    nowhere.pc = 1;
    recent.fill(&nowhere);
}

Block *Blocks::find(reg_t pc) {
    Block *&known = by_pc[pc];
    if (known == nullptr) {
        std::optional<BasicBlock> cut = code.cut(hart.truncated(pc));
        if (!cut)
            return nullptr;
        known = &keep(std::move(*cut));
    }
    return recent[place_of(pc)] = known;
}

Block &Blocks::keep(BasicBlock cut) {
    Block &block = kept.emplace_back(Block{std::move(cut), {}});
    std::vector<Operation> operations;
    operations.reserve(block.length);
    for (const Decoded &instruction : block.instructions)
        operations.push_back(instruction.op);
    if (!operations.empty())
        core.admit(block.timed, std::move(operations));
    return block;
}

} // namespace gfsim
