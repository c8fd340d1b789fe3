#include "machine.h"

#include <stdexcept>

#include "../settings.h"

namespace gfsim {
namespace {

unsigned field(const Settings &table, const char *key) {
    return static_cast<unsigned>(table[key].number());
}

std::vector<Unit> read_units(const Settings &tables) {
    std::vector<Unit> units;
    unsigned instances = 0;
    for (const Settings &table : tables.list()) {
        units.push_back({table["name"].text(), field(table, "latency"), field(table, "interval"),
                         instances, field(table, "count")});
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
    return {field(table, "counters"), field(table, "btb_entries"), field(table, "btb_ways"),
            field(table, "return_stack")};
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
    const Settings memory = fields["memory"];
    return {
        .xlen = field(fields, "xlen"),
        .width = field(core, "width"),
        .read_ports = field(core, "read_ports"),
        .write_ports = field(core, "write_ports"),
        .mispredict_penalty = field(core, "mispredict_penalty"),
        .units = read_units(fields["units"]),
        .hierarchy = {read_cache(fields["icache"]), read_cache(fields["dcache"]),
                      field(memory, "line"), field(memory, "latency"), field(memory, "bus_width")},
        .predictor = read_predictor(fields["predictor"]),
    };
}

} // namespace gfsim
