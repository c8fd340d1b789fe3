// From an instruction's bits to what the timing model needs to know of it.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <riscv/decode.h>

#include "../model/machine.h"
#include "../model/operation.h"
#include "../settings.h"
#include "encodings.h"
#include "hart.h"

namespace gfsim {

struct InstructionType {
    std::string mnemonic;
    std::string mix_class;
    // The ratified extension that has it, if any.
    std::string extension;
    uint32_t match;
    uint32_t mask;
    Format format;
    uint8_t unit;
    // For a custom instruction, the lowest bit of each register's field.
    std::vector<uint64_t> source_fields;
    std::vector<uint64_t> result_fields;
};

struct Decoded {
    const InstructionType *type = nullptr;
    uint32_t bits = 0;
    Operation op;
    // A load's or store's address is its first source plus this.
    int32_t offset = 0;
};

class Decoder {
  public:
    Decoder(const Settings &settings, const Machine &machine) {
        const auto ratified = settings.list("ratified");
        for (const Encoding &row : standard_encodings) {
            const bool enabled = *row.extension == '\0' ||
                                 std::count(ratified.begin(), ratified.end(), row.extension) > 0;
            if (enabled && (row.xlen == 0 || row.xlen == machine.xlen)) {
                types.push_back({mnemonic_of(row.name),
                                 row.mix_class,
                                 row.extension,
                                 row.match,
                                 row.mask,
                                 row.format,
                                 find_unit(machine, unit_of(row.mix_class)),
                                 {},
                                 {}});
            }
        }
        for (const std::string &name : settings.list("custom")) {
            const std::string key = "custom." + name;
            types.push_back({name, name, "", static_cast<uint32_t>(settings.number(key + ".match")),
                             static_cast<uint32_t>(settings.number(key + ".mask")), Format::custom,
                             find_unit(machine, settings.text(key + ".unit")),
                             settings.rows(key + ".reads").at(0),
                             settings.rows(key + ".writes").at(0)});
        }
    }

    // Nothing for an instruction that the model does not know.
    [[nodiscard]] std::optional<Decoded> decode(uint32_t pc, uint32_t bits) const {
        const auto type = std::find_if(types.begin(), types.end(), [&](const auto &candidate) {
            return (bits & candidate.mask) == candidate.match;
        });
        if (type == types.end())
            return std::nullopt;
        Decoded decoded{&*type, bits, {}, 0};
        Operation &op = decoded.op;
        op.pc = pc;
        op.length = insn_length(bits);
        op.unit = type->unit;
        find_registers(*type, insn_t(bits), op);
        if (type->mix_class == "load" || type->mix_class == "store")
            find_access(decoded);
        if (type->mix_class == "branch")
            op.transfer = Transfer::branch;
        if (type->mix_class == "jump")
            op.transfer = kind_of_jump(op);
        return decoded;
    }

  private:
    static std::string mnemonic_of(std::string name) {
        for (char &letter : name)
            letter = letter == '_' ? '.' : static_cast<char>(std::tolower(letter));
        return name;
    }

    static std::string unit_of(const std::string &mix_class) {
        if (mix_class == "load" || mix_class == "store")
            return "mem";
        if (mix_class == "clmul")
            return "gf";
        return mix_class == "mul" || mix_class == "div" ? mix_class : "alu";
    }

    static uint8_t find_unit(const Machine &machine, const std::string &name) {
        for (size_t index = 0; index < machine.units.size(); index++) {
            if (machine.units[index].name == name)
                return index;
        }
        throw std::runtime_error("the machine has no unit " + name);
    }

    static void find_registers(const InstructionType &type, insn_t insn, Operation &op) {
        using Registers = std::initializer_list<uint64_t>;
        const auto use = [&](Registers results, Registers sources) {
            for (const uint64_t result : results)
                op.results.at(op.result_count++) = result;
            for (const uint64_t source : sources)
                op.sources.at(op.source_count++) = source;
        };
        const uint64_t rd = insn.rd();
        const uint64_t upper = insn.rvc_rs1s();
        const uint64_t lower = insn.rvc_rs2s();
        // clang-format off
        switch (type.format) {
        case Format::none:            return;
        case Format::r:               return use({rd}, {insn.rs1(), insn.rs2()});
        case Format::i:
        case Format::load:            return use({rd}, {insn.rs1()});
        case Format::store:
        case Format::branch:          return use({}, {insn.rs1(), insn.rs2()});
        case Format::u:
        case Format::c_rd:            return use({rd}, {});
        case Format::c_rd_rd:         return use({rd}, {rd});
        case Format::c_rd_rs2:        return use({rd}, {insn.rvc_rs2()});
        case Format::c_rd_rd_rs2:     return use({rd}, {rd, insn.rvc_rs2()});
        case Format::c_short_sp:      return use({lower}, {reg::sp});
        case Format::c_short_self:    return use({upper}, {upper});
        case Format::c_short_pair:    return use({upper}, {upper, lower});
        case Format::c_short_test:    return use({}, {upper});
        case Format::c_load:          return use({lower}, {upper});
        case Format::c_store:         return use({}, {upper, lower});
        case Format::c_load_sp:       return use({rd}, {reg::sp});
        case Format::c_store_sp:      return use({}, {reg::sp, insn.rvc_rs2()});
        case Format::c_link:          return use({reg::ra}, {});
        case Format::c_jump_register: return use({}, {rd});
        case Format::c_link_register: return use({reg::ra}, {rd});
        case Format::custom:          break;
        }
        // clang-format on
        for (const uint64_t field : type.result_fields)
            use({insn.bits() >> field & 31}, {});
        for (const uint64_t field : type.source_fields)
            use({}, {insn.bits() >> field & 31});
    }

    static void find_access(Decoded &decoded) {
        insn_t insn(decoded.bits);
        Operation &op = decoded.op;
        op.access = decoded.type->mix_class == "load" ? Access::load : Access::store;
        op.access_bytes = 1U << (decoded.bits >> (op.length == 2 ? 13 : 12) & 3);
        const bool word = op.access_bytes == 4;
        int64_t offset = word ? insn.rvc_lw_imm() : insn.rvc_ld_imm();
        if (decoded.type->format == Format::load)
            offset = insn.i_imm();
        else if (decoded.type->format == Format::store)
            offset = insn.s_imm();
        else if (decoded.type->format == Format::c_load_sp)
            offset = word ? insn.rvc_lwsp_imm() : insn.rvc_ldsp_imm();
        else if (decoded.type->format == Format::c_store_sp)
            offset = word ? insn.rvc_swsp_imm() : insn.rvc_sdsp_imm();
        decoded.offset = static_cast<int32_t>(offset);
    }

    // By the hints of the RISC-V specification. An absent register is x0 here.
    static Transfer kind_of_jump(const Operation &op) {
        const auto is_link = [](unsigned number) { return number == reg::ra || number == reg::t0; };
        const bool pops = is_link(op.sources[0]) && op.sources[0] != op.results[0];
        if (is_link(op.results[0]))
            return pops ? Transfer::swap : Transfer::call;
        return pops ? Transfer::ret : Transfer::jump;
    }

    std::vector<InstructionType> types;
};

} // namespace gfsim
