// What a run came to, for gfsim/engines/builtin/results.py.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "guest/fault.h"
#include "profile/tally.h"
#include "profile/timeline.h"
#include "profile/trace.h"

namespace gfsim {

class Settings;

struct Results {
    struct Kind {
        std::string mnemonic;
        std::string mix_class;
    };

    // An instruction that ran in the measured region.
    struct Line {
        uint32_t pc;
        unsigned length;
        // An index into `kinds`.
        size_t kind;
        // Only in a listing.
        std::string text;
        Tally tally;
    };

    struct Edge {
        uint32_t pc;
        uint32_t callee;
        Calls calls;
    };

    std::vector<std::string> not_opened;
    std::optional<Fault> doubtful_trap;
    // Whether the fault is a jump to memory that exists.
    bool jumped_into_data = false;
    // With a fault, nothing below is filled in.
    std::optional<Fault> fault;

    int exit_code = 0;
    bool met_a_marker = false;
    bool is_measuring = false;
    bool read_machine_counters = false;
    std::optional<uint64_t> peak_stack;
    uint64_t cycles_saved = 0;
    uint64_t data_accesses = 0;
    uint64_t transfers = 0;
    std::vector<Kind> kinds;
    std::vector<Line> lines;
    std::vector<Calls> functions;
    bool is_listing = false;
    std::vector<Edge> edges;
    std::optional<Trace> trace;
    std::vector<Timeline::Step> timeline;
};

Results simulate(const Settings &job);
std::string as_json(const Results &results);

} // namespace gfsim
