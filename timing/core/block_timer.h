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

    // Returns the block's cycles.
    [[gnu::always_inline]] uint32_t run(TimedBlock &block, BlockEvents events) {
        Transition *next = latest->followers[follower_place(block, events)];
        if (next->block != &block || next->events != events) [[unlikely]]
            next = find(block, events);
        return take(next);
    }

    // The same where the transfer's outcome is the only event.
    [[gnu::always_inline]] uint32_t run_without_misses(TimedBlock &block, uint32_t outcome) {
        // The place tells the outcome.
        Transition *next = latest->followers[block.first_place ^ outcome];
        if (next->block_without_misses != &block) [[unlikely]]
            next = find(block, {.control = outcome});
        return take(next);
    }

    // Among a transition's followers, that of a case whose transfer has the outcome 0.
    static uint32_t first_place(const TimedBlock &block, BlockEvents events) {
        const uint32_t misses =
            (events.control >> BlockEvents::fetches) + block.last.pc + (events.data << 12);
        return misses * 0x9e3779b9 >> (32 - follower_bits);
    }

    // Whether the runs from now on are tallied. At first they are.
    void set_measuring(bool now);

    // Bring the blocks' tallies up to date.
    void settle();

    // Of the execution just past alone.
    std::vector<Tally> latest_tallies();

  private:
    static constexpr unsigned follower_bits = 3;

    struct Transition {
        explicit Transition(Transition *start) { followers.fill(start); }

        TimedBlock *block = nullptr;
        BlockEvents events;
        uint32_t from = 0;
        uint32_t to = 0;
        // Null where the events have more than an outcome.
        TimedBlock *block_without_misses = nullptr;
        uint32_t cycles = 0;
        uint64_t count = 0;
        // Some that have come next, to save the search. The first transition fills empty places.
        std::array<Transition *, 1 << follower_bits> followers;
    };

    static uint32_t outcome_of(BlockEvents events) {
        return events.control % (1U << BlockEvents::fetches);
    }

    static uint32_t follower_place(const TimedBlock &block, BlockEvents events) {
        return first_place(block, events) ^ outcome_of(events);
    }

    // A transition is counted as it is left. The host finds `next` late, and a store to it would
    // hold up the loads of the next block.
    uint32_t take(Transition *next) {
        latest->count += weight;
        latest = next;
        return next->cycles;
    }

    // The case's entry in the open-addressed index, which holds 0 where the case is new.
    uint32_t &slot(uint32_t state, const TimedBlock &block, const BlockEvents &events);
    void grow_index();

    Transition *find(TimedBlock &block, BlockEvents events);

    uint32_t work_out(TimedBlock &block, const BlockEvents &events);
    void tally(const Transition &transition);
    void restart();

    // The pipeline's states by number, and the steps between them.
    class States;

    std::unique_ptr<States> states;
    size_t capacity;
    Transition *latest = nullptr;
    // 1 while tallying, or else 0.
    uint64_t weight = 1;
    std::vector<Transition> transitions;
    std::vector<uint32_t> index;
};

} // namespace gfsim
