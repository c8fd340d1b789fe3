// One instruction, ready to execute. Each step ends by jumping to the next of its block.
#pragma once

#include <array>
#include <cstdint>

#include "../core/operation.h"
#include "hart.h"

namespace gfsim {

struct Step;

// What the steps work on, and what they leave for the timing model.
struct Workspace {
    processor_t *processor;
    reg_t *registers;
    // As in Hart and in Memory.
    reg_t misaligned_pc;
    char *bytes;
    const uint8_t *mapped;
    uint64_t writable_from;

    // Of the latest block's loads and stores.
    std::array<uint32_t, max_block_length> addresses{};
    // Whether a store has gone below `writable_from`. Whoever checks it clears this.
    bool stored_low = false;
    // The latest that Spike was given. No other can trap.
    const Step *in_spike = nullptr;
    // Of a custom instruction.
    Execution execution{};
};

struct Step {
    // Runs the rest of the block too, and returns the pc that follows it. `x` is the registers.
    using Run = reg_t (*)(const Step *step, reg_t *x, Workspace &space);

    Run run = nullptr;
    union {
        // An immediate, an offset or a target.
        reg_t constant = 0;
        void (*custom)(Execution &);
    };
    std::array<uint8_t, max_operands> sources{};
    std::array<uint8_t, 3> results{};
    // Its place in Workspace::addresses.
    uint8_t slot = 0;
    // As Spike holds it. A last step, which is no instruction, has the pc after the block.
    reg_t pc = 0;
    Semantics semantics = nullptr;
    uint32_t bits = 0;
    Access access = Access::none;
    bool transfers = false;
};

[[gnu::always_inline]] inline reg_t run_next(const Step *step, reg_t *x, Workspace &space) {
    return step[1].run(step + 1, x, space);
}

// It can run any step.
reg_t run_in_spike(const Step *step, reg_t *x, Workspace &space);

} // namespace gfsim
