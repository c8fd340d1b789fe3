// The pipeline, run once for each distinct case of a block and remembered from then on.
//
// A block's cycles and the state that it leaves depend only on the state that it finds and on its
// events. Programs meet few such cases, so most blocks cost one comparison, and the result is
// exactly that of stepping through every instruction.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "block.h"
#include "events.h"
#include "machine.h"

namespace gfsim {

class BlockTimer {
  public:
    // `capacity` bounds the cases kept, and so the memory. It changes no result.
    BlockTimer(const Machine &machine, size_t capacity);
    ~BlockTimer();

    // Returns the block's cycles. `weight` is 1 in the measured region and 0 outside it.
    [[gnu::always_inline]] uint32_t run(TimedBlock &block, BlockEvents events, uint64_t weight) {
        Transition *next = latest->followers[follower_place(block, events)];
        if (next == nullptr || next->block != &block || next->events != events) [[unlikely]]
            next = find(block, events);
        latest = next;
        next->count += weight;
        return next->cycles;
    }

    // Bring the blocks' tallies up to date.
    void settle();

    // Of the execution just past alone.
    std::vector<Tally> latest_tallies();

  private:
    static constexpr unsigned follower_bits = 3;

    struct Transition {
        TimedBlock *block = nullptr;
        BlockEvents events;
        uint32_t from = 0;
        uint32_t to = 0;
        uint32_t cycles = 0;
        uint64_t count = 0;
        // Some that have come next, to save the search.
        std::array<Transition *, 1 << follower_bits> followers{};
    };

    static uint32_t follower_place(const TimedBlock &block, BlockEvents events) {
        const uint32_t misses =
            (events.control >> BlockEvents::fetches) + block.last.pc + (events.data << 12);
        const uint32_t outcomes = events.control % (1U << BlockEvents::fetches);
        return misses * 0x9e3779b9 >> (32 - follower_bits) ^ outcomes;
    }

    // The case's entry in the open-addressed index, which holds 0 where the case is new.
    uint32_t &slot(const TimedBlock &block, const BlockEvents &events);

    Transition *find(TimedBlock &block, BlockEvents events);

    uint32_t work_out(TimedBlock &block, const BlockEvents &events);
    void tally(const Transition &transition);
    void restart();

    // The pipeline's states by number, and the steps between them.
    class States;

    std::unique_ptr<States> states;
    size_t capacity;
    Transition *latest = nullptr;
    std::vector<Transition> transitions;
    std::vector<uint32_t> index;
};

} // namespace gfsim
