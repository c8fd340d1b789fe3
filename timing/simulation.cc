#include "simulation.h"

#include <memory>

#include <riscv/trap.h>

#include "settings.h"

namespace gfsim {

Simulation::Simulation(const Settings &job)
    : machine(read_machine(job["machine"])), memory(job["program"]), hart(job["isa"], memory),
      code(job, machine, memory, hart), files(job), system_calls(hart, memory, files),
      control(hart), core(machine, job, Memory::address_space, memory.code_span()),
      calls(memory, job["program"]["function_count"].number(),
            code.function_at(job["program"]["entry"].number()), job["listing"].flag()),
      entry(job["program"]["entry"].number()), limit(job["max_instructions"].number()),
      is_listing(job["listing"].flag()), blocks(code, hart, core) {
    std::vector<std::string> arguments;
    for (const Settings &argument : job["arguments"].list())
        arguments.push_back(argument.bytes());
    const uint64_t sp = memory.push_arguments(arguments, machine.xlen / 8);
    hart.write(reg::sp, sp);
    const Settings own_stack = job["program"]["stack"];
    stack = own_stack.is_null() ? Range{Memory::stack.start, sp} : read_range(own_stack);
    if (!job["trace"].is_null())
        trace.emplace(job["trace"].number());
}

[[gnu::always_inline]] inline uint64_t Simulation::execute(const Block &block) {
    const reg_t next_pc = block.steps.execute(hart.processor(), block.pc, trapped_step);
    if (block.steps.find_addresses(addresses.data(), memory.writable_from())) [[unlikely]]
        check_stores(block.length);
    return next_pc;
}

[[gnu::always_inline]] inline void Simulation::account(Block &block, uint64_t next_pc, bool taken) {
    total.cycles += core.run(block.timed, addresses.data(), next_pc, taken);
    total.instructions += block.length;
    if (total.instructions > limit) [[unlikely]]
        stop_at_limit();
    if (trace && weight != 0) [[unlikely]]
        trace->record(block.timed.operations, addresses.data(), next_pc);
}

inline Cost Simulation::measured() const {
    Cost cost = finished_regions;
    if (weight != 0)
        cost.add_between(region_start, total);
    return cost;
}

[[gnu::noinline]] int Simulation::run_blocks() {
    const reg_t *const x = hart.registers();
    Block *block = blocks.at(hart.extended(entry));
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
            account(*block, pc, static_cast<uint32_t>(pc) != block->timed.untaken_pc);
        } else {
            pc = block->pc + (block->length > 0 ? block->timed.last.length : 4);
            if (const std::optional<int> status = serve(*block))
                return *status;
        }

        Block *const next = blocks.at(pc);
        if (next == nullptr) [[unlikely]]
            throw Fault{"jump to " + hex(hart.truncated(pc)) + ", which is not code",
                        block->timed.last.pc};
        if (block->timed.last.transfer >= Transfer::call || next->function != block->function)
            calls.follow(block->timed.last,
                         {block->function, next->function, static_cast<uint32_t>(pc),
                          static_cast<uint32_t>(x[reg::sp])},
                         measured(), weight);
        block = next;
    }
}

[[gnu::noinline]] void Simulation::stop_at_limit() const {
    throw Fault{"it passed the limit of " + std::to_string(limit) +
                " instructions (--max-instructions)"};
}

[[gnu::noinline]] std::optional<int> Simulation::serve(Block &block) {
    if (block.service == Service::region_begin || block.service == Service::region_end) {
        mark(block.service == Service::region_begin);
        return std::nullopt;
    }
    if (block.service == Service::control)
        control.execute(block.instructions[0], total);
    account(block, block.pc + block.timed.last.length,
            block.service == Service::branch_to_next && is_taken(block.instructions[0]));
    return block.service == Service::system_call ? system_calls.serve() : std::nullopt;
}

// Ask Spike about the same branch with a target 8 bytes further, which is bit 10 in either
// length.
bool Simulation::is_taken(const Decoded &branch) {
    const Operation &op = branch.op;
    const insn_t further(branch.bits | 1U << 10);
    return hart.semantics_at(op.pc)(hart.processor(), further, op.pc) != op.pc + op.length;
}

// Until its first marker a program counts as having none, and is measured whole.
void Simulation::mark(bool begin) {
    if (begin == (marked && weight != 0))
        throw Fault{begin ? "a measured region began inside another"
                          : "a measured region ended before it began"};
    if (!marked) {
        core.clear_tallies();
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

// Spike knows which pages exist, but not which are read-only.
[[gnu::noinline]] void Simulation::check_stores(size_t executed) const {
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

std::string Simulation::bad_access(const std::string &what, uint64_t address) const {
    constexpr int64_t plausible_frame = 64 << 20;
    const auto sp = static_cast<int64_t>(hart.registers()[reg::sp]);
    const auto bottom = static_cast<int64_t>(stack.start);
    if (sp < bottom && sp > bottom - plausible_frame)
        return "stack overflow, beyond " + std::to_string((stack.end - stack.start + 512) >> 10) +
               " KiB";
    return what + hex(address);
}

std::string Simulation::describe(trap_t &trap, uint32_t bits) const {
    const uint64_t address = hart.truncated(trap.get_tval());
    switch (trap.cause()) {
    case CAUSE_LOAD_ACCESS:
        return bad_access("load from the unmapped address ", address);
    case CAUSE_STORE_ACCESS:
        return bad_access("store to the unmapped address ", address);
    case CAUSE_ILLEGAL_INSTRUCTION:
        return code.name_illegal(bits);
    case CAUSE_BREAKPOINT:
        return "ebreak, as from __builtin_trap or a null pointer that the compiler foresaw";
    default:
        return trap.name();
    }
}

int Simulation::run_to_exit() {
    try {
        const int status = run_blocks();
        core.finish();
        calls.finish(measured());
        return status;
    } catch (trap_t &trap) {
        size_t index = 0;
        if (current->service == Service::none) {
            // An earlier store of this block may have been the first thing to go wrong.
            index = current->steps.instruction_at(trapped_step);
            current->steps.find_addresses(addresses.data(), 0);
            check_stores(index);
        }
        const Decoded &trapped = current->instructions[index];
        throw Fault{describe(trap, trapped.bits), trapped.op.pc};
    } catch (Fault &fault) {
        if (fault.pc == 0)
            fault.pc = current != nullptr ? hart.truncated(current->pc) : entry;
        throw;
    }
}

Results Simulation::run() {
    Results results;
    try {
        results.exit_code = run_to_exit();
        report(results);
    } catch (const Fault &fault) {
        results.fault = fault;
    }
    results.not_opened.assign(files.not_opened().begin(), files.not_opened().end());
    return results;
}

Results simulate(const Settings &job) {
    return std::make_unique<Simulation>(job)->run();
}

} // namespace gfsim
