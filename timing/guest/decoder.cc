#include "decoder.h"

#include <algorithm>
#include <stdexcept>

#include "hart.h"

namespace gfsim {
namespace {

InstructionType read_row(const Settings &row, const Machine &machine) {
    InstructionType type;
    type.mnemonic = row["mnemonic"].text();
    type.mix_class = row["mix_class"].text();
    type.match = static_cast<uint32_t>(row["match"].number());
    type.mask = static_cast<uint32_t>(row["mask"].number());
    type.reads = row["reads"].numbers();
    type.writes = row["writes"].numbers();
    type.common.unit = machine.find_unit(row["unit"].text());
    if (const Settings immediate = row["immediate"]; !immediate.is_null())
        type.immediate = {immediate["pieces"].numbers(), immediate["signed"].flag()};
    type.common.state_sources = row["state_reads"].number();
    type.common.state_results = row["state_writes"].number();
    type.common.latency = row["latency"].number();
    if (const Settings division = row["division"]; !division.is_null() && machine.divider.varies())
        type.division = {static_cast<unsigned>(division["bits"].number()),
                         division["signed"].flag()};
    type.common.varies = row["varies"].flag() || type.division.bits != 0;
    if (const Settings access = row["access"]; !access.is_null() && !type.common.varies) {
        // A store with a result is an atomic, which loads it.
        type.common.access_count = 1;
        type.common.load_count = type.writes.empty() ? 0 : 1;
        type.common.access = access["kind"].text() == "load" ? Access::load : Access::store;
        type.common.access_bytes = access["bytes"].number();
    }
    if (const Settings transfer = row["transfer"]; !transfer.is_null())
        type.common.transfer = transfer.text() == "branch" ? Transfer::branch : Transfer::jump;
    return type;
}

int32_t value_of(const Immediate &immediate, uint32_t bits) {
    uint32_t value = 0;
    uint64_t width = 1;
    for (size_t k = 0; k < immediate.pieces.size(); k += 3) {
        const uint64_t length = immediate.pieces[k + 1];
        const uint64_t place = immediate.pieces[k + 2];
        value |= (bits >> immediate.pieces[k] & ((1U << length) - 1)) << place;
        width = std::max(width, place + length);
    }
    const uint32_t sign = immediate.is_signed ? 1U << (width - 1) : 0;
    return static_cast<int32_t>((value ^ sign) - sign);
}

// Returns how many of the registers use ports.
template <typename Ported, typename Portless>
uint8_t name_registers(const std::vector<RegisterField> &fields, const std::vector<uint64_t> &used,
                       uint32_t bits, Ported &ported, Portless &portless) {
    uint8_t with_port = 0;
    uint8_t without = 0;
    for (const uint64_t index : used) {
        const RegisterField &field = fields.at(index);
        const uint64_t number = field.numbers[(bits >> field.lowest_bit) % field.numbers.size()];
        (field.uses_port ? ported.at(with_port++) : portless.at(without++)) = number;
    }
    return with_port;
}

// By the hints of the RISC-V specification. An absent register is x0 here.
Transfer kind_of_jump(const Operation &op) {
    const auto is_link = [](unsigned number) { return number == reg::ra || number == reg::t0; };
    const bool pops = is_link(op.sources[0]) && op.sources[0] != op.results[0];
    if (is_link(op.results[0]))
        return pops ? Transfer::swap : Transfer::call;
    return pops ? Transfer::ret : Transfer::jump;
}

} // namespace

Decoder::Decoder(const Settings &isa, const Machine &machine) : refusals(isa["refusals"]) {
    for (const Settings &field : isa["registers"].list()) {
        fields.push_back({static_cast<unsigned>(field["lowest_bit"].number()),
                          field["numbers"].numbers(), field["uses_port"].flag()});
        if (std::ranges::max(fields.back().numbers) >= first_state)
            throw std::runtime_error("the ISA has more registers than the model");
    }
    for (const Settings &row : isa["table"].list())
        types.push_back(read_row(row, machine));
    trap_type.mnemonic = "trap";
    trap_type.mix_class = "system";
    trap_type.common.unit = machine.find_unit("alu");
}

std::optional<Decoded> Decoder::decode(uint32_t pc, uint32_t bits) const {
    const auto type = std::find_if(types.begin(), types.end(), [&](const auto &candidate) {
        return (bits & candidate.mask) == candidate.match;
    });
    if (type == types.end())
        return std::nullopt;
    Decoded decoded{&*type, bits, type->common, value_of(type->immediate, bits)};
    Operation &op = decoded.op;
    op.pc = pc;
    op.length = insn_length(bits);
    op.source_count = name_registers(fields, type->reads, bits, op.sources, op.portless_sources);
    op.result_count = name_registers(fields, type->writes, bits, op.results, op.portless_results);
    if (op.transfer == Transfer::jump)
        op.transfer = kind_of_jump(op);
    return decoded;
}

std::string Decoder::refusal(uint32_t bits) const {
    for (const Settings &group : refusals.list()) {
        const std::vector<uint64_t> encodings = group["encodings"].numbers();
        for (size_t k = 0; k < encodings.size(); k += 2) {
            if ((bits & encodings[k + 1]) == encodings[k])
                return group["reason"].text();
        }
    }
    return "which is not in this ISA or not in the timing model";
}

Decoded Decoder::trapping(uint32_t pc, uint32_t bits) const {
    Decoded decoded{&trap_type, bits, trap_type.common, 0};
    decoded.op.pc = pc;
    decoded.op.length = (bits & 3) == 3 ? 4 : 2;
    return decoded;
}

} // namespace gfsim
