// What the memory hierarchy and the predictor made of an instruction, and of a block.
#pragma once

#include <cstdint>

#include "../memory/level.h"
#include "operation.h"

namespace gfsim {

// An instruction or an access that straddles two lines can miss twice.
struct Misses {
    unsigned count = 0;
    unsigned delay = 0;

    void add(Level level, const HierarchyShape &hierarchy) {
        count += level != Level::first ? 1 : 0;
        delay += hierarchy.delay(level);
    }
};

struct Events {
    Misses fetch;
    Misses data;
    bool taken = false;
    bool mispredicted = false;
};

// Two whole words, so that the host keeps it in registers and compares it without branching on its
// parts. A line's level takes one bit, which is enough for two levels.
struct BlockEvents {
    static constexpr unsigned max_lines = max_block_length * 4 / 16 + 1;
    static constexpr unsigned taken = 0;
    static constexpr unsigned mispredicted = 1;
    static constexpr unsigned fetches = 2;
    static constexpr unsigned second_lines = fetches + max_lines;
    static_assert(second_lines + max_block_accesses <= 32);

    // A bit each for the transfer's two outcomes, then the level of each line fetched, then that of
    // each access's second line.
    uint32_t control = 0;
    // The level of each access's first line.
    uint32_t data = 0;

    void set_fetch(unsigned line, Level level) { control |= uint32_t(level) << fetches << line; }

    void set_access(unsigned access, Level first, Level second) {
        data |= uint32_t(first) << access;
        control |= uint32_t(second) << second_lines << access;
    }

    void set_transfer(bool is_taken, bool is_wrong) {
        control |= uint32_t{is_taken} << taken | uint32_t{is_wrong} << mispredicted;
    }

    [[nodiscard]] Level fetch(unsigned line) const { return Level(control >> fetches >> line & 1); }
    [[nodiscard]] Level first_line(unsigned access) const { return Level(data >> access & 1); }
    [[nodiscard]] Level second_line(unsigned access) const {
        return Level(control >> second_lines >> access & 1);
    }
    [[nodiscard]] bool has(unsigned outcome) const { return (control >> outcome & 1) != 0; }

    bool operator==(const BlockEvents &) const = default;
};

} // namespace gfsim
