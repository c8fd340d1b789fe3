// What the memory hierarchy and the predictor made of an instruction, and of a block.
#pragma once

#include <cstdint>

#include "../memory/level.h"
#include "operation.h"

namespace gfsim {

// An instruction or an access that straddles two lines can miss twice.
struct Misses {
    unsigned count = 0;
    unsigned from_memory = 0;
    unsigned delay = 0;

    void add(Level level, const HierarchyShape &hierarchy) {
        count += level != Level::first ? 1 : 0;
        from_memory += level == Level::memory ? 1 : 0;
        delay += hierarchy.delay(level);
    }
};

struct Events {
    Misses fetch;
    Misses data;
    // The accesses that took two cycles, as they spanned words.
    unsigned splits = 0;
    bool taken = false;
    bool mispredicted = false;
};

// Three whole words, so that the host keeps it in registers and compares it without branching on
// its parts. A level's two bits lie apart, and `rare` is 0 on a machine with one level and no
// splits.
struct BlockEvents {
    static constexpr unsigned max_lines = max_block_length * 4 / 16 + 1;
    static constexpr unsigned taken = 0;
    static constexpr unsigned mispredicted = 1;
    static constexpr unsigned fetches = 2;
    static constexpr unsigned second_lines = fetches + max_lines;
    static constexpr unsigned rare_bits = 3;
    static_assert(second_lines + max_block_accesses <= 32 && rare_bits * max_block_accesses <= 64);

    // A bit each for the transfer's two outcomes, then the low bit of the level of each line
    // fetched, then that of each access's second line.
    uint32_t control = 0;
    // That of each access's first line, then the high bit for each line fetched.
    uint32_t data = 0;
    // For each access: the high bits of its two lines' levels, and whether it was split.
    uint64_t rare = 0;

    void set_fetch(unsigned line, Level level) {
        control |= low(level) << fetches << line;
        data |= high(level) << max_block_accesses << line;
    }

    void set_access(unsigned access, Level first, Level second) {
        data |= low(first) << access;
        control |= low(second) << second_lines << access;
        rare |= uint64_t{high(first) | high(second) << 1} << rare_bits * access;
    }

    void set_split(unsigned access) { rare |= uint64_t{4} << rare_bits * access; }

    // The two lowest bits of `control`.
    static constexpr uint32_t outcome(bool is_taken, bool is_wrong) {
        return uint32_t{is_taken} << taken | uint32_t{is_wrong} << mispredicted;
    }

    [[nodiscard]] Level fetch(unsigned line) const {
        return level(control >> fetches >> line, data >> max_block_accesses >> line);
    }
    [[nodiscard]] Level first_line(unsigned access) const {
        return level(data >> access, rare >> rare_bits * access);
    }
    [[nodiscard]] Level second_line(unsigned access) const {
        return level(control >> second_lines >> access, rare >> rare_bits * access >> 1);
    }
    [[nodiscard]] unsigned splits(unsigned access) const {
        return rare >> rare_bits * access >> 2 & 1;
    }
    [[nodiscard]] bool has(unsigned outcome) const { return (control >> outcome & 1) != 0; }

    bool operator==(const BlockEvents &) const = default;

  private:
    static uint32_t low(Level level) { return uint32_t(level) & 1; }
    static uint32_t high(Level level) { return uint32_t(level) >> 1; }
    static Level level(uint64_t low, uint64_t high) { return Level((low & 1) | (high & 1) << 1); }
};

} // namespace gfsim
