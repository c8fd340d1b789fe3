// The measured region's control flow, addresses and latencies, for comparing runs with different
// secrets.
//
// A whole trace would take gigabytes. It is cut into stretches that are kept as digests, and a
// second run spells out the one stretch in which two runs first differ.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "../core/operation.h"

namespace gfsim {

class Trace {
  public:
    enum Kind : uint8_t { next, load, store, latency };
    static constexpr std::array<const char *, 4> kind_names{"next", "load", "store", "latency"};

    struct Event {
        uint32_t pc;
        Kind kind;
        // The next instruction's address, the one accessed, or the latency as in an Operation.
        uint32_t value;
    };

    explicit Trace(uint64_t detailed_stretch) : detailed_stretch(detailed_stretch) {}

    [[gnu::noinline]] void record(const std::vector<Operation> &block, const uint32_t *addresses,
                                  uint32_t next_pc) {
        const uint64_t stretch = blocks++ / blocks_per_stretch;
        if (stretch == all_digests.size())
            all_digests.push_back(0);
        uint64_t digest = all_digests.back();
        const auto add = [&](uint32_t pc, Kind kind, uint32_t value) {
            digest = mixed(digest, (uint64_t{pc} << 32 | value) + (uint64_t{kind} << 62));
            if (stretch == detailed_stretch)
                detail.push_back({pc, kind, value});
        };
        for (const Operation &op : block) {
            for (unsigned k = 0; k < op.access_count; k++)
                add(op.pc, op.access == Access::load || k < op.load_count ? load : store,
                    *addresses++);
            if (op.varies)
                add(op.pc, latency, op.latency);
        }
        add(block.back().pc, next, next_pc);
        all_digests.back() = digest;
    }

    void restart() { *this = Trace(detailed_stretch); }

    [[nodiscard]] const std::vector<uint64_t> &digests() const { return all_digests; }
    [[nodiscard]] const std::vector<Event> &events() const { return detail; }

  private:
    static constexpr uint64_t blocks_per_stretch = 4096;

    static uint64_t mixed(uint64_t digest, uint64_t value) {
        digest = (digest ^ value) * 0x9e3779b97f4a7c15;
        return digest ^ digest >> 29;
    }

    uint64_t detailed_stretch;
    uint64_t blocks = 0;
    std::vector<uint64_t> all_digests;
    std::vector<Event> detail;
};

} // namespace gfsim
