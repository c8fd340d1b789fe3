// A basic block as the timing model sees it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "operation.h"
#include "pipeline.h"

namespace gfsim {

// So that BlockEvents has bits for all that can happen in a block.
constexpr unsigned max_block_length = 32;
constexpr unsigned max_block_lines = max_block_length * 4 / 16 + 1;
constexpr unsigned max_block_accesses = 32 - 2 - max_block_lines;

// What the caches and the predictor made of one execution of a block. It is two whole words, so
// that the host keeps it in registers and compares it without branching on its parts.
struct BlockEvents {
    static constexpr unsigned taken = 0;
    static constexpr unsigned mispredicted = 1;
    static constexpr unsigned first_fetch_miss = 2;
    static constexpr unsigned first_double_miss = first_fetch_miss + max_block_lines;

    // A bit each for the transfer's two outcomes, then one for each line whose fetch missed, then
    // one for each load or store that missed in two lines.
    uint32_t control = 0;
    // A bit for each load or store that missed.
    uint32_t data = 0;

    bool operator==(const BlockEvents &) const = default;
};

// What the measured executions of one instruction came to.
struct Tally {
    uint64_t count = 0;
    std::array<uint64_t, causes> cycles{};
    uint64_t fetch_misses = 0;
    uint64_t data_misses = 0;
    uint64_t mispredictions = 0;

    void add(const Tally &other) {
        count += other.count;
        for (unsigned cause = 0; cause < causes; cause++)
            cycles[cause] += other.cycles[cause];
        fetch_misses += other.fetch_misses;
        data_misses += other.data_misses;
        mispredictions += other.mispredictions;
    }
};

struct TimedBlock {
    // A copy of the only operation that can transfer control, to save an indirection.
    Operation last;
    // The pc that follows where `last` is a branch that is not taken. Otherwise 0, which is no pc.
    uint32_t untaken_pc = 0;
    uint32_t first_line = 0;
    uint8_t line_count = 0;
    uint8_t access_count = 0;
    // Whether its lines are in the instruction cache for good.
    bool resident = false;
    // Where the predictor last found this block's target.
    uint32_t target_hint = 0;
    // Each access's size less one.
    std::array<uint8_t, max_block_accesses> access_extents{};
    std::vector<Operation> operations;
    std::vector<Tally> tallies;

    void append(const Operation &op, unsigned line_bytes) {
        if (operations.empty())
            first_line = op.pc / line_bytes;
        line_count = (op.pc + op.length - 1) / line_bytes - first_line + 1;
        if (op.access != Access::none)
            access_extents[access_count++] = op.access_bytes - 1;
        last = op;
        untaken_pc = op.transfer == Transfer::branch ? op.pc + op.length : 0;
        operations.push_back(op);
        tallies.emplace_back();
    }

    // Call `visit` with each operation's index and its share of `all`.
    template <typename Visit>
    void share_out(const BlockEvents &all, unsigned line_bytes, Visit visit) const {
        unsigned lines_fetched = 0;
        unsigned access = 0;
        for (size_t index = 0; index < operations.size(); index++) {
            const Operation &op = operations[index];
            Events events;
            for (; (first_line + lines_fetched) * line_bytes < op.pc + op.length; lines_fetched++)
                events.fetch_misses +=
                    all.control >> BlockEvents::first_fetch_miss >> lines_fetched & 1;
            if (op.access != Access::none) {
                events.data_misses = (all.data >> access & 1) +
                                     (all.control >> BlockEvents::first_double_miss >> access & 1);
                access++;
            }
            if (op.transfer != Transfer::none) {
                events.taken = (all.control >> BlockEvents::taken & 1) != 0;
                events.mispredicted = (all.control >> BlockEvents::mispredicted & 1) != 0;
            }
            visit(index, events);
        }
    }
};

} // namespace gfsim
