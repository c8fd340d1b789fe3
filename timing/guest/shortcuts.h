// The plain cases of the commonest instructions, with their operands decoded in advance.
//
// Spike decodes an instruction's fields at each execution, and works carry-less products out bit by
// bit. It still gets every other instruction, and every case that could trap.
// tests/timing/test_shortcuts.py holds each shortcut against it.
#pragma once

#include "decoder.h"
#include "hart.h"
#include "step.h"

namespace gfsim {

// Leaves `step` as it is where there is none.
void take_shortcut(Step &step, const Decoded &instruction, const Hart &hart);

// Let `first` do the work of the step after it too, if there is a shortcut for the two.
void join(Step &first, const Step &second, unsigned xlen);

} // namespace gfsim
