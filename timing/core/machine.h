// A machine file's fields, as gfsim/model/machine.py checked them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../memory/level.h"
#include "divider.h"

namespace gfsim {

class Settings;

// gfsim/model/machine.py sets the limit.
constexpr size_t max_unit_instances = GFSIM_MAX_UNIT_INSTANCES;

// What cannot issue until an instruction's latency has passed. The others are other units'.
enum class Blocking : uint8_t { nothing, others, all };

struct Unit {
    std::string name;
    unsigned latency;
    unsigned interval;
    // Its instances among all those of the machine.
    unsigned first;
    unsigned count;
    Blocking blocks;
};

// A width of 0 stands for fetch by lines.
struct FetchShape {
    unsigned width;
    unsigned queue;
};

// No counters stands for no predictor.
struct PredictorShape {
    unsigned counters;
    unsigned btb_entries;
    unsigned btb_ways;
    unsigned return_stack;
    bool decodes_targets;
    unsigned granule;
};

struct Machine {
    unsigned xlen;
    unsigned width;
    unsigned read_ports;
    unsigned write_ports;
    unsigned mispredict_penalty;
    unsigned jump_penalty;
    bool early_jumps;
    std::optional<unsigned> retire_delay;
    // 0 where no access is split.
    unsigned access_width;
    std::vector<Unit> units;
    Divider divider;
    FetchShape fetch;
    HierarchyShape hierarchy;
    PredictorShape predictor;

    // Its index in `units`.
    [[nodiscard]] uint8_t find_unit(const std::string &name) const;
};

Machine read_machine(const Settings &fields);

} // namespace gfsim
