#include "control.h"

#include <riscv/processor.h>

#include "fault.h"

namespace gfsim {
namespace {

constexpr uint64_t upper_half = 0x80;

// By the lower two bits of funct3.
enum class Change : uint8_t { write = 1, set, clear };

Change change_of(insn_t insn) {
    return Change(insn.funct3() & 3);
}

bool writes(insn_t insn) {
    return change_of(insn) == Change::write || insn.rs1() != 0;
}

uint64_t count_of(size_t counter, const Cost &now) {
    return counter == 2 ? now.instructions : now.cycles;
}

} // namespace

void Control::execute(const Decoded &instruction, const Cost &now) {
    insn_t insn(instruction.bits);
    const uint64_t number = hart.xlen() == 32 ? insn.csr() & ~upper_half : insn.csr();
    const bool is_users = number >= CSR_CYCLE && number <= CSR_INSTRET;
    const bool is_machines = number == CSR_MCYCLE || number == CSR_MINSTRET;
    if ((is_users || is_machines) && (!writes(insn) || (is_machines && is_bare))) {
        machine_counters = machine_counters || is_machines;
        return use_counter(insn, now);
    }
    if (insn.csr() == CSR_SATP && writes(insn) &&
        written(insn, 0) >> (hart.xlen() == 32 ? 31 : 60) != 0)
        throw Fault{"it turns on paging, which gfsim does not model. Build it to run on physical "
                    "addresses, as "
                    "riscv-tests' environment p does, or as a static Linux program"};
    if (!is_bare && (insn.csr() < CSR_FFLAGS || insn.csr() > CSR_FCSR))
        throw trap_illegal_instruction(instruction.bits);
    run_in_spike(instruction);
    if (insn.csr() == CSR_MCOUNTINHIBIT) {
        const reg_t stopped = hart.processor()->get_csr(CSR_MCOUNTINHIBIT);
        for (const size_t k : {0, 2}) {
            counters[k].write(counters[k].read(count_of(k, now)), count_of(k, now));
            counters[k].runs = (stopped >> k & 1) == 0;
        }
    }
}

void Control::use_counter(insn_t insn, const Cost &now) {
    const size_t which = insn.csr() & 3;
    const uint64_t count = count_of(which, now);
    const uint64_t whole = counters[which].read(count);
    const unsigned shift = (insn.csr() & upper_half) != 0 ? 32 : 0;
    if (writes(insn)) {
        const uint64_t mask = hart.truncated(UINT64_MAX) << shift;
        const uint64_t value = (whole & ~mask) | (written(insn, whole >> shift) << shift & mask);
        // The writing instruction does not count itself.
        counters[which].write(value, which == 2 ? count + 1 : count);
    }
    hart.write(insn.rd(), whole >> shift);
}

uint64_t Control::written(insn_t insn, uint64_t old) const {
    const bool is_immediate = (insn.funct3() & 4) != 0;
    const uint64_t operand =
        is_immediate ? insn.rs1() : hart.truncated(hart.registers()[insn.rs1()]);
    if (change_of(insn) == Change::write)
        return operand;
    return change_of(insn) == Change::set ? old | operand : old & ~operand;
}

void Control::run_in_spike(const Decoded &instruction) {
    // Spike would otherwise ask its own loop to come back to the instruction.
    hart.processor()->get_state()->serialized = true;
    hart.semantics_at(instruction.op.pc)(hart.processor(), insn_t(instruction.bits),
                                         instruction.op.pc);
}

uint64_t Control::handler() const {
    return hart.truncated(hart.processor()->get_state()->mtvec->read()) & ~uint64_t{3};
}

void Control::enter_handler(uint64_t pc, uint64_t cause, uint64_t value) {
    state_t &state = *hart.processor()->get_state();
    state.mepc->write(hart.extended(pc));
    state.mcause->write(cause);
    state.mtval->write(value);
    const reg_t status = state.mstatus->read();
    const reg_t were_enabled = (status & MSTATUS_MIE) != 0 ? MSTATUS_MPIE : 0;
    state.mstatus->write((status & ~reg_t{MSTATUS_MIE | MSTATUS_MPIE}) | were_enabled |
                         MSTATUS_MPP);
}

reg_t Control::leave_handler(const Decoded &instruction) {
    run_in_spike(instruction);
    return hart.extended(hart.processor()->get_state()->pc);
}

} // namespace gfsim
