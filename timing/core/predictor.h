// A bimodal predictor with a branch target buffer and a return stack.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../memory/leftovers.h"
#include "events.h"
#include "machine.h"
#include "operation.h"

namespace gfsim {

class Predictor {
    struct Target {
        uint32_t pc = 0;
        uint32_t target = 0;
        uint64_t last_use = 0;
    };

  public:
    // What an instruction uses of the tables, to save the search.
    struct Places {
        // Only for a branch that is predicted.
        uint8_t *counter = nullptr;
        // Where its target last was.
        Target *hint = nullptr;
    };

    explicit Predictor(PredictorShape shape)
        : ways(shape.btb_ways), sets(shape.counters == 0 ? 0 : shape.btb_entries / ways),
          counter_mask(shape.counters - 1), counter_shift(std::countr_zero(shape.granule)),
          decodes_targets(shape.decodes_targets), counters(shape.counters),
          targets(shape.btb_entries), return_stack(shape.return_stack),
          leftovers(shape.btb_entries) {}

    Places places_of(const Operation &op) {
        const bool has_counter = sets != 0 && op.transfer == Transfer::branch;
        return {has_counter ? &counters[op.pc >> counter_shift & counter_mask] : nullptr,
                targets.data()};
    }

    // Predict `op`, and learn that `next` follows it. Returns BlockEvents' bits for the outcome.
    [[gnu::always_inline]] uint32_t predict(const Operation &op, uint32_t next, bool taken,
                                            Places &places) {
        if (places.counter == nullptr) [[unlikely]] {
            if (op.transfer == Transfer::none)
                return 0;
            return BlockEvents::outcome(taken, sets == 0 ? taken
                                                         : mispredicts_jump(op, next, places.hint));
        }
        const Move &move = moves[*places.counter * 2 + unsigned{taken}];
        *places.counter = move.counter;
        if (Target &entry = *places.hint; entry.pc == op.pc) [[likely]] {
            // The host could not predict a branch of its own on these outcomes.
            entry.last_use = std::max(entry.last_use, ++clock * move.uses_target);
            return move.outcome;
        }
        return BlockEvents::outcome(taken,
                                    move.uses_target != 0 &&
                                        !follows(op, next, taken, move.expect_taken, places.hint));
    }

    void set_measuring(bool now) {
        leftovers.set_measuring(now, [&](size_t place) { targets[place].pc |= leftover; });
    }

    [[nodiscard]] uint64_t mispredictions_saved() const { return leftovers.misses_saved(); }

  private:
    // Set in the pc of a leftover.
    static constexpr uint32_t leftover = 1;

    // What a branch comes to where its target is in the buffer.
    struct Move {
        uint8_t counter;
        bool expect_taken;
        uint8_t uses_target;
        uint8_t outcome;
    };

    // For each value of the counter: not taken, and taken.
    static constexpr std::array<Move, 8> moves = [] {
        std::array<Move, 8> all{};
        for (int place = 0; place < 8; place++) {
            const int counter = place / 2;
            const bool taken = place % 2 != 0;
            const bool expect_taken = counter >= 2;
            all[place] = {uint8_t(std::clamp(counter + (taken ? 1 : -1), 0, 3)), expect_taken,
                          uint8_t(expect_taken || taken),
                          uint8_t(BlockEvents::outcome(taken, expect_taken != taken))};
        }
        return all;
    }();

    [[gnu::noinline]] bool mispredicts_jump(const Operation &op, uint32_t next, Target *&hint) {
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
    bool follows(const Operation &op, uint32_t next, bool taken, bool expect_taken, Target *&hint) {
        if (decodes_targets && (op.transfer == Transfer::branch || op.source_count == 0))
            return expect_taken == taken;
        if (hint->pc != op.pc)
            hint = &targets[place_of(op.pc)];
        Target &entry = *hint;
        const bool known = (entry.pc & ~leftover) == op.pc;
        if (!known && !taken)
            return true;
        const bool right = known && taken && expect_taken && entry.target == next;
        if (!known) {
            leftovers.entered(hint - targets.data());
        } else if (entry.pc != op.pc) {
            // A cold counter is wrong twice before it expects a branch to be taken.
            const unsigned when_cold = op.transfer == Transfer::branch ? 2 : 1;
            leftovers.used(hint - targets.data(), right ? when_cold : 0);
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
