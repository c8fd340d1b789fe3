// The main loop: Spike executes a block, and then the model times it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include <riscv/trap.h>

#include "../model/core.h"
#include "../settings.h"
#include "call_stack.h"
#include "code.h"
#include "fault.h"
#include "files.h"
#include "hart.h"
#include "memory.h"
#include "system_calls.h"
#include "trace.h"

namespace gfsim {

class Simulation {
  public:
    explicit Simulation(const Settings &settings)
        : machine(read_machine(settings)), memory(settings), hart(settings, memory),
          code(settings, machine, memory, hart), files(settings),
          calls(memory, settings.number("function_count"),
                code.function_at(settings.number("entry")), settings.has("listing")),
          core(machine, memory.code_span(), settings.number("remembered_cases")),
          system_calls(hart, memory, files), entry(settings.number("entry")),
          limit(settings.number("max_instructions")) {
        const uint64_t sp = memory.push_arguments(settings.list("argument"), machine.xlen / 8);
        hart.write(reg::sp, sp);
        stack = {Memory::stack.start, sp};
        for (const auto &row : settings.rows("stack"))
            stack = {row[0], row[1]};
        if (settings.has("trace"))
            trace.emplace(settings.number("trace"));
    }

    // Returns the guest's exit status, or throws a Fault that has its pc.
    int run() {
        try {
            const int status = run_blocks();
            core.settle();
            calls.finish(measured());
            return status;
        } catch (trap_t &trap) {
            // An earlier store of this block may have been the first thing to go wrong.
            const size_t index = current->steps.instruction_at(current_step);
            current->steps.find_addresses(addresses.data(), 0);
            check_stores(index);
            const Decoded &trapped = current->instructions[index];
            throw Fault{describe(trap, trapped.bits), trapped.op.pc};
        } catch (Fault &fault) {
            fault.pc = fault.pc != 0 ? fault.pc : current != nullptr ? current->pc : entry;
            throw;
        }
    }

    // A program can also keep a stack in its own data, whose top gfsim does not know.
    [[nodiscard]] bool is_on_known_stack() const {
        return stack.end - hart.registers()[reg::sp] <= stack.end - stack.start;
    }

    [[nodiscard]] uint64_t cycles_saved() const { return core.cycles_saved(); }
    [[nodiscard]] bool met_a_marker() const { return marked; }
    [[nodiscard]] bool is_measuring() const { return weight != 0; }

    Machine machine;
    Memory memory;
    Hart hart;
    Code code;
    Files files;
    CallStack calls;
    std::optional<Trace> trace;
    // Of the whole run, in and out of the measured region.
    Cost total;
    uint64_t peak_stack = 0;

  private:
    [[gnu::noinline]] int run_blocks() {
        const reg_t *const x = hart.registers();
        Block *block = code.at(entry);
        if (block == nullptr)
            throw Fault{"the entry point is not in the code"};
        for (;;) {
            current = block;
            const uint64_t depth = stack.end - (x[reg::sp] - block->stack_growth);
            if (depth > peak_stack && weight != 0 && depth <= stack.end - stack.start)
                peak_stack = depth;

            uint64_t pc = 0;
            if (block->service == Service::none) [[likely]] {
                pc = execute(*block);
                account(*block, pc, pc != block->timed.untaken_pc);
            } else {
                pc = block->pc + (block->length > 0 ? block->timed.last.length : 4);
                if (const std::optional<int> status = serve(*block))
                    return *status;
            }

            Block *const next = code.at(pc);
            if (next == nullptr) [[unlikely]]
                throw Fault{"jump to " + hex(hart.truncated(pc)) + ", which is not code",
                            block->timed.last.pc};
            if (block->timed.last.transfer >= Transfer::call || next->function != block->function)
                calls.follow(
                    block->timed.last,
                    {block->function, next->function, next->pc, static_cast<uint32_t>(x[reg::sp])},
                    measured(), weight);
            block = next;
        }
    }

    [[gnu::always_inline]] uint64_t execute(const Block &block) {
        const reg_t next_pc = block.steps.execute(hart.processor(), block.pc, current_step);
        if (block.steps.find_addresses(addresses.data(), memory.writable_from())) [[unlikely]]
            check_stores(block.length);
        return next_pc;
    }

    [[gnu::always_inline]] void account(Block &block, uint64_t next_pc, bool taken) {
        total.cycles += core.run(block.timed, addresses.data(), next_pc, taken, weight);
        total.instructions += block.length;
        if (total.instructions > limit) [[unlikely]]
            stop_at_limit();
        if (trace && weight != 0) [[unlikely]]
            trace->record(block.timed, addresses.data(), next_pc);
    }

    [[noreturn, gnu::noinline]] void stop_at_limit() const {
        throw Fault{"it passed the limit of " + std::to_string(limit) +
                    " instructions (--max-instructions)"};
    }

    [[gnu::noinline]] std::optional<int> serve(Block &block) {
        if (block.service == Service::region_begin || block.service == Service::region_end) {
            mark(block.service == Service::region_begin);
            return std::nullopt;
        }
        if (block.service == Service::counter) {
            insn_t insn(block.instructions[0].bits);
            const bool upper = (insn.csr() & 0x80) != 0;
            const uint64_t value = (insn.csr() & 3) == 2 ? total.instructions : total.cycles;
            hart.write(insn.rd(), upper ? value >> 32 : value);
        }
        account(block, block.pc + block.timed.last.length,
                block.service == Service::branch_to_next && is_taken(block.instructions[0]));
        return block.service == Service::system_call ? system_calls.serve() : std::nullopt;
    }

    // Ask Spike about the same branch with a target 8 bytes further, which is bit 10 in either
    // length.
    bool is_taken(const Decoded &branch) {
        const Operation &op = branch.op;
        const insn_t further(branch.bits | 1U << 10);
        return hart.semantics_at(op.pc)(hart.processor(), further, op.pc) != op.pc + op.length;
    }

    // Until its first marker a program counts as having none, and is measured whole.
    void mark(bool begin) {
        if (begin == (marked && weight != 0))
            throw Fault{begin ? "a measured region began inside another"
                              : "a measured region ended before it began"};
        if (!marked) {
            core.settle();
            for (Block &block : code.blocks())
                block.timed.tallies.assign(block.length, {});
            calls.restart();
            if (trace)
                trace->restart();
            peak_stack = 0;
            marked = true;
        } else if (!begin) {
            finished_regions = measured();
        }
        region_start = total;
        weight = begin ? 1 : 0;
        core.set_measuring(begin);
    }

    [[nodiscard]] Cost measured() const {
        Cost cost = finished_regions;
        if (weight != 0)
            cost.add_between(region_start, total);
        return cost;
    }

    // Spike knows which pages exist, but not which are read-only.
    [[gnu::noinline]] void check_stores(size_t executed) const {
        const uint32_t *address = addresses.data();
        for (size_t index = 0; index < executed; index++) {
            const Operation &op = current->timed.operations[index];
            if (op.access == Access::store && memory.is_read_only(*address, op.access_bytes)) {
                const std::string what =
                    memory.is_code(*address, op.access_bytes) ? "code" : "constant data";
                throw Fault{bad_access("store to " + what + " at ", *address), op.pc};
            }
            address += op.access != Access::none ? 1 : 0;
        }
    }

    [[nodiscard]] std::string bad_access(const std::string &what, uint64_t address) const {
        constexpr int64_t plausible_frame = 64 << 20;
        const auto sp = static_cast<int64_t>(hart.registers()[reg::sp]);
        const auto bottom = static_cast<int64_t>(stack.start);
        if (sp < bottom && sp > bottom - plausible_frame)
            return "stack overflow, beyond " +
                   std::to_string((stack.end - stack.start + 512) >> 10) + " KiB";
        return what + hex(address);
    }

    [[nodiscard]] std::string describe(trap_t &trap, uint32_t bits) const {
        const uint64_t address = hart.truncated(trap.get_tval());
        switch (trap.cause()) {
        case CAUSE_LOAD_ACCESS:
            return bad_access("load from the unmapped address ", address);
        case CAUSE_STORE_ACCESS:
            return bad_access("store to the unmapped address ", address);
        case CAUSE_ILLEGAL_INSTRUCTION:
            return "illegal instruction " + hex(bits);
        case CAUSE_BREAKPOINT:
            return "ebreak, as from __builtin_trap or a null pointer that the compiler foresaw";
        default:
            return trap.name();
        }
    }

    Core core;
    SystemCalls system_calls;
    uint64_t entry;
    uint64_t limit;
    Range stack{};
    const Block *current = nullptr;
    const Step *current_step = nullptr;
    std::array<uint32_t, max_block_length> addresses{};
    bool marked = false;
    // 1 while measuring, or else 0.
    uint64_t weight = 1;
    Cost region_start;
    Cost finished_regions;
};

} // namespace gfsim
