// The measured region's control flow and addresses, for comparing runs with different secrets.
//
// A whole trace would take gigabytes. It is cut into stretches that are kept as digests, and a
// second run spells out the one stretch in which two runs first differ.
#pragma once

#include <cstdint>
#include <vector>

#include "../core/operation.h"

namespace gfsim {

class Trace {
  public:
    struct Event {
        uint32_t pc;
        bool is_access;
        // The address accessed, or else the next instruction's.
        uint32_t address;
    };

    explicit Trace(uint64_t detailed_stretch) : detailed_stretch(detailed_stretch) {}

    [[gnu::noinline]] void record(const std::vector<Operation> &block, const uint32_t *addresses,
                                  uint32_t next_pc) {
        const uint64_t stretch = blocks++ / blocks_per_stretch;
        if (stretch == all_digests.size())
            all_digests.push_back(0);
        uint64_t digest = all_digests.back();
        const uint32_t *address = addresses;
        for (const Operation &op : block) {
            if (op.access != Access::none)
                digest = mixed(digest, *address++);
        }
        all_digests.back() = mixed(digest, uint64_t{block.back().pc} << 32 | next_pc);
        if (stretch != detailed_stretch)
            return;
        for (const Operation &op : block) {
            if (op.access != Access::none)
                detail.push_back({op.pc, true, *addresses++});
        }
        detail.push_back({block.back().pc, false, next_pc});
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
