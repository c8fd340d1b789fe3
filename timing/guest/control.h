// The control and status registers.
#pragma once

#include <cstdint>

#include "../profile/tally.h"
#include "decoder.h"
#include "hart.h"

namespace gfsim {

class Control {
  public:
    explicit Control(Hart &hart) : hart(hart) {}

    // Carry out an instruction of Zicsr, at the time `now`.
    void execute(const Decoded &instruction, const Cost &now);

  private:
    Hart &hart;
};

} // namespace gfsim
