// The blocks that the guest has reached, each with what the core keeps of it.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>

#include "core/block.h"
#include "guest/code.h"

namespace gfsim {

class Core;

struct Block : BasicBlock {
    TimedBlock timed;
};

class Blocks {
  public:
    Blocks(const Code &code, const Hart &hart, Core &core);

    // Null where `pc` is not in the code.
    [[gnu::always_inline]] Block *at(reg_t pc) {
        Block *const guess = recent[place_of(pc)];
        return guess->pc == pc ? guess : find(pc);
    }

    [[nodiscard]] const std::deque<Block> &all() const { return kept; }

  private:
    static constexpr size_t places = 1 << 15;

    static size_t place_of(reg_t pc) { return pc / 2 % places; }

    Block *find(reg_t pc);
    Block &keep(BasicBlock cut);

    const Code &code;
    const Hart &hart;
    Core &core;
    std::deque<Block> kept;
    std::map<reg_t, Block *> by_pc;
    // Fills the empty places. No jump leads to its pc, which is odd.
    Block nowhere;
    std::array<Block *, places> recent;
};

} // namespace gfsim
