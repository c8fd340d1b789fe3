// Fetch and decode: the earliest cycle in which each instruction can issue.
//
// By lines, fetch passes on one group of instructions a cycle, all from one line, and twice as many
// as can issue. It loses a cycle in turning to another line, whether the next or a taken branch's
// target. A short queue lets it run ahead of issue, which hides most of those cycles, and the first
// few of a miss.
//
// By words, it reads one aligned word a cycle, and loses a cycle only in turning to a predicted
// target. So a target that lies across two words comes a cycle later.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "events.h"
#include "machine.h"
#include "operation.h"

namespace gfsim {

constexpr unsigned queued_groups = 3;

// Times count from the latest issue, so those in the past are negative. None is older than the
// groups in the queue. Even a distant one can matter, since fetch may have missed several times
// since.
struct FetchState {
    // When the current group could first issue.
    int32_t delivered = -1;
    // When each of the groups before it left the queue, the latest first, in issue slots.
    std::array<int32_t, queued_groups> left{-1, -1, -1};
    // The places that are left in the current group.
    uint16_t room = 0;
    uint16_t redirected = 0;
};

class FrontEnd {
  public:
    explicit FrontEnd(const Machine &machine)
        : line_bytes(machine.hierarchy.line), width(int(machine.width)), words(machine.fetch) {}

    // The cycle from which `op` can issue.
    unsigned deliver(FetchState &state, const Operation &op, unsigned slots, Misses misses) const {
        if (words.width != 0)
            return deliver_words(state, op, misses);
        const bool enters_line = (op.pc + op.length - 1) % line_bytes < op.length;
        const bool turns = enters_line || state.redirected != 0 || misses.count > 0;
        if (turns || state.room == 0) {
            state.delivered += (turns ? 2 : 1) + int(misses.delay);
            std::shift_right(state.left.begin(), state.left.end(), 1);
            state.left.front() = 0;
            wait_for_places(state);
            state.room = 2 * width;
            state.redirected = 0;
        }
        state.room--;
        const unsigned earliest = std::max(state.delivered, 0);
        // Each further slot takes a place in the queue, which fetch must wait that much longer for.
        // The groups stay as they are: shifting their bounds could make more ports slower.
        if (slots > 1) {
            for (int32_t &time : state.left)
                time += int32_t(slots) - 1;
            wait_for_places(state);
        }
        return earliest;
    }

    // After a misprediction, whose penalty has passed, the right instruction is just arriving.
    void redirect(FetchState &state, bool mispredicted) const {
        if (words.width != 0)
            state.delivered = mispredicted ? 0 : state.delivered + 1;
        else if (mispredicted)
            state = {};
        state.room = 0;
        state.redirected = 1;
    }

    void advance(FetchState &state, unsigned cycles) const {
        state.delivered -= int32_t(cycles);
        if (words.width != 0) {
            state.delivered = std::max(state.delivered, -int32_t(words.queue));
            return;
        }
        for (int32_t &time : state.left)
            time -= int32_t(cycles) * width;
    }

  private:
    // From a free place in the queue, through fetch and decode.
    static constexpr int to_issue = 2;

    unsigned deliver_words(FetchState &state, const Operation &op, Misses misses) const {
        const unsigned first =
            state.redirected != 0 ? op.pc / words.width : (op.pc - 1) / words.width + 1;
        const unsigned end = (op.pc + op.length - 1) / words.width + 1;
        state.delivered += int(end - first + misses.delay);
        state.redirected = 0;
        return std::max(state.delivered, 0);
    }

    void wait_for_places(FetchState &state) const {
        // This rounds down, since a time in slots can be negative.
        const int freed = state.left.back() / width - int(state.left.back() % width < 0);
        state.delivered = std::max(state.delivered, freed + to_issue);
    }

    unsigned line_bytes;
    int width;
    FetchShape words;
};

} // namespace gfsim
