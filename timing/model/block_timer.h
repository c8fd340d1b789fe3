// The pipeline, run once for each distinct case of a block and remembered from then on.
//
// A block's cycles and the state that it leaves depend only on the state that it finds and on its
// events. Programs meet few such cases, so most blocks cost one comparison, and the result is
// exactly that of stepping through every instruction.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "block.h"
#include "pipeline.h"

namespace gfsim {

class BlockTimer {
  public:
    // `capacity` bounds the cases kept, and so the memory. It changes no result.
    BlockTimer(const Machine &machine, size_t capacity)
        : pipeline(machine), line_bytes(machine.line), capacity(capacity),
          index(std::bit_ceil(2 * capacity + 2)) {
        // Transitions point at each other, and so must never move.
        transitions.reserve(capacity + 2);
        restart(PipelineState{});
    }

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
    void settle() {
        for (Transition &transition : transitions) {
            if (transition.count > 0)
                tally(transition);
            transition.count = 0;
        }
    }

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
            (events.control >> BlockEvents::first_fetch_miss) + block.last.pc + (events.data << 12);
        const uint32_t outcomes = events.control % (1U << BlockEvents::first_fetch_miss);
        return misses * 0x9e3779b9 >> (32 - follower_bits) ^ outcomes;
    }

    static_assert(std::has_unique_object_representations_v<PipelineState>);
    struct AsBytes {
        static std::string_view bytes(const PipelineState &state) {
            return {reinterpret_cast<const char *>(&state), sizeof state};
        }
        size_t operator()(const PipelineState &state) const {
            return std::hash<std::string_view>{}(bytes(state));
        }
        bool operator()(const PipelineState &a, const PipelineState &b) const {
            return bytes(a) == bytes(b);
        }
    };

    // The case's entry in the open-addressed index, which holds 0 where the case is new.
    uint32_t &slot(const TimedBlock &block, const BlockEvents &events) {
        constexpr uint64_t odd = 0x9e3779b97f4a7c15;
        const uint32_t state = latest->to;
        uint64_t hash = (uint64_t{block.last.pc} << 32 | state) * odd;
        hash = (hash ^ hash >> 32 ^ events.control) * odd;
        hash = (hash ^ hash >> 32 ^ events.data) * odd >> 32;
        for (;; hash++) {
            uint32_t &entry = index[hash & (index.size() - 1)];
            const Transition &known = transitions[entry];
            if (entry == 0 ||
                (known.block == &block && known.from == state && known.events == events))
                return entry;
        }
    }

    [[gnu::noinline]] Transition *find(TimedBlock &block, BlockEvents events) {
        const uint32_t known = slot(block, events);
        Transition *const found = &transitions[known != 0 ? known : work_out(block, events)];
        return latest->followers[follower_place(block, events)] = found;
    }

    [[gnu::noinline]] uint32_t work_out(TimedBlock &block, const BlockEvents &events) {
        PipelineState working = *states[latest->to];
        if (transitions.size() > capacity)
            restart(working);
        uint32_t cycles = 0;
        block.share_out(events, line_bytes, [&](size_t at, const Events &own) {
            for (const uint32_t part : pipeline.step(working, block.operations[at], own))
                cycles += part;
        });
        const auto number = static_cast<uint32_t>(transitions.size());
        slot(block, events) = number;
        transitions.push_back({&block, events, latest->to, number_of(working), cycles});
        return number;
    }

    void tally(const Transition &transition) {
        TimedBlock &block = *transition.block;
        const uint64_t times = transition.count;
        PipelineState working = *states[transition.from];
        block.share_out(transition.events, line_bytes, [&](size_t at, const Events &own) {
            const CyclesByCause spent = pipeline.step(working, block.operations[at], own);
            Tally &tally = block.tallies[at];
            tally.count += times;
            for (unsigned cause = 0; cause < causes; cause++)
                tally.cycles[cause] += times * spent[cause];
            tally.fetch_misses += times * own.fetch_misses;
            tally.data_misses += times * own.data_misses;
            tally.mispredictions += own.mispredicted ? times : 0;
        });
    }

    uint32_t number_of(const PipelineState &wanted) {
        const auto [entry, added] = state_numbers.try_emplace(wanted, states.size());
        if (added)
            states.push_back(&entry->first);
        return entry->second;
    }

    void restart(const PipelineState &current) {
        settle();
        // The first transition has no block, and only leads to the current state.
        transitions.assign(1, Transition{});
        std::fill(index.begin(), index.end(), 0);
        states.clear();
        state_numbers.clear();
        latest = transitions.data();
        latest->to = number_of(current);
    }

    Pipeline pipeline;
    unsigned line_bytes;
    size_t capacity;
    Transition *latest = nullptr;
    std::vector<Transition> transitions;
    std::vector<uint32_t> index;
    std::vector<const PipelineState *> states;
    std::unordered_map<PipelineState, uint32_t, AsBytes, AsBytes> state_numbers;
};

} // namespace gfsim
