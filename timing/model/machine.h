// A machine file's fields, as gfsim/model/machine.py checked them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "../settings.h"

namespace gfsim {

constexpr size_t max_unit_instances = 24;

struct Unit {
    std::string name;
    unsigned latency;
    unsigned interval;
    // Its instances among all those of the machine.
    unsigned first;
    unsigned count;
};

// A size of 0 stands for no cache.
struct CacheShape {
    unsigned size;
    unsigned ways;
};

// No counters stands for no predictor.
struct PredictorShape {
    unsigned counters;
    unsigned btb_entries;
    unsigned btb_ways;
    unsigned return_stack;
};

struct Machine {
    unsigned xlen;
    unsigned width;
    unsigned read_ports;
    unsigned write_ports;
    unsigned mispredict_penalty;
    std::vector<Unit> units;
    CacheShape icache;
    CacheShape dcache;
    unsigned line;
    unsigned memory_latency;
    unsigned bus_width;
    PredictorShape predictor;

    // The cycles of a miss.
    [[nodiscard]] unsigned line_fill() const {
        return memory_latency + (line + bus_width - 1) / bus_width;
    }
};

inline Machine read_machine(const Settings &settings) {
    const auto field = [&](const std::string &key) {
        return settings.has(key) ? static_cast<unsigned>(settings.number(key)) : 0;
    };
    std::vector<Unit> units;
    unsigned instances = 0;
    for (const std::string &name : settings.list("unit")) {
        const std::string table = "units." + name;
        units.push_back({name, field(table + ".latency"), field(table + ".interval"), instances,
                         field(table + ".count")});
        instances += units.back().count;
    }
    return {
        .xlen = field("xlen"),
        .width = field("core.width"),
        .read_ports = field("core.read_ports"),
        .write_ports = field("core.write_ports"),
        .mispredict_penalty = field("core.mispredict_penalty"),
        .units = units,
        .icache = {field("icache.size"), field("icache.ways")},
        .dcache = {field("dcache.size"), field("dcache.ways")},
        .line = field("memory.line"),
        .memory_latency = field("memory.latency"),
        .bus_width = field("memory.bus_width"),
        .predictor = {field("predictor.counters"), field("predictor.btb_entries"),
                      field("predictor.btb_ways"), field("predictor.return_stack")},
    };
}

} // namespace gfsim
