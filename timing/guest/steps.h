// A block as calls into Spike, and the way to its loads' and stores' addresses afterwards.
//
// Most base registers still hold their value when the block ends. Only the others cost a step,
// which keeps a copy.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../core/operation.h"
#include "decoder.h"
#include "hart.h"

namespace gfsim {

struct Step {
    Semantics execute;
    insn_t insn;
};

class Steps {
  public:
    void prepare(const std::vector<Decoded> &instructions, const Hart &hart);

    // Returns the next pc. If Spike throws a trap, `trapped` tells where.
    [[gnu::always_inline]] reg_t execute(processor_t *processor, reg_t pc,
                                         const Step *&trapped) const {
        const Step *step = steps.data();
        const Step *const end = step + steps.size();
        try {
            do
                pc = step->execute(processor, step->insn, pc);
            while (++step != end);
        } catch (...) {
            trapped = step;
            throw;
        }
        return pc;
    }

    // Of the execution just past. Returns whether a store went below `floor`.
    [[gnu::always_inline]] bool find_addresses(uint32_t *addresses, uint32_t floor) const {
        uint32_t lowest_store = UINT32_MAX;
        for (const Base &base : bases) {
            const uint32_t address = static_cast<uint32_t>(*base.value) + base.offset;
            *addresses++ = address;
            lowest_store = std::min(lowest_store, address | base.ones_for_load);
        }
        return lowest_store < floor;
    }

    // The index in the block of the instruction that `step` executes.
    [[nodiscard]] size_t instruction_at(const Step *step) const;

  private:
    struct Base {
        const reg_t *value;
        uint32_t offset;
        uint32_t ones_for_load;
    };

    static reg_t keep_copy(processor_t * /*processor*/, insn_t which, reg_t pc);

    // One block runs at a time, so all share these.
    static inline std::array<reg_t, max_block_length> copies{};
    static inline const reg_t *registers = nullptr;

    std::vector<Step> steps;
    std::vector<Base> bases;
};

} // namespace gfsim
