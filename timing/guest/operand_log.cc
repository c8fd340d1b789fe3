#include "operand_log.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <unordered_map>
#include <vector>

#include "../settings.h"
#include "fault.h"

namespace gfsim::operand_log {
namespace {

struct Log {
    std::string path;
    // The match and the mask of each chosen instruction in turn.
    std::vector<uint64_t> encodings;
    // Of every `period` executions, the first `burst` are logged.
    uint64_t period;
    uint64_t burst;
    const reg_t *registers;
    const uint64_t *weight;
    uint64_t executions = 0;
    std::unordered_map<uint32_t, Semantics> originals{};
    std::ofstream file{};
};

// Spike passes no context to an instruction.
Log *active = nullptr;

reg_t execute(processor_t *processor, insn_t insn, reg_t pc) {
    const auto bits = static_cast<uint32_t>(insn.bits());
    const Semantics original = active->originals.at(bits);
    if (*active->weight == 0 || active->executions++ % active->period >= active->burst)
        return original(processor, insn, pc);
    // The word, the registers before, and the registers after.
    std::array<uint64_t, 1 + 2 * NXPR> entry{bits};
    std::copy_n(active->registers, NXPR, &entry[1]);
    pc = original(processor, insn, pc);
    std::copy_n(active->registers, NXPR, &entry[1 + NXPR]);
    if (!active->file.write(reinterpret_cast<const char *>(entry.data()), sizeof entry).flush())
        host_failed("write", active->path);
    return pc;
}

} // namespace

void open(const Settings &request, const Hart &hart, const uint64_t &weight) {
    if (request.is_null())
        return;
    static Log log{request["path"].bytes(),    request["encodings"].numbers(),
                   request["period"].number(), request["burst"].number(),
                   hart.registers(),           &weight};
    active = &log;
    restart();
}

void restart() {
    if (active == nullptr)
        return;
    active->executions = 0;
    active->file = std::ofstream(active->path, std::ios::binary);
}

Semantics watch(uint32_t bits, Semantics semantics) {
    for (size_t place = 0; active != nullptr && place < active->encodings.size(); place += 2) {
        if ((bits & active->encodings[place + 1]) == active->encodings[place]) {
            active->originals[bits] = semantics;
            return execute;
        }
    }
    return semantics;
}

} // namespace gfsim::operand_log
