// The control and status registers, and traps. The hart has machine mode alone, and no interrupts.
#pragma once

#include <array>
#include <cstdint>

#include "../profile/tally.h"
#include "decoder.h"
#include "hart.h"

namespace gfsim {

class Control {
  public:
    // Any other program reaches only the counters, to read, and the floating-point registers.
    Control(Hart &hart, bool is_bare) : hart(hart), is_bare(is_bare) {}

    // Carry out an instruction of Zicsr at the time `now`, or throw Spike's trap.
    void execute(const Decoded &instruction, const Cost &now);

    // Where the guest wants its traps, or 0.
    [[nodiscard]] uint64_t handler() const;
    void enter_handler(uint64_t pc, uint64_t cause, uint64_t value);
    // Carry out mret, and return the next pc.
    reg_t leave_handler(const Decoded &instruction);

    [[nodiscard]] bool read_machine_counters() const { return machine_counters; }

  private:
    // The model's count, less what the guest has taken off by writing or stopping it.
    struct Counter {
        uint64_t at_mark = 0;
        uint64_t mark = 0;
        bool runs = true;

        [[nodiscard]] uint64_t read(uint64_t count) const {
            return at_mark + (runs ? count - mark : 0);
        }
        void write(uint64_t value, uint64_t count) {
            at_mark = value;
            mark = count;
        }
    };

    void use_counter(insn_t insn, const Cost &now);
    [[nodiscard]] uint64_t written(insn_t insn, uint64_t old) const;
    void run_in_spike(const Decoded &instruction);

    Hart &hart;
    bool is_bare;
    bool machine_counters = false;
    // By the registers' lowest bits: cycles, time and instructions.
    std::array<Counter, 3> counters;
};

} // namespace gfsim
