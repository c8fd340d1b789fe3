// A stretch of the measured region, with what each single execution of an instruction cost.
#pragma once

#include <cstdint>
#include <vector>

#include "../core/operation.h"
#include "tally.h"

namespace gfsim {

class Timeline {
  public:
    struct Step {
        uint32_t pc;
        Tally tally;
    };

    // It begins at the instruction at `first_pc`, once that has been passed `passes` times.
    Timeline(uint32_t first_pc, uint64_t passes, size_t length)
        : first_pc(first_pc), passes(passes), length(length) {}

    // A block has run. `tallies` gives its costs, which are slow to work out.
    template <typename Tallies>
    void record(const std::vector<Operation> &operations, Tallies tallies) {
        std::vector<Tally> costs;
        for (size_t at = 0; at < operations.size() && taken.size() < length; at++) {
            if (taken.empty() && (operations[at].pc != first_pc || seen++ < passes))
                continue;
            if (costs.empty())
                costs = tallies();
            taken.push_back({operations[at].pc, costs[at]});
        }
    }

    void restart() { *this = Timeline(first_pc, passes, length); }

    [[nodiscard]] const std::vector<Step> &steps() const { return taken; }

  private:
    uint32_t first_pc;
    uint64_t passes;
    size_t length;
    uint64_t seen = 0;
    std::vector<Step> taken;
};

} // namespace gfsim
