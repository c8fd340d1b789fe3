#include "block_timer.h"

#include <string_view>
#include <type_traits>
#include <unordered_map>

#include "pipeline.h"

namespace gfsim {

class BlockTimer::States {
  public:
    explicit States(const Machine &machine) : pipeline(machine), hierarchy(machine.hierarchy) {
        number_of({});
    }

    // Step through `block` from the state `from`, and call `visit` with each operation's index,
    // events and cycles.
    template <typename Visit>
    PipelineState step(uint32_t from, const TimedBlock &block, BlockEvents all, Visit visit) const {
        PipelineState state = *by_number[from];
        unsigned lines = 0;
        unsigned accesses = 0;
        for (size_t index = 0; index < block.operations.size(); index++) {
            const Operation &op = block.operations[index];
            Events events;
            for (; uint64_t{block.first_line + lines} * hierarchy.line < op.pc + op.length; lines++)
                events.fetch.add(all.fetch(lines), hierarchy);
            for (unsigned k = 0; k < op.access_count; k++) {
                events.splits += all.splits(accesses);
                events.data.add(all.first_line(accesses), hierarchy);
                events.data.add(all.second_line(accesses++), hierarchy);
            }
            if (&op == &block.operations.back()) {
                events.taken = all.has(BlockEvents::taken);
                events.mispredicted = all.has(BlockEvents::mispredicted);
            }
            visit(index, events, pipeline.step(state, op, events));
        }
        return state;
    }

    uint32_t number_of(const PipelineState &wanted) {
        const auto [entry, added] = numbers.try_emplace(wanted, by_number.size());
        if (added)
            by_number.push_back(&entry->first);
        return entry->second;
    }

    // Forget all states but one, which becomes number 0.
    void keep_only(uint32_t number) {
        const PipelineState kept = *by_number[number];
        by_number.clear();
        numbers.clear();
        number_of(kept);
    }

  private:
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

    Pipeline pipeline;
    HierarchyShape hierarchy;
    std::vector<const PipelineState *> by_number;
    std::unordered_map<PipelineState, uint32_t, AsBytes, AsBytes> numbers;
};

BlockTimer::BlockTimer(const Machine &machine, size_t capacity)
    : states(std::make_unique<States>(machine)), capacity(capacity), index(1024) {
    // Transitions point at each other, and so must never move.
    transitions.reserve(capacity + 2);
    // The first has no block, and only leads to state 0.
    latest = &transitions.emplace_back(transitions.data());
}

BlockTimer::~BlockTimer() = default;

void BlockTimer::set_measuring(bool now) {
    // Leaving `latest` will add the new weight, in place of the one with which it ran.
    latest->count += weight;
    weight = now ? 1 : 0;
    latest->count -= weight;
}

void BlockTimer::settle() {
    latest->count += weight;
    for (Transition &transition : transitions) {
        if (transition.count > 0 && transition.block != nullptr)
            tally(transition);
        transition.count = 0;
    }
    latest->count -= weight;
}

uint32_t &BlockTimer::slot(uint32_t state, const TimedBlock &block, const BlockEvents &events) {
    constexpr uint64_t odd = 0x9e3779b97f4a7c15;
    uint64_t hash =
        (uint64_t{block.last.pc + (uint32_t{block.last.latency} << 16)} << 32 | state) * odd;
    hash = (hash ^ hash >> 32 ^ events.control) * odd;
    hash = (hash ^ hash >> 32 ^ events.rare) * odd;
    hash = (hash ^ hash >> 32 ^ events.data) * odd >> 32;
    for (;; hash++) {
        uint32_t &entry = index[hash & (index.size() - 1)];
        const Transition &known = transitions[entry];
        if (entry == 0 || (known.block == &block && known.from == state && known.events == events))
            return entry;
    }
}

void BlockTimer::grow_index() {
    index.assign(2 * index.size(), 0);
    for (uint32_t number = 1; number < transitions.size(); number++) {
        const Transition &known = transitions[number];
        slot(known.from, *known.block, known.events) = number;
    }
}

BlockTimer::Transition *BlockTimer::find(TimedBlock &block, BlockEvents events) {
    const uint32_t known = slot(latest->to, block, events);
    Transition *const found = &transitions[known != 0 ? known : work_out(block, events)];
    return latest->followers[follower_place(block, events)] = found;
}

uint32_t BlockTimer::work_out(TimedBlock &block, const BlockEvents &events) {
    if (transitions.size() > capacity)
        restart();
    uint32_t cycles = 0;
    const PipelineState after = states->step(
        latest->to, block, events, [&](size_t, const Events &, const CyclesByCause &spent) {
            for (const uint32_t part : spent)
                cycles += part;
        });
    const auto number = static_cast<uint32_t>(transitions.size());
    if (2 * number >= index.size())
        grow_index();
    slot(latest->to, block, events) = number;
    Transition &added = transitions.emplace_back(transitions.data());
    added.block = &block;
    added.events = events;
    added.from = latest->to;
    added.to = states->number_of(after);
    added.block_without_misses =
        events == BlockEvents{.control = outcome_of(events)} ? &block : nullptr;
    added.cycles = cycles;
    return number;
}

void BlockTimer::tally(const Transition &transition) {
    TimedBlock &block = *transition.block;
    const uint64_t times = transition.count;
    const auto add = [&](size_t at, const Events &own, const CyclesByCause &spent) {
        Tally &tally = block.tallies[at];
        tally.count += times;
        for (unsigned cause = 0; cause < causes; cause++)
            tally.cycles[cause] += times * spent[cause];
        tally.fetch_misses += times * own.fetch.count;
        tally.data_misses += times * own.data.count;
        tally.lines_from_memory += times * (own.fetch.from_memory + own.data.from_memory);
        if (own.mispredicted && block.last.transfer != Transfer::none)
            tally.mispredictions += times;
    };
    states->step(transition.from, block, transition.events, add);
}

std::vector<Tally> BlockTimer::latest_tallies() {
    std::vector<Tally> tallies(latest->block->tallies.size());
    Transition once = *latest;
    once.count = 1;
    tallies.swap(once.block->tallies);
    tally(once);
    tallies.swap(once.block->tallies);
    return tallies;
}

void BlockTimer::restart() {
    settle();
    states->keep_only(latest->to);
    transitions.assign(1, Transition(transitions.data()));
    std::fill(index.begin(), index.end(), 0);
    latest = transitions.data();
}

} // namespace gfsim
