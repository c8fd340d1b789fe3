#include "decoder.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <stdexcept>

#include <riscv/decode.h>
#include <riscv/encoding.h>

#include "../settings.h"
#include "hart.h"

namespace gfsim {
namespace {

struct Encoding {
    const char *name;
    uint32_t match;
    uint32_t mask;
    Format format;
    // Its row in the instruction mix.
    const char *mix_class;
    // Only at this XLEN, or 0.
    unsigned xlen = 0;
    // Only with this ratified extension, or "".
    const char *extension = "";
};

#define ROW(name, format, mix_class, ...)                                                          \
    { #name, MATCH_##name, MASK_##name, Format::format, #mix_class, __VA_ARGS__ }

// The first match wins.
// clang-format off
constexpr Encoding standard_encodings[] = {
    ROW(LUI, u, alu), ROW(AUIPC, u, alu), ROW(JAL, u, jump), ROW(JALR, i, jump),
    ROW(BEQ, branch, branch), ROW(BNE, branch, branch), ROW(BLT, branch, branch),
    ROW(BGE, branch, branch), ROW(BLTU, branch, branch), ROW(BGEU, branch, branch),
    ROW(LB, load, load), ROW(LH, load, load), ROW(LW, load, load), ROW(LD, load, load, 64),
    ROW(LBU, load, load), ROW(LHU, load, load), ROW(LWU, load, load, 64),
    ROW(SB, store, store), ROW(SH, store, store), ROW(SW, store, store), ROW(SD, store, store, 64),
    ROW(ADDI, i, alu), ROW(SLTI, i, alu), ROW(SLTIU, i, alu), ROW(XORI, i, alu), ROW(ORI, i, alu),
    ROW(ANDI, i, alu), ROW(SLLI, i, alu), ROW(SRLI, i, alu), ROW(SRAI, i, alu),
    ROW(ADD, r, alu), ROW(SUB, r, alu), ROW(SLL, r, alu), ROW(SLT, r, alu), ROW(SLTU, r, alu),
    ROW(XOR, r, alu), ROW(SRL, r, alu), ROW(SRA, r, alu), ROW(OR, r, alu), ROW(AND, r, alu),
    ROW(ADDIW, i, alu, 64), ROW(SLLIW, i, alu, 64), ROW(SRLIW, i, alu, 64), ROW(SRAIW, i, alu, 64),
    ROW(ADDW, r, alu, 64), ROW(SUBW, r, alu, 64), ROW(SLLW, r, alu, 64), ROW(SRLW, r, alu, 64),
    ROW(SRAW, r, alu, 64),
    ROW(FENCE, none, system), ROW(FENCE_I, none, system), ROW(ECALL, none, system),
    ROW(EBREAK, none, system),
    // Reading cycle, time or instret, and on RV32 their upper halves.
    {"RDCYCLE", 0xc0002073, 0xfffff07f, Format::u, "system"},
    {"RDTIME", 0xc0102073, 0xfffff07f, Format::u, "system"},
    {"RDINSTRET", 0xc0202073, 0xfffff07f, Format::u, "system"},
    {"RDCYCLEH", 0xc8002073, 0xfffff07f, Format::u, "system", 32},
    {"RDTIMEH", 0xc8102073, 0xfffff07f, Format::u, "system", 32},
    {"RDINSTRETH", 0xc8202073, 0xfffff07f, Format::u, "system", 32},
    // control.cc decides which registers a program can reach.
    ROW(CSRRW, i, system), ROW(CSRRS, i, system), ROW(CSRRC, i, system), ROW(CSRRWI, u, system),
    ROW(CSRRSI, u, system), ROW(CSRRCI, u, system), ROW(MRET, none, system), ROW(WFI, none, system),

    ROW(MUL, r, mul), ROW(MULH, r, mul), ROW(MULHSU, r, mul), ROW(MULHU, r, mul),
    ROW(DIV, r, div), ROW(DIVU, r, div), ROW(REM, r, div), ROW(REMU, r, div),
    ROW(MULW, r, mul, 64), ROW(DIVW, r, div, 64), ROW(DIVUW, r, div, 64), ROW(REMW, r, div, 64),
    ROW(REMUW, r, div, 64),

    ROW(C_ADDI4SPN, c_short_sp, alu), ROW(C_ADDI, c_rd_rd, alu), ROW(C_ADDIW, c_rd_rd, alu, 64),
    ROW(C_LI, c_rd, alu), ROW(C_ADDI16SP, c_rd_rd, alu), ROW(C_LUI, c_rd, alu),
    ROW(C_SLLI, c_rd_rd, alu), ROW(C_SRLI, c_short_self, alu), ROW(C_SRAI, c_short_self, alu),
    ROW(C_ANDI, c_short_self, alu), ROW(C_SUB, c_short_pair, alu), ROW(C_XOR, c_short_pair, alu),
    ROW(C_OR, c_short_pair, alu), ROW(C_AND, c_short_pair, alu),
    ROW(C_SUBW, c_short_pair, alu, 64), ROW(C_ADDW, c_short_pair, alu, 64),
    ROW(C_LW, c_load, load), ROW(C_LD, c_load, load, 64), ROW(C_LWSP, c_load_sp, load),
    ROW(C_LDSP, c_load_sp, load, 64), ROW(C_SW, c_store, store), ROW(C_SD, c_store, store, 64),
    ROW(C_SWSP, c_store_sp, store), ROW(C_SDSP, c_store_sp, store, 64),
    ROW(C_J, none, jump), ROW(C_JAL, c_link, jump, 32), ROW(C_BEQZ, c_short_test, branch),
    ROW(C_BNEZ, c_short_test, branch), ROW(C_EBREAK, none, system),
    ROW(C_JR, c_jump_register, jump), ROW(C_JALR, c_link_register, jump),
    ROW(C_MV, c_rd_rs2, alu), ROW(C_ADD, c_rd_rd_rs2, alu),

    ROW(CLMUL, r, clmul, 0, "zbc"), ROW(CLMULH, r, clmul, 0, "zbc"),
    ROW(CLMULR, r, clmul, 0, "zbc"),

    ROW(ROR, r, alu, 0, "zbkb"), ROW(ROL, r, alu, 0, "zbkb"), ROW(RORI, i, alu, 0, "zbkb"),
    ROW(ANDN, r, alu, 0, "zbkb"), ROW(ORN, r, alu, 0, "zbkb"), ROW(XNOR, r, alu, 0, "zbkb"),
    ROW(PACK, r, alu, 0, "zbkb"), ROW(PACKH, r, alu, 0, "zbkb"), ROW(PACKW, r, alu, 64, "zbkb"),
    ROW(RORW, r, alu, 64, "zbkb"), ROW(ROLW, r, alu, 64, "zbkb"), ROW(RORIW, i, alu, 64, "zbkb"),
    ROW(BREV8, i, alu, 0, "zbkb"), ROW(ZIP, i, alu, 32, "zbkb"), ROW(UNZIP, i, alu, 32, "zbkb"),
    ROW(REV8, i, alu, 64, "zbkb"),
    {"REV8", MATCH_REV8_RV32, MASK_REV8_RV32, Format::i, "alu", 32, "zbkb"},
};
// clang-format on

#undef ROW

std::string mnemonic_of(std::string name) {
    for (char &letter : name)
        letter = letter == '_' ? '.' : static_cast<char>(std::tolower(letter));
    return name;
}

std::string unit_of(const std::string &mix_class) {
    if (mix_class == "load" || mix_class == "store")
        return "mem";
    if (mix_class == "clmul")
        return "gf";
    return mix_class == "mul" || mix_class == "div" ? mix_class : "alu";
}

uint8_t find_unit(const Machine &machine, const std::string &name) {
    for (size_t index = 0; index < machine.units.size(); index++) {
        if (machine.units[index].name == name)
            return index;
    }
    throw std::runtime_error("the machine has no unit " + name);
}

void find_registers(const InstructionType &type, insn_t insn, Operation &op) {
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

void find_access(Decoded &decoded) {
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
Transfer kind_of_jump(const Operation &op) {
    const auto is_link = [](unsigned number) { return number == reg::ra || number == reg::t0; };
    const bool pops = is_link(op.sources[0]) && op.sources[0] != op.results[0];
    if (is_link(op.results[0]))
        return pops ? Transfer::swap : Transfer::call;
    return pops ? Transfer::ret : Transfer::jump;
}

} // namespace

Decoder::Decoder(const Settings &isa, const Machine &machine) {
    std::vector<std::string> ratified;
    for (const Settings &name : isa["ratified"].list())
        ratified.push_back(name.text());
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
    for (const Settings &row : isa["custom"].list()) {
        const std::string name = row["mnemonic"].text();
        types.push_back({name, name, "", static_cast<uint32_t>(row["match"].number()),
                         static_cast<uint32_t>(row["mask"].number()), Format::custom,
                         find_unit(machine, row["unit"].text()), row["reads"].numbers(),
                         row["writes"].numbers()});
    }
    trap_type = {"trap", "system", "", 0, 0, Format::none, find_unit(machine, "alu"), {}, {}};
}

std::optional<Decoded> Decoder::decode(uint32_t pc, uint32_t bits) const {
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

Decoded Decoder::trapping(uint32_t pc, uint32_t bits) const {
    Decoded decoded{&trap_type, bits, {}, 0};
    decoded.op.pc = pc;
    decoded.op.length = (bits & 3) == 3 ? 4 : 2;
    decoded.op.unit = trap_type.unit;
    return decoded;
}

} // namespace gfsim
