// Counts the measured region's cycles by instruction, from the times at which a core retires them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

namespace gfsim {

class Meter {
  public:
    enum class Role : uint8_t { ordinary, region_begin, region_end, counter };

    struct Site {
        Role role = Role::ordinary;
        uint64_t executions = 0;
        uint64_t cycles = 0;
    };

    explicit Meter(bool is_tracing) : is_tracing(is_tracing) {}

    // `cycles` have passed since the instruction before.
    void retire(uint32_t pc, uint64_t cycles) {
        Site &site = sites[pc];
        instructions++;
        read_counter |= site.role == Role::counter;
        if (site.role == Role::region_begin) {
            begin();
        } else if (site.role == Role::region_end) {
            // One cycle is the marker's own. The others are what a last jump, say, still cost.
            charge(std::max<uint64_t>(cycles, 1) - 1);
            is_measuring = false;
        } else if (is_measuring) {
            site.executions++;
            latest = &site;
            if (is_tracing)
                trace.emplace_back(pc, 0);
            charge(cycles);
        }
    }

    std::unordered_map<uint32_t, Site> sites;
    // The address and cycles of each measured instruction in turn.
    std::vector<std::pair<uint32_t, uint64_t>> trace;
    // Of the whole program, with its markers.
    uint64_t instructions = 0;
    bool read_counter = false;

  private:
    // Until its first marker a program counts as having none, and is measured whole.
    void begin() {
        if (!std::exchange(met_a_marker, true)) {
            for (auto &[pc, site] : sites)
                site = {site.role};
            trace.clear();
        }
        is_measuring = true;
        latest = nullptr;
    }

    void charge(uint64_t cycles) {
        if (latest == nullptr)
            return;
        latest->cycles += cycles;
        if (is_tracing)
            trace.back().second += cycles;
    }

    bool is_tracing;
    bool is_measuring = true;
    bool met_a_marker = false;
    Site *latest = nullptr;
};

} // namespace gfsim
