// One instruction, ready to execute. Each step ends by jumping to the next of its block.
//
// Every extension file is compiled with this, so it includes nothing that is slow to compile.
#pragma once

#include <cstdint>

#include "../../isa-ext/extension_table.h"

namespace gfsim {

struct Original;
struct Workspace;

struct Step {
    // Runs the rest of the block too, and returns the pc that follows it. `x` is the registers.
    using Run = uint64_t (*)(const Step *step, uint64_t *x, Workspace &space);

    Run run = nullptr;
    // An immediate, an offset, a target, or a custom instruction's word. A block's last step, which
    // is no instruction, has the pc that follows in order.
    uint64_t constant = 0;
    uint8_t sources[max_operands]{};
    uint8_t results[max_operands - 1]{};
    // Its place in Workspace::addresses.
    uint8_t slot = 0;
    const Original *original = nullptr;
};

[[gnu::always_inline]] inline uint64_t run_next(const Step *step, uint64_t *x, Workspace &space) {
    return step[1].run(step + 1, x, space);
}

} // namespace gfsim
