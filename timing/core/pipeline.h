// The in-order pipeline: a scoreboard, functional units and register ports.
//
// More ports, more units and shorter latencies must never cost cycles. So what an instruction waits
// for does not depend on the ports, and each time that it sets can only grow with the slot in which
// it issues.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <stdexcept>

#include "../profile/tally.h"
#include "events.h"
#include "front_end.h"
#include "machine.h"
#include "operation.h"

namespace gfsim {

using CyclesByCause = std::array<uint32_t, causes>;

// All that the past can tell about the future. Times count from the latest issue and stop at 0, so
// the same states recur and block_timer.h can remember what follows from each. States are compared
// as bytes: leave no padding, and keep nothing that no longer matters.
struct PipelineState {
    std::array<uint16_t, register_count> register_ready{};
    std::array<uint16_t, max_unit_instances> unit_free{};
    // With a retire_delay: when each integer register's latest writer retires, and in the place of
    // x0, when the latest instruction does.
    std::array<uint16_t, 32> retired{};
    // A bit for each register that is waiting for a load.
    std::array<uint64_t, 2> loading{};
    // The issue slots left in the cycle of the latest issue.
    uint8_t free_slots = 0;
    // Until when a unit blocks the others, and which one.
    uint8_t blocker = 0;
    uint16_t others_blocked = 0;
    FetchState fetched;
};

class Pipeline {
  public:
    explicit Pipeline(const Machine &machine)
        : machine(machine), memory(machine.units[machine.find_unit("mem")]), front_end(machine) {}

    // Issue one instruction. Returns the cycles that it adds to the run.
    CyclesByCause step(PipelineState &state, const Operation &op, const Events &events) const {
        CyclesByCause spent{};
        const Unit &kind = machine.units[op.unit];
        uint16_t &instance = first_free(state, kind);
        // An instruction of another unit needs the memory unit too.
        uint16_t *const memory_instance =
            op.access_count > 0 && &kind != &memory ? &first_free(state, memory) : nullptr;
        const unsigned slots = std::max({1U, divide_up(op.source_count, machine.read_ports),
                                         divide_up(op.result_count, machine.write_ports)});

        unsigned start = state.free_slots > 0 ? 0 : 1;
        const auto wait_until = [&](unsigned cycle, Cause cause) {
            if (cycle > start) {
                spent[cause] += cycle - std::max(start, 1U);
                start = cycle;
            }
        };
        const unsigned delivered = front_end.deliver(state.fetched, op, slots, events.fetch);
        if (events.fetch.count > 0)
            wait_until(delivered, icache);
        const auto wait_for = [&](unsigned source, int grace) {
            wait_until(std::max(state.register_ready[source] - grace, 0),
                       (state.loading[source / 64] & bit_of(source)) != 0 ? load_use : dependency);
        };
        for (unsigned k = 0; k < op.source_count; k++)
            wait_for(op.sources[k], k < early_sources() ? 0 : 1);
        for_each(op.portless_sources, [&](unsigned source) { wait_for(source, 0); });
        for_each_state(op.state_sources, [&](unsigned source) { wait_for(source, 0); });
        if (machine.early_jumps && op.transfer > Transfer::branch && op.source_count > 0)
            wait_for(op.sources[0], -1);
        for (unsigned k = 0; k < op.result_count; k++)
            wait_until(op.results[k] != 0 ? state.retired[op.results[k]] : 0, dependency);
        if (op.unit != state.blocker)
            wait_until(state.others_blocked, unit);
        wait_until(instance, unit);
        if (memory_instance != nullptr)
            wait_until(*memory_instance, unit);
        wait_until(delivered, fetch);
        if (start > 0) {
            spent[issue] = 1;
            advance(state, start);
            state.free_slots = machine.width;
        }

        if (events.data.count > 0)
            stall(state, events.data.delay, spent[dcache]);
        if (events.splits > 0)
            stall(state, events.splits, spent[unit]);
        instance = kind.interval;
        const unsigned latency = op.varies || op.latency != 0 || op.access_count > 1
                                     ? occupy(op, kind, instance, memory_instance)
                                     : kind.latency;
        if (slots > 1 || op.source_count > 2 || op.result_count > 1 ||
            op.portless_results[0] != 0 || op.state_results != 0)
            time_results(state, op, latency);
        else
            reserve(state, op, op.results[0], latency);
        if (machine.retire_delay)
            retire(state, op, latency, *machine.retire_delay);
        if (kind.blocks == Blocking::others) {
            state.blocker = op.unit;
            state.others_blocked = std::max<unsigned>(state.others_blocked, latency);
        }
        if (kind.blocks == Blocking::all)
            finish_alone(state, op, latency, spent);
        else
            take_slots(state, slots, spent[ports]);

        if (events.mispredicted)
            stall(state,
                  op.transfer > Transfer::branch ? machine.jump_penalty
                                                 : machine.mispredict_penalty,
                  spent[branch]);
        if (events.taken || events.mispredicted)
            front_end.redirect(state.fetched, events.mispredicted);
        if (events.mispredicted || events.data.count > 0 || events.splits > 0)
            state.free_slots = 0;
        return spent;
    }

  private:
    static unsigned divide_up(unsigned a, unsigned b) { return (a + b - 1) / b; }
    static unsigned minus(unsigned a, unsigned b) { return a > b ? a - b : 0; }

    // In its word of PipelineState::loading.
    static uint64_t bit_of(unsigned number) { return uint64_t{1} << number % 64; }

    static uint16_t &first_free(PipelineState &state, const Unit &kind) {
        uint16_t *const instances = &state.unit_free[kind.first];
        return *std::min_element(instances, instances + kind.count);
    }

    template <typename Visit> static void for_each_state(unsigned bits, Visit visit) {
        for (; bits != 0; bits &= bits - 1)
            visit(first_state + std::countr_zero(bits));
    }

    template <typename Registers, typename Visit>
    static void for_each(const Registers &numbers, Visit visit) {
        for (size_t k = 0; k < numbers.size() && numbers[k] != 0; k++)
            visit(numbers[k]);
    }

    // A unit starts on two sources from each slot, and takes any others a cycle later.
    [[nodiscard]] unsigned early_sources() const { return 2 * machine.width; }

    void advance(PipelineState &state, unsigned cycles) const {
        front_end.advance(state.fetched, cycles);
        const uint16_t step = std::min(cycles, unsigned{UINT16_MAX});
#pragma GCC unroll 16
        for (uint16_t &ready : state.register_ready)
            ready = ready > step ? ready - step : 0;
#pragma GCC unroll 16
        for (uint16_t &free : state.unit_free)
            free = free > step ? free - step : 0;
        if (machine.retire_delay) {
            for (uint16_t &time : state.retired)
                time = minus(time, step);
        }
        state.others_blocked = minus(state.others_blocked, step);
        if (state.others_blocked == 0)
            state.blocker = 0;
        for (size_t word = 0; word < state.loading.size(); word++) {
            for (uint64_t rest = state.loading[word]; rest != 0; rest &= rest - 1) {
                if (state.register_ready[64 * word + std::countr_zero(rest)] == 0)
                    state.loading[word] ^= rest & -rest;
            }
        }
    }

    // Set when the instruction's units are free again, and return its latency. Its loads follow one
    // another through the memory unit, then its own unit works, and then its stores follow.
    unsigned occupy(const Operation &op, const Unit &kind, uint16_t &instance,
                    uint16_t *memory_instance) const {
        unsigned latency = op.latency != 0 ? op.latency : kind.latency;
        if (op.latency != 0)
            instance = std::min(kind.interval, latency);
        if (op.access_count == 0)
            return latency;
        latency += minus(op.load_count, 1) * memory.interval;
        unsigned busy = op.access_count * memory.interval;
        if (memory_instance != nullptr) {
            latency += op.load_count > 0 ? memory.latency : 0;
            if (const unsigned stores = op.access_count - op.load_count; stores > 0)
                busy = std::max(busy, latency - 1 + stores * memory.interval);
        }
        if (std::max(latency, busy) > UINT16_MAX - 256)
            throw std::runtime_error("an instruction takes too many cycles: lower mem.interval");
        (memory_instance != nullptr ? *memory_instance : instance) = busy;
        return latency;
    }

    void stall(PipelineState &state, unsigned cycles, uint32_t &account) const {
        advance(state, cycles);
        account += cycles;
    }

    // Slots count from the first of the cycle of issue.
    void time_results(PipelineState &state, const Operation &op, unsigned latency) const {
        const auto slot_reading = [&](unsigned sources) {
            return machine.width - state.free_slots + minus(sources, 1) / machine.read_ports;
        };
        const unsigned early = slot_reading(std::min<unsigned>(op.source_count, 2));
        unsigned late = slot_reading(op.source_count);
        for (unsigned k = early_sources(); k < op.source_count; k++)
            late = std::max(late, state.register_ready[op.sources[k]] * machine.width);
        const auto ready_in = [&](unsigned turn) {
            return std::max((early + turn) / machine.width + latency,
                            (late + turn) / machine.width + std::max(latency - 1, 1U));
        };
        for (unsigned k = 0; k < op.result_count; k++)
            reserve(state, op, op.results[k], ready_in(k / machine.write_ports));
        for_each(op.portless_results,
                 [&](unsigned result) { reserve(state, op, result, ready_in(0)); });
        for_each_state(op.state_results,
                       [&](unsigned result) { reserve(state, op, result, ready_in(0)); });
    }

    static void reserve(PipelineState &state, const Operation &op, unsigned result,
                        unsigned latency) {
        if (result == 0)
            return;
        uint16_t &ready = state.register_ready[result];
        ready = result == accrued_flags ? std::max<unsigned>(ready, latency) : latency;
        uint64_t &loading = state.loading[result / 64];
        loading = op.load_count > 0 ? loading | bit_of(result) : loading & ~bit_of(result);
    }

    // Instructions retire in order.
    static void retire(PipelineState &state, const Operation &op, unsigned latency,
                       unsigned delay) {
        uint16_t &latest = state.retired[0];
        for (unsigned k = 0; k < op.result_count; k++)
            latency = std::max<unsigned>(latency, state.register_ready[op.results[k]]);
        latest = std::max<unsigned>(latest, latency + delay);
        for (unsigned k = 0; k < op.result_count; k++)
            state.retired[op.results[k]] = latest;
    }

    // A unit that blocks all issue overlaps nothing: it reads, then works, and then writes.
    void finish_alone(PipelineState &state, const Operation &op, unsigned latency,
                      CyclesByCause &spent) const {
        const unsigned further = minus(op.source_count, 1) / machine.read_ports +
                                 minus(op.result_count, 1) / machine.write_ports;
        stall(state, further, spent[ports]);
        stall(state, latency - 1, spent[unit]);
        state.free_slots = 0;
    }

    // An instruction with more operands than a slot has ports takes the following slots too.
    void take_slots(PipelineState &state, unsigned slots, uint32_t &account) const {
        for (; slots > state.free_slots; state.free_slots += machine.width)
            stall(state, 1, account);
        state.free_slots -= slots;
    }

    const Machine &machine;
    const Unit &memory;
    FrontEnd front_end;
};

} // namespace gfsim
