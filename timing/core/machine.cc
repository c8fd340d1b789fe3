#include "machine.h"

#include <stdexcept>

#include "../settings.h"

namespace gfsim {
namespace {

unsigned field(const Settings &table, const char *key) {
    return static_cast<unsigned>(table[key].number());
}

std::optional<unsigned> optional_field(const Settings &table, const char *key) {
    if (table.is_null() || table[key].is_null())
        return std::nullopt;
    return field(table, key);
}

Blocking read_blocking(const std::string &word) {
    if (word == "nothing")
        return Blocking::nothing;
    return word == "all" ? Blocking::all : Blocking::others;
}

Divider read_divider(const Settings &table) {
    Divider divider{.by_zero = optional_field(table, "by_zero").value_or(0)};
    if (const std::string word = table.is_null() ? "nothing" : table["skips"].text();
        word != "nothing")
        divider.skips = word == "divisor" ? Divider::Skips::divisor : Divider::Skips::quotient;
    return divider;
}

std::vector<Unit> read_units(const Settings &tables) {
    std::vector<Unit> units;
    unsigned instances = 0;
    for (const Settings &table : tables.list()) {
        units.push_back({table["name"].text(), field(table, "latency"), field(table, "interval"),
                         instances, field(table, "count"), read_blocking(table["blocks"].text())});
        instances += units.back().count;
    }
    return units;
}

CacheShape read_cache(const Settings &table) {
    return table.is_null() ? CacheShape{} : CacheShape{field(table, "size"), field(table, "ways")};
}

PredictorShape read_predictor(const Settings &table) {
    if (table.is_null())
        return {};
    return {field(table, "counters"),     field(table, "btb_entries"),     field(table, "btb_ways"),
            field(table, "return_stack"), table["decodes_targets"].flag(), field(table, "granule")};
}

HierarchyShape read_hierarchy(const Settings &fields) {
    const Settings memory = fields["memory"];
    return {
        .icache = read_cache(fields["icache"]),
        .dcache = read_cache(fields["dcache"]),
        .l2 = read_cache(fields["l2"]),
        .write_allocate = fields["dcache"].is_null() || fields["dcache"]["write_allocate"].flag(),
        .line = field(memory, "line"),
        .l2_latency = optional_field(fields["l2"], "latency").value_or(0),
        .memory_latency = field(memory, "latency"),
        .bus_width = field(memory, "bus_width"),
    };
}

} // namespace

uint8_t Machine::find_unit(const std::string &name) const {
    for (size_t index = 0; index < units.size(); index++) {
        if (units[index].name == name)
            return index;
    }
    throw std::runtime_error("the machine has no unit " + name);
}

Machine read_machine(const Settings &fields) {
    const Settings core = fields["core"];
    const unsigned penalty = field(core, "mispredict_penalty");
    return {
        .xlen = field(fields, "xlen"),
        .width = field(core, "width"),
        .read_ports = field(core, "read_ports"),
        .write_ports = field(core, "write_ports"),
        .mispredict_penalty = penalty,
        .jump_penalty = optional_field(core, "jump_penalty").value_or(penalty),
        .early_jumps = core["early_jumps"].flag(),
        .retire_delay = optional_field(core, "retire_delay"),
        .access_width = optional_field(core, "access_width").value_or(0),
        .units = read_units(fields["units"]),
        .divider = read_divider(fields["division"]),
        .fetch = {optional_field(fields["fetch"], "width").value_or(0),
                  optional_field(fields["fetch"], "queue").value_or(0)},
        .hierarchy = read_hierarchy(fields),
        .predictor = read_predictor(fields["predictor"]),
    };
}

} // namespace gfsim
