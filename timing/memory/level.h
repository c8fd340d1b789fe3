// The levels of the memory hierarchy, and their shapes.
#pragma once

#include <cstdint>

namespace gfsim {

// Where a line was found. On a machine without a cache, every line is at the first level.
// The low bit is set for a miss of the first level, and the high one for a hit in the second.
enum class Level : uint8_t { first = 0, memory = 1, second = 3 };

// A size of 0 stands for no cache.
struct CacheShape {
    unsigned size;
    unsigned ways;
};

struct HierarchyShape {
    CacheShape icache;
    CacheShape dcache;
    CacheShape l2;
    bool write_allocate;
    unsigned line;
    // 0 without a second level.
    unsigned l2_latency;
    unsigned memory_latency;
    unsigned bus_width;

    // The cycles that a line from `level` takes longer than one from the first.
    [[nodiscard]] unsigned delay(Level level) const {
        if (level == Level::memory)
            return l2_latency + memory_latency + (line + bus_width - 1) / bus_width;
        return level == Level::second ? l2_latency : 0;
    }
};

} // namespace gfsim
