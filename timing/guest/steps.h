// A block as a chain of steps.
#pragma once

#include <cstddef>
#include <vector>

#include "decoder.h"
#include "hart.h"
#include "step.h"

namespace gfsim {

class Steps {
  public:
    // Without `with_shortcuts`, Spike executes every instruction.
    void prepare(const std::vector<Decoded> &instructions, const Hart &hart, bool with_shortcuts);
    void drop_shortcuts();

    // Returns the next pc.
    [[gnu::always_inline]] reg_t execute(Workspace &space) const {
        return steps.front().run(steps.data(), space.registers, space);
    }

    // The index in the block of the instruction that `step` executes.
    [[nodiscard]] size_t instruction_at(const Step *step) const { return step - steps.data(); }

  private:
    std::vector<Step> steps;
};

} // namespace gfsim
