// What the profile counts.
#pragma once

#include <array>
#include <cstdint>

namespace gfsim {

enum Cause : uint8_t {
    issue,
    dependency,
    load_use,
    unit,
    ports,
    branch,
    fetch,
    icache,
    dcache,
    causes
};

constexpr std::array<const char *, causes> cause_names = {
    "issue", "dependency", "load_use", "unit", "ports", "branch", "fetch", "icache", "dcache"};

// What the measured executions of one instruction came to.
struct Tally {
    uint64_t count = 0;
    std::array<uint64_t, causes> cycles{};
    uint64_t fetch_misses = 0;
    uint64_t data_misses = 0;
    uint64_t lines_from_memory = 0;
    uint64_t mispredictions = 0;

    [[nodiscard]] uint64_t all_cycles() const {
        uint64_t sum = 0;
        for (const uint64_t part : cycles)
            sum += part;
        return sum;
    }

    void add(const Tally &other) {
        count += other.count;
        for (unsigned cause = 0; cause < causes; cause++)
            cycles[cause] += other.cycles[cause];
        fetch_misses += other.fetch_misses;
        data_misses += other.data_misses;
        lines_from_memory += other.lines_from_memory;
        mispredictions += other.mispredictions;
    }
};

struct Cost {
    uint64_t cycles = 0;
    uint64_t instructions = 0;

    void add_between(const Cost &from, const Cost &to) {
        cycles += to.cycles - from.cycles;
        instructions += to.instructions - from.instructions;
    }
};

struct Calls {
    uint64_t count = 0;
    Cost inclusive;
};

} // namespace gfsim
