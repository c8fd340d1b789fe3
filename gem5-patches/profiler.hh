// Counts and cycles for each instruction address, from the probe that every CPU model notifies.
#ifndef GFSIM_PROFILER_HH
#define GFSIM_PROFILER_HH

#include <algorithm>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "cpu/base.hh"
#include "cpu/thread_context.hh"
#include "sim/probe/probe.hh"
#include "sim/process.hh"

namespace gfsim {

// gem5 24.0 connects a listener while constructing it, and later versions afterwards.
constexpr bool connects_afterwards =
    std::is_constructible_v<gem5::ProbeListenerArgFunc<uint64_t>, std::string, void (*)(uint64_t)>;

template <typename Base, bool afterwards> struct Connected : Base {
    Connected(gem5::ProbeManager *probes, const std::string &point) : Base(probes, point) {}
};

template <typename Base> struct Connected<Base, true> : Base {
    Connected(gem5::ProbeManager *probes, const std::string &point) : Base(point) {
        if (!probes->addListener(point, *this))
            throw std::runtime_error("gem5's CPU has no probe point " + point);
    }
};

// An instruction is charged the cycles since the one before it retired.
class Profiler : Connected<gem5::ProbeListenerArgBase<uint64_t>, connects_afterwards> {
  public:
    using Row = std::tuple<uint64_t, uint64_t, uint64_t>;

    // Null under a system script that knows nothing of gfsim.
    static inline Profiler *attached = nullptr;

    // O3 treats a system call as a trap, and never reports it as retired.
    Profiler(gem5::BaseCPU &core, bool core_retires_system_calls)
        : Connected(core.getProbeManager(), "RetiredInstsPC"), cpu(core),
          thread(*core.getContext(0)), adds_system_calls(!core_retires_system_calls) {
        attached = this;
    }

    // Call this at each marker, before gem5's statistics are reset.
    void pass_marker() {
        catch_up(thread.pcState().instAddr());
        markers++;
    }

    // Call this after the reset, which also clears gem5's count of system calls.
    void start() {
        system_calls = system_calls_made();
        measuring = true;
        charged_until = cpu.curCycle();
    }

    void stop() {
        catch_up(thread.pcState().instAddr());
        sites[previous].cycles += cpu.curCycle() - charged_until;
        measuring = false;
    }

    void clear() { sites.clear(); }

    // The program's instructions so far, where the one at `pc` is the next to retire.
    uint64_t retired_before(uint64_t pc) {
        catch_up(pc);
        return retired - markers;
    }

    // Address, count and cycles.
    std::vector<Row> rows_by_address() const {
        std::vector<Row> rows;
        for (const auto &[pc, site] : sites)
            rows.emplace_back(pc, site.count, site.cycles);
        std::sort(rows.begin(), rows.end());
        return rows;
    }

  private:
    struct Site {
        uint64_t count = 0;
        uint64_t cycles = 0;
    };

    void notify(const uint64_t &pc) override {
        catch_up(pc);
        retire(pc);
    }

    uint64_t system_calls_made() const {
        return uint64_t(thread.getProcessPtr()->numSyscalls.value());
    }

    // Execution resumes at `pc`, so any system call that went unreported lies just before it.
    void catch_up(uint64_t pc) {
        if (!adds_system_calls)
            return;
        const uint64_t made = system_calls_made();
        for (; system_calls < made; system_calls++)
            retire(pc - 4 * (made - system_calls));
    }

    void retire(uint64_t pc) {
        // Minor also reports an access that it repeats, because its page was not yet mapped.
        const bool is_new = pc != previous;
        retired += is_new;
        if (measuring) {
            Site &site = sites[pc];
            site.count += is_new;
            site.cycles += cpu.curCycle() - charged_until;
            charged_until = cpu.curCycle();
        }
        previous = pc;
    }

    gem5::BaseCPU &cpu;
    gem5::ThreadContext &thread;
    const bool adds_system_calls;
    bool measuring = false;
    uint64_t charged_until = 0;
    uint64_t previous = 0;
    uint64_t system_calls = 0;
    uint64_t retired = 0;
    uint64_t markers = 0;
    std::unordered_map<uint64_t, Site> sites;
};

} // namespace gfsim

#endif
