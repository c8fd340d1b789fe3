// The levels of the memory hierarchy, and their shapes.
#pragma once

#include <cstdint>

namespace gfsim {

// Where a line was found. On a machine without a cache, every line is at the first level.
enum class Level : uint8_t { first, memory };

// A size of 0 stands for no cache.
struct CacheShape {
    unsigned size;
    unsigned ways;
};

struct HierarchyShape {
    CacheShape icache;
    CacheShape dcache;
    unsigned line;
    unsigned memory_latency;
    unsigned bus_width;

    // The cycles that a line from `level` takes longer than one from the first.
    [[nodiscard]] unsigned delay(Level level) const {
        return level == Level::first ? 0 : memory_latency + (line + bus_width - 1) / bus_width;
    }
};

} // namespace gfsim
