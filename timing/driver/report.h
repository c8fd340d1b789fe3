// A simulation's results, as the JSON that gfsim/engines/builtin/driver.py reads.
#pragma once

#include <cstdint>
#include <iomanip>
#include <map>
#include <numeric>
#include <ostream>
#include <sstream>
#include <string>
#include <vector>

#include "simulation.h"

namespace gfsim {

// Bytes beyond ASCII appear as the code points of the same number.
inline std::string json(const std::string &text) {
    std::ostringstream out;
    out << '"' << std::hex << std::setfill('0');
    for (const unsigned char byte : text) {
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
            out << "\\u" << std::setw(4) << unsigned{byte};
        else
            out << byte;
    }
    return out.str() + '"';
}

inline std::string json(uint64_t number) {
    return std::to_string(number);
}

// Both take text that is JSON already.
inline std::string json_list(const std::vector<std::string> &items) {
    std::string text;
    for (const std::string &item : items)
        text += (text.empty() ? "" : ",") + item;
    return "[" + text + "]";
}

using JsonObject = std::map<std::string, std::string>;

inline std::string json(const JsonObject &members) {
    std::string text;
    for (const auto &[key, value] : members)
        text += (text.empty() ? "" : ",") + json(key) + ":" + value;
    return "{" + text + "}";
}

inline std::string json(const std::map<std::string, uint64_t> &counts) {
    JsonObject members;
    for (const auto &[key, count] : counts)
        members[key] = json(count);
    return json(members);
}

class Report {
  public:
    explicit Report(Simulation &simulation) : simulation(simulation) {
        // Blocks overlap where a jump enters one part-way.
        for (const Block &block : simulation.code.blocks()) {
            for (size_t index = 0; index < block.length; index++) {
                if (block.timed.tallies[index].count == 0)
                    continue;
                Line &line = lines[block.instructions[index].op.pc];
                line.instruction = &block.instructions[index];
                line.function = block.function;
                line.tally.add(block.timed.tallies[index]);
            }
        }
    }

    [[nodiscard]] JsonObject totals() const {
        Tally all;
        std::map<std::string, uint64_t> mix;
        std::map<std::string, uint64_t> mnemonics;
        std::map<std::string, uint64_t> extensions;
        uint64_t accesses = 0;
        uint64_t transfers = 0;
        for (const auto &[pc, line] : lines) {
            all.add(line.tally);
            mix[line.instruction->type->mix_class] += line.tally.count;
            mnemonics[line.instruction->type->mnemonic] += line.tally.count;
            extensions[line.instruction->type->extension] += line.tally.count;
            accesses += line.instruction->op.access != Access::none ? line.tally.count : 0;
            transfers += line.instruction->op.transfer != Transfer::none ? line.tally.count : 0;
        }
        JsonObject members = describe(all);
        members["mix"] = json(mix);
        members["mnemonics"] = json(mnemonics);
        members["extensions"] = json(extensions);
        members["cycles_saved"] = json(simulation.cycles_saved());
        members["data_accesses"] = json(accesses);
        members["transfers"] = json(transfers);
        members["functions"] = functions();
        members["met_a_marker"] = simulation.met_a_marker() ? "true" : "false";
        members["is_measuring"] = simulation.is_measuring() ? "true" : "false";
        members["peak_stack"] =
            simulation.is_on_known_stack() ? json(simulation.peak_stack) : "null";
        return members;
    }

    [[nodiscard]] std::string listing() const {
        std::vector<std::string> rows;
        for (const auto &[pc, line] : lines) {
            JsonObject members = describe(line.tally);
            members["pc"] = json(pc);
            members["length"] = json(line.instruction->op.length);
            members["function"] = json(line.function);
            members["mnemonic"] = json(line.instruction->type->mnemonic);
            members["mix_class"] = json(line.instruction->type->mix_class);
            members["text"] = json(simulation.hart.disassemble(line.instruction->bits));
            rows.push_back(json(members));
        }
        return json_list(rows);
    }

    // Rows of calling pc, called function, calls, and inclusive cycles and instructions.
    [[nodiscard]] std::string call_edges() const {
        std::vector<std::string> rows;
        for (const auto &[edge, calls] : simulation.calls.edges()) {
            rows.push_back(
                json_list({json(edge.first), json(edge.second), json(calls.count),
                           json(calls.inclusive.cycles), json(calls.inclusive.instructions)}));
        }
        return json_list(rows);
    }

  private:
    struct Line {
        const Decoded *instruction = nullptr;
        uint32_t function = 0;
        Tally tally;
    };

    static uint64_t cycles_of(const Tally &tally) {
        return std::accumulate(tally.cycles.begin(), tally.cycles.end(), uint64_t{0});
    }

    static JsonObject describe(const Tally &tally) {
        std::string stalls;
        for (unsigned cause = 0; cause < causes; cause++)
            stalls += (cause == 0 ? "{" : ",") + json(cause_names[cause]) + ":" +
                      json(tally.cycles[cause]);
        return {{"instructions", json(tally.count)},
                {"cycles", json(cycles_of(tally))},
                {"stalls", stalls + "}"},
                {"fetch_misses", json(tally.fetch_misses)},
                {"data_misses", json(tally.data_misses)},
                {"mispredictions", json(tally.mispredictions)}};
    }

    // Rows of function, cycles, instructions, calls and inclusive cycles.
    [[nodiscard]] std::string functions() const {
        std::map<uint32_t, Tally> own;
        for (const auto &[pc, line] : lines)
            own[line.function].add(line.tally);
        std::vector<std::string> rows;
        for (const auto &[function, tally] : own) {
            const Calls &calls = simulation.calls.functions()[function];
            rows.push_back(json_list({json(function), json(cycles_of(tally)), json(tally.count),
                                      json(calls.count), json(calls.inclusive.cycles)}));
        }
        return json_list(rows);
    }

    Simulation &simulation;
    std::map<uint32_t, Line> lines;
};

inline std::string json(const Trace &trace) {
    std::vector<std::string> digests;
    for (const uint64_t digest : trace.digests())
        digests.push_back(json(digest));
    std::vector<std::string> events;
    for (const Trace::Event &event : trace.events())
        events.push_back(
            json_list({json(event.pc), event.is_access ? "true" : "false", json(event.address)}));
    return json(JsonObject{{"digests", json_list(digests)}, {"events", json_list(events)}});
}

} // namespace gfsim
