// A bimodal predictor with a branch target buffer and a return stack.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../memory/leftovers.h"
#include "machine.h"
#include "operation.h"

namespace gfsim {

class Predictor {
  public:
    explicit Predictor(PredictorShape shape)
        : ways(shape.btb_ways), sets(shape.counters == 0 ? 0 : shape.btb_entries / ways),
          counter_mask(shape.counters - 1), counter_shift(std::countr_zero(shape.granule)),
          decodes_targets(shape.decodes_targets), counters(shape.counters),
          targets(shape.btb_entries), return_stack(shape.return_stack),
          leftovers(shape.btb_entries) {}

    // Predict the branch or jump `op`, and learn that `next` follows it. `hint` is where its
    // target may be in the buffer.
    [[gnu::always_inline]] bool mispredicts(const Operation &op, uint32_t next, bool taken,
                                            uint32_t &hint) {
        if (sets == 0)
            return taken;
        if (op.transfer != Transfer::branch)
            return mispredicts_jump(op, next, hint);
        uint8_t &counter = counters[op.pc >> counter_shift & counter_mask];
        const bool expect_taken = counter >= 2;
        counter = counter_after[taken ? 1 : 0][counter];
        const bool uses_target = (unsigned{expect_taken} | unsigned{taken}) != 0;
        if (Target &entry = targets[hint]; entry.pc == op.pc) {
            // The usual case. The host could not predict a branch of its own on these outcomes.
            entry.last_use = std::max(entry.last_use, ++clock * uint64_t{uses_target});
            return expect_taken != taken;
        }
        return uses_target && !follows(op, next, taken, expect_taken, hint);
    }

    void set_measuring(bool now) {
        leftovers.set_measuring(now, [&](size_t place) { targets[place].pc |= leftover; });
    }

    [[nodiscard]] uint64_t mispredictions_saved() const { return leftovers.misses_saved(); }

  private:
    struct Target {
        uint32_t pc = 0;
        uint32_t target = 0;
        uint64_t last_use = 0;
    };

    // Set in the pc of a leftover.
    static constexpr uint32_t leftover = 1;
    static constexpr uint8_t counter_after[2][4] = {{0, 0, 1, 2}, {1, 2, 3, 3}};

    bool mispredicts_jump(const Operation &op, uint32_t next, uint32_t &hint) {
        if (return_stack.empty() || !returns(op.transfer)) {
            if (!return_stack.empty() && links(op.transfer))
                push_return(op.pc + op.length);
            return !follows(op, next, true, true, hint);
        }
        const uint32_t expected = pop_return();
        if (links(op.transfer))
            push_return(op.pc + op.length);
        return expected != next;
    }

    // Whether fetch goes the right way. Without an entry it goes on, and the buffer learns `next`.
    bool follows(const Operation &op, uint32_t next, bool taken, bool expect_taken,
                 uint32_t &hint) {
        if (decodes_targets && (op.transfer == Transfer::branch || op.source_count == 0))
            return expect_taken == taken;
        if (targets[hint].pc != op.pc)
            hint = place_of(op.pc);
        Target &entry = targets[hint];
        const bool known = (entry.pc & ~leftover) == op.pc;
        if (!known && !taken)
            return true;
        const bool right = known && taken && expect_taken && entry.target == next;
        if (!known) {
            leftovers.entered(hint);
        } else if (entry.pc != op.pc) {
            // A cold counter is wrong twice before it expects a branch to be taken.
            const unsigned when_cold = op.transfer == Transfer::branch ? 2 : 1;
            leftovers.used(hint, right ? when_cold : 0);
        }
        entry = {op.pc, taken ? next : entry.target, ++clock};
        return right;
    }

    // The entry for `pc`, or else the least recently used one of its set.
    [[nodiscard, gnu::noinline]] uint32_t place_of(uint32_t pc) const {
        const auto set = targets.begin() + std::ptrdiff_t{pc >> 2 & (sets - 1)} * ways;
        const auto rank = [&](const Target &entry) {
            return (entry.pc & ~leftover) == pc ? 0 : entry.last_use + 1;
        };
        return std::ranges::min_element(set, set + ways, {}, rank) - targets.begin();
    }

    // The return stack is a ring: a deep chain of calls overwrites the oldest entries.
    void push_return(uint32_t address) {
        top = top + 1 == return_stack.size() ? 0 : top + 1;
        return_stack[top] = address;
    }

    uint32_t pop_return() {
        const uint32_t address = return_stack[top];
        top = (top == 0 ? return_stack.size() : top) - 1;
        return address;
    }

    unsigned ways;
    unsigned sets;
    unsigned counter_mask;
    unsigned counter_shift;
    bool decodes_targets;
    std::vector<uint8_t> counters;
    std::vector<Target> targets;
    std::vector<uint32_t> return_stack;
    Leftovers leftovers;
    size_t top = 0;
    uint64_t clock = 0;
};

} // namespace gfsim
