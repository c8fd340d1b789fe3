#include "control.h"

#include <riscv/processor.h>

namespace gfsim {

void Control::execute(const Decoded &instruction, const Cost &now) {
    insn_t insn(instruction.bits);
    const uint64_t lower = insn.csr() & (hart.xlen() == 32 ? ~0x80 : ~0);
    if (lower >= CSR_CYCLE && lower <= CSR_INSTRET && (insn.bits() & 0xfa000) == 0x2000) {
        const uint64_t value = lower == CSR_INSTRET ? now.instructions : now.cycles;
        hart.write(insn.rd(), lower != insn.csr() ? value >> 32 : value);
    } else if (insn.csr() >= CSR_FFLAGS && insn.csr() <= CSR_FCSR) {
        // Spike would otherwise ask its own loop to come back to the instruction.
        hart.processor()->get_state()->serialized = true;
        hart.semantics_at(instruction.op.pc)(hart.processor(), insn, instruction.op.pc);
    } else {
        throw trap_illegal_instruction(instruction.bits);
    }
}

} // namespace gfsim
