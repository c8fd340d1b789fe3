// Runs the job on standard input on a real core, which is a library that Verilator has made.
// The guest's memory, files and system calls are the builtin engine's.
// gfsim/engines/rtl/harness.py is the other side.
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <map>
#include <optional>
#include <stdexcept>

#include "../../timing/guest/call_numbers.h"
#include "../../timing/guest/fault.h"
#include "../../timing/guest/system_calls.h"
#include "../../timing/settings.h"
#include "meter.h"

namespace gfsim {
namespace {

class Harness {
  public:
    explicit Harness(const Settings &job);

    void run(void (*cycle)(bool running));
    void report(std::ostream &out) const;

    uint32_t load(uint32_t address);
    void store(uint32_t address, uint32_t word, unsigned bytes);
    void retire(uint32_t pc);

  private:
    // The words through which monitor.S speaks. The first eight hold a0 to a7. A store to one of
    // the last two is a request.
    enum Slot : uint8_t { cause = 8, pc, stack, stale_address, stale_word, serve, find_stale };
    static constexpr uint32_t slots_address = 0x400;
    static constexpr unsigned reset_cycles = 8;
    // Longer than any instruction that a machine file can describe.
    static constexpr uint64_t patience = 50'000;

    uint64_t &slot(unsigned number) { return first_page.at(slots_address / 8 + number); }

    // Null where nothing is mapped.
    char *word_at(uint32_t address) {
        address &= ~3U;
        return address < Memory::page ? reinterpret_cast<char *>(first_page.data()) + address
                                      : memory.at(address);
    }

    uint32_t value_at(uint32_t address);
    void answer(uint32_t request);
    void serve_trap();

    Memory memory;
    // It executes nothing here, and only holds the registers of a system call.
    Hart hart;
    Files files;
    SystemCalls system_calls;
    Meter meter;
    std::array<uint64_t, Memory::page / 8> first_page{};
    uint64_t refill;
    bool has_data_cache;
    uint64_t limit;
    uint64_t limit_with_counter;

    uint64_t now = 0;
    uint64_t retired_at = 0;
    uint32_t latest_pc;
    bool in_monitor = true;
    std::optional<uint32_t> request;
    // Each word that a data cache may hold, as the core last saw it.
    std::map<uint32_t, uint32_t> seen;
    int exit_code = 0;
    std::optional<Fault> fault;
};

Harness::Harness(const Settings &job)
    : memory(job["program"]), hart(job["isa"], memory), files(job),
      system_calls(hart, memory, files, job["program"]["is_newlib"].flag()),
      meter(job["trace"].flag()), refill(job["refill"].number()),
      has_data_cache(job["has_data_cache"].flag()), limit(job["expected_instructions"].number()),
      limit_with_counter(job["max_instructions"].number()),
      latest_pc(job["program"]["entry"].number()) {
    const std::string monitor = job["monitor"].bytes();
    std::memcpy(first_page.data(), monitor.data(), monitor.size());
    for (const Settings &change : job["replacements"].list()) {
        const uint64_t address = change["pc"].number();
        const auto word = static_cast<uint32_t>(change["word"].number());
        std::memcpy(memory.at(address), &word, sizeof word);
        meter.sites[address].role = static_cast<Meter::Role>(change["role"].number());
    }
    std::vector<std::string> arguments;
    for (const Settings &argument : job["arguments"].list())
        arguments.push_back(argument.bytes());
    slot(stack) = memory.push_arguments(arguments, hart.xlen() / 8);
    slot(pc) = latest_pc;
}

void Harness::run(void (*cycle)(bool running)) {
    // The reset acts on its falling edge, which a core with a gated clock cannot do without.
    for (unsigned count = 0; count < reset_cycles; count++)
        cycle(count == 0);
    try {
        for (; !fault; now++) {
            cycle(true);
            if (const auto asked = std::exchange(request, std::nullopt))
                answer(*asked);
            if (now - retired_at > patience)
                throw Fault{"the core hung, and finished no instruction in " +
                            std::to_string(patience) + " cycles"};
            // A program that reads the time may go another way than it did on Spike.
            if (const uint64_t most = meter.read_counter ? limit_with_counter : limit;
                meter.instructions > most)
                throw Fault{"it should have ended within " + std::to_string(most) +
                            " instructions, and ran on"};
        }
    } catch (const Exit &exit) {
        exit_code = exit.status;
    } catch (const Fault &thrown) {
        fault = Fault{thrown.cause, latest_pc};
    }
}

uint32_t Harness::value_at(uint32_t address) {
    uint32_t word = 0;
    // A core fetches and loads ahead, so a wild address is no fault here.
    if (const char *const place = word_at(address))
        std::memcpy(&word, place, sizeof word);
    return word;
}

uint32_t Harness::load(uint32_t address) {
    const uint32_t word = value_at(address);
    if (has_data_cache && address >= Memory::page)
        seen[address & ~3U] = word;
    return word;
}

void Harness::store(uint32_t address, uint32_t word, unsigned bytes) {
    if (bytes == 0)
        return;
    char *const place = word_at(address);
    if (place == nullptr) {
        fault = Fault{"store to the unmapped address " + hex(address), latest_pc};
        return;
    }
    for (unsigned byte = 0; byte < sizeof word; byte++) {
        if ((bytes >> byte & 1) != 0)
            place[byte] = static_cast<char>(word >> 8 * byte);
    }
    if (const auto held = seen.find(address & ~3U); held != seen.end())
        held->second = value_at(address);
    if (address == slots_address + 8 * serve || address == slots_address + 8 * find_stale)
        request = (address - slots_address) / 8;
}

void Harness::retire(uint32_t pc) {
    uint64_t cycles = now - std::exchange(retired_at, now);
    const bool was_in_monitor = std::exchange(in_monitor, pc < Memory::page);
    if (in_monitor)
        return;
    if (was_in_monitor)
        cycles = std::max(cycles, refill + 1) - refill;
    meter.retire(latest_pc = pc, cycles);
}

void Harness::answer(uint32_t request) {
    if (request == serve)
        serve_trap();
    const auto stale =
        std::find_if(seen.upper_bound(slot(stale_address)), seen.end(), [&](const auto &word) {
            return word_at(word.first) != nullptr && value_at(word.first) != word.second;
        });
    slot(stale_address) = stale == seen.end() ? 0 : stale->first;
    slot(stale_word) = value_at(slot(stale_address));
}

void Harness::serve_trap() {
    constexpr uint64_t environment_call = 11;
    constexpr std::array time_calls = {call::clock_gettime, call::clock_gettime64,
                                       call::gettimeofday, call::times, call::getrusage};
    latest_pc = slot(pc);
    if (slot(cause) != environment_call) {
        static constexpr std::array names = {
            "a misaligned jump", "a failed fetch", "an illegal instruction", "a breakpoint",
            "a misaligned load", "a failed load",  "a misaligned store",     "a failed store"};
        throw Fault{"the core trapped on " + (slot(cause) < names.size()
                                                  ? names.at(slot(cause))
                                                  : "cause " + std::to_string(slot(cause)))};
    }
    // As on the builtin engine, a system call is one instruction of one cycle.
    meter.retire(latest_pc, 1);
    for (unsigned number = 0; number < cause; number++)
        hart.write(reg::a0 + number, slot(number));
    meter.read_counter |= std::ranges::count(time_calls, slot(7)) > 0;
    if (const std::optional<int> status = system_calls.serve(now))
        throw Exit{*status};
    slot(0) = hart.registers()[reg::a0];
}

void Harness::report(std::ostream &out) const {
    if (fault) {
        out << R"({"fault": {"pc": )" << fault->pc << R"(, "cause": )" << std::quoted(fault->cause)
            << "}}";
        return;
    }
    out << R"({"fault": null, "exit_code": )" << exit_code << R"(, "instructions": )"
        << meter.instructions << R"(, "read_counter": )" << std::boolalpha << meter.read_counter
        << R"(, "sites": [)";
    const char *comma = "";
    for (const auto &[pc, site] : meter.sites) {
        if (site.executions > 0)
            out << std::exchange(comma, ",") << '[' << pc << ',' << site.executions << ','
                << site.cycles << ']';
    }
    out << R"(], "trace": [)";
    comma = "";
    for (const auto &[pc, cycles] : meter.trace)
        out << std::exchange(comma, ",") << '[' << pc << ',' << cycles << ']';
    out << "]}";
}

Harness *harness = nullptr;

} // namespace
} // namespace gfsim

// What host.svh declares.
extern "C" {
int gfsim_load(int address) {
    return static_cast<int>(gfsim::harness->load(address));
}

void gfsim_store(int address, int word, int bytes) {
    gfsim::harness->store(address, word, bytes);
}

void gfsim_retire(int pc) {
    gfsim::harness->retire(pc);
}
}

int main() {
    try {
        // A limit on the size of files then fails the write, whose message names the file.
        std::signal(SIGXFSZ, SIG_IGN);
        const auto job = gfsim::Settings::from_standard_input();
        void *const core = dlopen(job["core"].bytes().c_str(), RTLD_NOW);
        if (core == nullptr)
            throw std::runtime_error(dlerror());
        static gfsim::Harness harness(job);
        gfsim::harness = &harness;
        harness.run(reinterpret_cast<void (*)(bool)>(dlsym(core, "gfsim_cycle")));
        const std::string path = job["result"].bytes();
        std::ofstream result(path);
        harness.report(result);
        if (!result.flush())
            gfsim::host_failed("write", path);
        return 0;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
