// The in-order pipeline: a scoreboard, functional units and register ports.
//
// More ports, more units and shorter latencies must never cost cycles. So what an instruction waits
// for does not depend on the ports, and each time that it sets can only grow with the slot in which
// it issues.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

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
    std::array<uint16_t, 32> register_ready{};
    std::array<uint16_t, max_unit_instances> unit_free{};
    // The registers that are waiting for a load.
    uint32_t loading = 0;
    // The issue slots left in the cycle of the latest issue.
    uint32_t free_slots = 0;
    FetchState fetched;
};

class Pipeline {
  public:
    explicit Pipeline(const Machine &machine) : machine(machine), front_end(machine) {}

    // Issue one instruction. Returns the cycles that it adds to the run.
    CyclesByCause step(PipelineState &state, const Operation &op, const Events &events) const {
        CyclesByCause spent{};
        const Unit &kind = machine.units[op.unit];
        uint16_t *const instances = &state.unit_free[kind.first];
        uint16_t &instance = *std::min_element(instances, instances + kind.count);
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
        for (unsigned k = 0; k < op.source_count; k++) {
            const unsigned source = op.sources[k];
            wait_until(minus(state.register_ready[source], k < early_sources() ? 0 : 1),
                       (state.loading >> source & 1) != 0 ? load_use : dependency);
        }
        wait_until(instance, unit);
        wait_until(delivered, fetch);
        if (start > 0) {
            spent[issue] = 1;
            advance(state, start);
            state.free_slots = machine.width;
        }

        if (events.data.count > 0)
            stall(state, events.data.delay, spent[dcache]);
        instance = kind.interval;
        if (slots > 1 || op.source_count > 2 || op.result_count > 1)
            time_results(state, op, kind.latency);
        else
            reserve(state, op, op.results[0], kind.latency);
        take_slots(state, slots, spent[ports]);

        if (events.mispredicted)
            stall(state, machine.mispredict_penalty, spent[branch]);
        if (events.taken || events.mispredicted)
            FrontEnd::redirect(state.fetched, events.mispredicted);
        if (events.mispredicted || events.data.count > 0)
            state.free_slots = 0;
        return spent;
    }

  private:
    static unsigned divide_up(unsigned a, unsigned b) { return (a + b - 1) / b; }
    static unsigned minus(unsigned a, unsigned b) { return a > b ? a - b : 0; }

    // A unit starts on two sources from each slot, and takes any others a cycle later.
    [[nodiscard]] unsigned early_sources() const { return 2 * machine.width; }

    void advance(PipelineState &state, unsigned cycles) const {
        front_end.advance(state.fetched, cycles);
        const uint16_t step = std::min(cycles, unsigned{UINT16_MAX});
        for (uint16_t &ready : state.register_ready)
            ready = ready > step ? ready - step : 0;
        for (uint16_t &free : state.unit_free)
            free = free > step ? free - step : 0;
        for (uint32_t rest = state.loading; rest != 0; rest &= rest - 1) {
            if (state.register_ready[__builtin_ctz(rest)] == 0)
                state.loading ^= rest & -rest;
        }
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
        for (unsigned k = 0; k < op.result_count; k++) {
            const unsigned turn = k / machine.write_ports;
            reserve(state, op, op.results[k],
                    std::max((early + turn) / machine.width + latency,
                             (late + turn) / machine.width + std::max(latency - 1, 1U)));
        }
    }

    static void reserve(PipelineState &state, const Operation &op, unsigned result,
                        unsigned latency) {
        if (result == 0)
            return;
        state.register_ready[result] = latency;
        state.loading &= ~(1U << result);
        state.loading |= op.access == Access::load ? 1U << result : 0;
    }

    // An instruction with more operands than a slot has ports takes the following slots too.
    void take_slots(PipelineState &state, unsigned slots, uint32_t &account) const {
        for (; slots > state.free_slots; state.free_slots += machine.width)
            stall(state, 1, account);
        state.free_slots -= slots;
    }

    const Machine &machine;
    FrontEnd front_end;
};

} // namespace gfsim
