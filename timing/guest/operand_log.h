// A sample of the registers around chosen instructions, for estimates of energy.
// gfsim/tools/hardware/operands.py is the other side.
#pragma once

#include <cstdint>

#include "hart.h"

namespace gfsim::operand_log {

// `request` may be null, which chooses nothing. `weight` is 0 outside the measured region.
void open(const Settings &request, const Hart &hart, const uint64_t &weight);
// Forget what was logged so far.
void restart();
// `semantics`, which for a chosen instruction then also keep the log.
Semantics watch(uint32_t bits, Semantics semantics);

} // namespace gfsim::operand_log
