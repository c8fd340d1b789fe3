#include "steps.h"

#include "operand_log.h"

namespace gfsim {

void Steps::prepare(const std::vector<Decoded> &instructions, const Hart &hart) {
    registers = hart.registers();
    // Where the present value of each register will be at the end, once that is known.
    std::array<const reg_t *, NXPR> places{};
    for (auto next = instructions.begin(); next != instructions.end(); next++) {
        const Operation &op = next->op;
        if (op.access != Access::none) {
            const unsigned base = op.sources[0];
            const auto changes_base = [&](const Decoded &later) {
                return base != 0 && std::ranges::count(later.op.results, base) > 0;
            };
            if (std::none_of(next, instructions.end(), changes_base)) {
                places[base] = registers + base;
            } else if (places[base] == nullptr) {
                places[base] = &copies[bases.size()];
                steps.push_back({keep_copy, insn_t(bases.size() * NXPR + base)});
            }
            bases.push_back({places[base], static_cast<uint32_t>(next->offset),
                             op.access == Access::store ? 0 : UINT32_MAX});
        }
        steps.push_back(
            {operand_log::watch(next->bits, hart.semantics_at(op.pc)), insn_t(next->bits)});
        for (const uint8_t result : op.results)
            places[result] = nullptr;
    }
}

size_t Steps::instruction_at(const Step *step) const {
    return std::count_if(steps.data(), step,
                         [](const Step &each) { return each.execute != keep_copy; });
}

reg_t Steps::keep_copy(processor_t * /*processor*/, insn_t which, reg_t pc) {
    copies[which.bits() / NXPR] = registers[which.bits() % NXPR];
    return pc;
}

} // namespace gfsim
