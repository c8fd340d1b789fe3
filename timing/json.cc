// The job and the results, as JSON.
#include <cstdio>

#include <nlohmann/json.hpp>

#include "results.h"
#include "settings.h"

namespace gfsim {

using nlohmann::json;

Settings Settings::from_standard_input() {
    // It is never freed, since that takes long and the run needs it to the end.
    static const json *const job = new json(json::parse(stdin));
    return Settings(*job);
}

Settings Settings::operator[](const char *key) const {
    return Settings(value->at(key));
}

bool Settings::is_null() const {
    return value->is_null();
}

bool Settings::flag() const {
    return value->get<bool>();
}

uint64_t Settings::number() const {
    return value->get<uint64_t>();
}

std::string Settings::text() const {
    return value->get<std::string>();
}

std::string Settings::bytes() const {
    const std::vector<uint64_t> codes = numbers();
    return {codes.begin(), codes.end()};
}

std::vector<uint64_t> Settings::numbers() const {
    return value->get<std::vector<uint64_t>>();
}

std::vector<Settings> Settings::list() const {
    std::vector<Settings> items;
    for (const json &item : value->get_ref<const json::array_t &>())
        items.push_back(Settings(item));
    return items;
}

namespace {

json describe(const Tally &tally) {
    // Pairs, since an object would lose their order.
    json stalls;
    for (unsigned cause = 0; cause < causes; cause++)
        stalls.push_back({cause_names[cause], tally.cycles[cause]});
    return {{"instructions", tally.count},
            {"cycles", tally.all_cycles()},
            {"stalls", stalls},
            {"fetch_misses", tally.fetch_misses},
            {"data_misses", tally.data_misses},
            {"mispredictions", tally.mispredictions}};
}

json describe(const std::optional<Fault> &fault) {
    return fault ? json{{"cause", fault->cause}, {"pc", fault->pc}} : json();
}

// A list of what `part` makes of each item.
template <typename Items, typename Part> json each(const Items &items, Part part) {
    json::array_t list;
    list.reserve(items.size());
    for (const auto &item : items)
        list.push_back(part(item));
    return list;
}

void add_profile(json &all, const Results &results) {
    using Line = Results::Line;
    Tally total;
    for (const Line &line : results.lines)
        total.add(line.tally);
    all["total"] = describe(total);
    all["lines_from_memory"] = total.lines_from_memory;
    // By columns, which cost far less to write and to read than thousands of objects.
    all["pcs"] = each(results.lines, [](const Line &line) { return uint64_t{line.pc}; });
    all["counts"] = each(results.lines, [](const Line &line) { return line.tally.count; });
    all["cycles"] = each(results.lines, [](const Line &line) { return line.tally.all_cycles(); });
    all["kind_numbers"] = each(results.lines, [](const Line &line) { return line.kind; });
    all["kinds"] = each(results.kinds, [](const Results::Kind &kind) {
        return json::array({kind.mnemonic, kind.mix_class});
    });
    all["calls"] = each(results.functions, [](const Calls &calls) { return calls.count; });
    all["inclusive_cycles"] =
        each(results.functions, [](const Calls &calls) { return calls.inclusive.cycles; });
}

void add_listing(json &all, const Results &results) {
    all["listing"] = each(results.lines, [](const Results::Line &line) {
        json row = describe(line.tally);
        row["length"] = line.length;
        row["text"] = line.text;
        return row;
    });
    all["call_edges"] = each(results.edges, [](const Results::Edge &edge) {
        const Cost &cost = edge.calls.inclusive;
        return json{edge.pc, edge.callee, edge.calls.count, cost.cycles, cost.instructions};
    });
}

void add_trace(json &all, const Trace &trace) {
    all["trace_digests"] = each(trace.digests(), [](uint64_t digest) { return digest; });
    all["trace_events"] = each(trace.events(), [](const Trace::Event &event) {
        return json{event.pc, Trace::kind_names[event.kind], event.value};
    });
}

} // namespace

std::string as_json(const Results &results) {
    json all;
    all["not_opened"] = each(results.not_opened, [](const std::string &path) {
        return each(path, [](unsigned char byte) { return uint64_t{byte}; });
    });
    all["doubtful_trap"] = describe(results.doubtful_trap);
    all["jumped_into_data"] = results.jumped_into_data;
    all["fault"] = describe(results.fault);
    if (results.fault)
        return all.dump();
    all["exit_code"] = results.exit_code;
    all["met_a_marker"] = results.met_a_marker;
    all["is_measuring"] = results.is_measuring;
    all["read_machine_counters"] = results.read_machine_counters;
    all["peak_stack"] = results.peak_stack ? json(*results.peak_stack) : json();
    all["cycles_saved"] = results.cycles_saved;
    all["data_accesses"] = results.data_accesses;
    all["transfers"] = results.transfers;
    add_profile(all, results);
    if (results.is_listing)
        add_listing(all, results);
    all["timeline"] = each(results.timeline, [](const Timeline::Step &step) {
        return json{step.pc, describe(step.tally)};
    });
    if (results.trace)
        add_trace(all, *results.trace);
    return all.dump();
}

} // namespace gfsim
