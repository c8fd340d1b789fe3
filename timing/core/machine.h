// A machine file's fields, as gfsim/model/machine.py checked them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "../memory/level.h"

namespace gfsim {

class Settings;

// gfsim/model/machine.py sets the limit.
constexpr size_t max_unit_instances = GFSIM_MAX_UNIT_INSTANCES;

struct Unit {
    std::string name;
    unsigned latency;
    unsigned interval;
    // Its instances among all those of the machine.
    unsigned first;
    unsigned count;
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
    HierarchyShape hierarchy;
    PredictorShape predictor;

    // Its index in `units`.
    [[nodiscard]] uint8_t find_unit(const std::string &name) const;
};

Machine read_machine(const Settings &fields);

} // namespace gfsim
