// The guest's code, cut into basic blocks.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "decoder.h"
#include "hart.h"
#include "memory.h"
#include "steps.h"

namespace gfsim {

// The instructions that the driver carries out itself. Each is a block of its own.
enum class Service : uint8_t {
    none,
    system_call,
    control,
    fence_i,
    branch_to_next,
    region_begin,
    region_end
};

struct BasicBlock {
    Steps steps;
    // As Spike holds it.
    reg_t pc = 0;
    uint32_t length = 0;
    uint32_t function = 0;
    // How far the block takes sp below its value on entry.
    int32_t stack_growth = 0;
    Service service = Service::none;
    // A marker has none.
    std::vector<Decoded> instructions;
};

class Code {
  public:
    Code(const Settings &job, const Machine &machine, const Memory &memory, const Hart &hart);

    // Nothing where `start` is not in the code.
    [[nodiscard]] std::optional<BasicBlock> cut(uint64_t start) const;
    [[nodiscard]] uint32_t function_at(uint64_t pc) const;
    [[nodiscard]] std::string name_illegal(uint32_t bits) const;

  private:
    [[nodiscard]] std::optional<uint32_t> bits_at(uint64_t pc) const;
    void fill(BasicBlock &block) const;

    const Memory &memory;
    const Hart &hart;
    Decoder decoder;
    // The function of every address from each key up to the next. The first key is 0.
    std::map<uint64_t, uint32_t> function_from;
};

} // namespace gfsim
