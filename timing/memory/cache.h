// A set-associative cache: least recently used, and write-allocate. Write-backs cost no cycles.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "../sparse_array.h"
#include "leftovers.h"
#include "level.h"

namespace gfsim {

class Cache {
  public:
    Cache(CacheShape shape, unsigned line_bytes, uint64_t address_space)
        : ways(shape.ways), sets(shape.size == 0 ? 0 : shape.size / line_bytes / ways),
          stamps(address_space / line_bytes), residents(size_t{sets} * ways, no_line),
          leftovers(residents.size()) {}

    [[nodiscard]] bool exists() const { return sets != 0; }

    // Returns whether the line had to be brought in. Every line of memory has a stamp, so a hit
    // costs the same at any associativity.
    bool misses(uint32_t line) { return !plainly_hits(line) && look_closer(line); }

    // If not, the line is absent or a leftover, and nothing has changed.
    bool plainly_hits(uint32_t line) {
        uint64_t &stamp = stamps[line];
        if ((stamp & plain) == 0) [[unlikely]]
            return false;
        stamp = clock += 2;
        return true;
    }

    void set_measuring(bool now) {
        leftovers.set_measuring(now, [&](size_t way) { stamps[residents[way]] &= ~plain; });
    }

    [[nodiscard]] uint64_t misses_saved() const { return leftovers.misses_saved(); }

  private:
    // The first page is never mapped, so its lines can stand for an empty way.
    static constexpr uint32_t no_line = 0;
    // The bit that a leftover's stamp lacks.
    static constexpr uint64_t plain = 1;

    [[gnu::noinline]] bool look_closer(uint32_t line) {
        uint32_t *const set = &residents[size_t{line & (sets - 1)} * ways];
        const bool absent = stamps[line] == 0;
        if (absent) {
            uint32_t *const victim =
                ways == 1 ? set : std::min_element(set, set + ways, [&](uint32_t a, uint32_t b) {
                    return stamps[a] < stamps[b];
                });
            stamps[*victim] = 0;
            *victim = line;
            leftovers.entered(victim - residents.data());
        } else {
            leftovers.used(std::find(set, set + ways, line) - residents.data(), 1);
        }
        stamps[line] = clock += 2;
        return absent;
    }

    unsigned ways;
    unsigned sets;
    // The time of a line's last use, or 0 where it is not in the cache.
    SparseArray<uint64_t> stamps;
    std::vector<uint32_t> residents;
    uint64_t clock = plain;
    Leftovers leftovers;
};

} // namespace gfsim
