// The whole timing model: blocks pass through the caches and the predictor, then the pipeline.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "block.h"
#include "block_timer.h"
#include "cache.h"
#include "machine.h"
#include "predictor.h"

namespace gfsim {

class Core {
  public:
    // All code lies in a span of `code_bytes`.
    Core(const Machine &machine, uint64_t code_bytes, size_t remembered_cases)
        : machine(machine), line_shift(std::countr_zero(machine.line)),
          code_fits(code_bytes + machine.line <= machine.icache.size),
          instructions(machine.icache, machine.line), data(machine.dcache, machine.line),
          predictor(machine.predictor), timer(machine, remembered_cases) {}

    // Time one execution of `block`, whose loads and stores went to `addresses`. `taken` is of its
    // transfer, if it has one.
    [[gnu::always_inline]] uint32_t run(TimedBlock &block, const uint32_t *addresses,
                                        uint32_t next_pc, bool taken, uint64_t weight) {
        BlockEvents events;
        if (!block.resident && instructions.exists())
            events.control = fetch(block) << BlockEvents::first_fetch_miss;
        if (block.access_count > 0 && data.exists())
            access(block, addresses, events);
        if (block.last.transfer != Transfer::none) {
            const bool wrong = predictor.mispredicts(block.last, next_pc, taken, block.target_hint);
            events.control |= uint32_t{taken} << BlockEvents::taken;
            events.control |= uint32_t{wrong} << BlockEvents::mispredicted;
        }
        return timer.run(block, events, weight);
    }

    // Bring the blocks' tallies up to date.
    void settle() { timer.settle(); }

    // A region begins or ends.
    void set_measuring(bool now) {
        measuring = now;
        instructions.set_measuring(now);
        data.set_measuring(now);
        predictor.set_measuring(now);
        for (TimedBlock *block : resident_unmeasured)
            block->resident = false;
        resident_unmeasured.clear();
    }

    // The price of the misses and mispredictions that unmeasured code has spared the regions.
    [[nodiscard]] uint64_t cycles_saved() const {
        return (instructions.misses_saved() + data.misses_saved()) * machine.line_fill() +
               predictor.mispredictions_saved() * machine.mispredict_penalty;
    }

  private:
    [[gnu::always_inline]] uint32_t fetch(TimedBlock &block) {
        if (code_fits)
            make_resident(block);
        uint32_t misses = 0;
        const uint32_t first = block.first_line;
        for (unsigned k = 0, count = block.line_count; k < count; k++) {
            if (instructions.misses(first + k))
                misses |= 1U << k;
        }
        return misses;
    }

    [[gnu::noinline]] void make_resident(TimedBlock &block) {
        block.resident = true;
        if (!measuring)
            resident_unmeasured.push_back(&block);
    }

    [[gnu::always_inline]] void access(const TimedBlock &block, const uint32_t *addresses,
                                       BlockEvents &events) {
        for (unsigned k = 0, count = block.access_count; k < count; k++) {
            const uint32_t first = addresses[k] >> line_shift;
            const uint32_t last = (addresses[k] + block.access_extents[k]) >> line_shift;
            if (last != first || !data.plainly_hits(first)) [[unlikely]] {
                const unsigned misses = missing_lines(first, last);
                events.data |= uint32_t{misses > 0} << k;
                events.control |= uint32_t{misses > 1} << BlockEvents::first_double_miss << k;
            }
        }
    }

    [[gnu::noinline]] unsigned missing_lines(uint32_t first, uint32_t last) {
        unsigned misses = 0;
        for (uint32_t line = first; line <= last; line++)
            misses += data.misses(line) ? 1 : 0;
        return misses;
    }

    const Machine &machine;
    unsigned line_shift;
    // Then no line of code ever replaces another.
    bool code_fits;
    Cache instructions;
    Cache data;
    Predictor predictor;
    BlockTimer timer;
    bool measuring = false;
    // These must look at their lines again in the next region, where those may be leftovers.
    std::vector<TimedBlock *> resident_unmeasured;
};

} // namespace gfsim
