// One run: Spike executes a block, the core times it, and the profile counts it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "blocks.h"
#include "core/core.h"
#include "guest/code.h"
#include "guest/control.h"
#include "guest/files.h"
#include "guest/hart.h"
#include "guest/memory.h"
#include "guest/system_calls.h"
#include "profile/call_stack.h"
#include "profile/trace.h"
#include "results.h"

class trap_t;

namespace gfsim {

class Simulation {
  public:
    explicit Simulation(const Settings &job);

    Results run();

  private:
    // simulation.cc: the loop, which returns the guest's exit status, and its slow paths.
    int run_blocks();
    uint64_t execute(const Block &block);
    void account(Block &block, uint64_t next_pc, bool taken);
    std::optional<int> serve(Block &block);
    bool is_taken(const Decoded &branch);
    void mark(bool begin);
    [[nodiscard]] Cost measured() const;
    [[noreturn]] void stop_at_limit() const;
    void check_stores(size_t executed) const;
    [[nodiscard]] std::string bad_access(const std::string &what, uint64_t address) const;
    [[nodiscard]] std::string describe(trap_t &trap, uint32_t bits) const;
    int run_to_exit();

    // results.cc
    void report(Results &results) const;

    Machine machine;
    Memory memory;
    Hart hart;
    Code code;
    Files files;
    SystemCalls system_calls;
    Control control;
    Core core;
    CallStack calls;
    std::optional<Trace> trace;
    uint64_t entry;
    uint64_t limit;
    bool is_listing;
    Range stack{};
    uint64_t peak_stack = 0;
    // Of the whole run, in and out of the measured region.
    Cost total;
    const Block *current = nullptr;
    const Step *trapped_step = nullptr;
    std::array<uint32_t, max_block_length> addresses{};
    bool marked = false;
    // 1 while measuring, or else 0.
    uint64_t weight = 1;
    Cost region_start;
    Cost finished_regions;
    Blocks blocks;
};

} // namespace gfsim
