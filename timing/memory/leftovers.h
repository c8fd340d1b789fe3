// The entries of a cache or the target buffer that unmeasured code put there.
//
// As a region begins, their owner marks them so that the next use takes its slow path, which counts
// what the entry saved. A hit on any other entry costs the host nothing more.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gfsim {

class Leftovers {
  public:
    explicit Leftovers(size_t entries) : listed(entries) {}

    [[gnu::always_inline]] void entered(size_t place) {
        if (listed[place] == 0 && !measuring) [[unlikely]]
            list(place);
    }

    // A marked entry was used, and so has lost its mark.
    void used(size_t place, unsigned misses_saved) {
        saved += measuring ? misses_saved : 0;
        entered(place);
    }

    template <typename Mark> void set_measuring(bool now, Mark mark) {
        for (const size_t place : places) {
            mark(place);
            listed[place] = 0;
        }
        places.clear();
        measuring = now;
    }

    [[nodiscard]] uint64_t misses_saved() const { return saved; }

  private:
    [[gnu::noinline]] void list(size_t place) {
        listed[place] = 1;
        places.push_back(place);
    }

    std::vector<uint8_t> listed;
    std::vector<size_t> places;
    uint64_t saved = 0;
    bool measuring = false;
};

} // namespace gfsim
