#include "shortcuts.h"

#include <algorithm>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "memory.h"
#include "steps.h"

namespace gfsim {
namespace {

// A Word is uint32_t or uint64_t. RV64's instructions on words are those of RV32.
template <typename Word> constexpr unsigned width = 8 * sizeof(Word);

template <typename Word> auto as_signed(Word value) {
    return static_cast<std::make_signed_t<Word>>(value);
}

constexpr auto add = [](auto a, auto b) { return a + b; };
constexpr auto subtract = [](auto a, auto b) { return a - b; };
constexpr auto bit_and = [](auto a, auto b) { return a & b; };
constexpr auto bit_or = [](auto a, auto b) { return a | b; };
constexpr auto bit_xor = [](auto a, auto b) { return a ^ b; };
constexpr auto shift_left = [](auto a, auto b) { return a << b % width<decltype(a)>; };
constexpr auto shift_right = [](auto a, auto b) { return a >> b % width<decltype(a)>; };
constexpr auto shift_signed = [](auto a, auto b) { return as_signed(a) >> b % width<decltype(a)>; };
constexpr auto equal = [](auto a, auto b) { return a == b; };
constexpr auto unequal = [](auto a, auto b) { return a != b; };
constexpr auto less = [](auto a, auto b) { return as_signed(a) < as_signed(b); };
constexpr auto not_less = [](auto a, auto b) { return as_signed(a) >= as_signed(b); };
constexpr auto below = [](auto a, auto b) { return a < b; };
constexpr auto not_below = [](auto a, auto b) { return a >= b; };
constexpr auto multiply = [](auto a, auto b) { return a * b; };
constexpr auto multiply_high = [](auto a, auto b) {
    return __uint128_t{a} * b >> width<decltype(a)>;
};
constexpr auto multiply_high_signed = [](auto a, auto b) {
    return __int128_t{as_signed(a)} * as_signed(b) >> width<decltype(a)>;
};
template <unsigned lowest_bit>
constexpr auto carryless = [](auto a, auto b) { return carryless_product(a, b) >> lowest_bit; };

template <typename Word, const auto &operation>
reg_t on_registers(const Step *step, reg_t *x, Workspace &space) {
    const Word result = operation(Word(x[step->sources[0]]), Word(x[step->sources[1]]));
    x[step->results[0]] = sign_extended(result);
    return run_next(step, x, space);
}

template <typename Word, const auto &operation>
reg_t on_constant(const Step *step, reg_t *x, Workspace &space) {
    const Word result = operation(Word(x[step->sources[0]]), Word(step->constant));
    x[step->results[0]] = sign_extended(result);
    return run_next(step, x, space);
}

// An aligned value lies in one page.
template <typename Value> bool is_plain(uint64_t address, const Workspace &space) {
    return (address & ~(Memory::most_bytes - sizeof(Value))) == 0 &&
           space.mapped[address / Memory::page] != 0;
}

template <typename Word, typename Value> reg_t load(const Step *step, reg_t *x, Workspace &space) {
    const Word address = x[step->sources[0]] + step->constant;
    if (!is_plain<Value>(address, space)) [[unlikely]]
        return gfsim_run_in_spike(step, x, space);
    Value value;
    std::memcpy(&value, space.bytes + address, sizeof value);
    x[step->results[0]] = sign_extended(Word(value));
    space.addresses[step->slot] = address;
    return run_next(step, x, space);
}

template <typename Word, typename Value> reg_t store(const Step *step, reg_t *x, Workspace &space) {
    const Word address = x[step->sources[0]] + step->constant;
    if (!is_plain<Value>(address, space) || address < space.writable_from) [[unlikely]]
        return gfsim_run_in_spike(step, x, space);
    const Value value = x[step->sources[1]];
    std::memcpy(space.bytes + address, &value, sizeof value);
    space.addresses[step->slot] = address;
    return run_next(step, x, space);
}

// Registers that are sign-extended compare as their words do.
template <const auto &condition> reg_t branch(const Step *step, reg_t *x, Workspace & /*space*/) {
    return condition(x[step->sources[0]], x[step->sources[1]]) ? step->constant : step[1].constant;
}

reg_t jump(const Step *step, reg_t *x, Workspace & /*space*/) {
    x[step->results[0]] = step[1].constant;
    x[0] = 0;
    return step->constant;
}

template <typename Word> reg_t jump_to_register(const Step *step, reg_t *x, Workspace &space) {
    const Word target = (x[step->sources[0]] + step->constant) & ~reg_t{1};
    if ((target & space.misaligned_pc) != 0) [[unlikely]]
        return gfsim_run_in_spike(step, x, space);
    jump(step, x, space);
    return sign_extended(target);
}

// What an immediate stands for. An instruction is illegal with some values of the last three.
enum class Meaning : uint8_t { number, from_pc, nonzero, shift, target };

struct Shortcut {
    std::string_view mnemonic;
    // An operand that the instruction lacks is x0.
    Step::Run run;
    int64_t (insn_t::*immediate)() = nullptr;
    Meaning meaning = Meaning::number;
};

template <typename Word>
constexpr Shortcut shortcuts[] = {
    {"add", on_registers<Word, add>},
    {"sub", on_registers<Word, subtract>},
    {"and", on_registers<Word, bit_and>},
    {"or", on_registers<Word, bit_or>},
    {"xor", on_registers<Word, bit_xor>},
    {"sll", on_registers<Word, shift_left>},
    {"srl", on_registers<Word, shift_right>},
    {"sra", on_registers<Word, shift_signed>},
    {"slt", on_registers<Word, less>},
    {"sltu", on_registers<Word, below>},
    {"mul", on_registers<Word, multiply>},
    {"mulh", on_registers<Word, multiply_high_signed>},
    {"mulhu", on_registers<Word, multiply_high>},
    {"clmul", on_registers<Word, carryless<0>>},
    {"clmulh", on_registers<Word, carryless<width<Word>>>},
    {"clmulr", on_registers<Word, carryless<width<Word> - 1>>},
    {"addw", on_registers<uint32_t, add>},
    {"subw", on_registers<uint32_t, subtract>},
    {"sllw", on_registers<uint32_t, shift_left>},
    {"srlw", on_registers<uint32_t, shift_right>},
    {"sraw", on_registers<uint32_t, shift_signed>},
    {"mulw", on_registers<uint32_t, multiply>},

    {"lui", on_constant<Word, add>, &insn_t::u_imm},
    {"auipc", on_constant<Word, add>, &insn_t::u_imm, Meaning::from_pc},
    {"addi", on_constant<Word, add>, &insn_t::i_imm},
    {"andi", on_constant<Word, bit_and>, &insn_t::i_imm},
    {"ori", on_constant<Word, bit_or>, &insn_t::i_imm},
    {"xori", on_constant<Word, bit_xor>, &insn_t::i_imm},
    {"slti", on_constant<Word, less>, &insn_t::i_imm},
    {"sltiu", on_constant<Word, below>, &insn_t::i_imm},
    {"slli", on_constant<Word, shift_left>, &insn_t::shamt, Meaning::shift},
    {"srli", on_constant<Word, shift_right>, &insn_t::shamt, Meaning::shift},
    {"srai", on_constant<Word, shift_signed>, &insn_t::shamt, Meaning::shift},
    {"addiw", on_constant<uint32_t, add>, &insn_t::i_imm},
    {"slliw", on_constant<uint32_t, shift_left>, &insn_t::shamt},
    {"srliw", on_constant<uint32_t, shift_right>, &insn_t::shamt},
    {"sraiw", on_constant<uint32_t, shift_signed>, &insn_t::shamt},

    {"lb", load<Word, int8_t>},
    {"lbu", load<Word, uint8_t>},
    {"lh", load<Word, int16_t>},
    {"lhu", load<Word, uint16_t>},
    {"lw", load<Word, int32_t>},
    {"lwu", load<Word, uint32_t>},
    {"ld", load<Word, uint64_t>},
    {"sb", store<Word, uint8_t>},
    {"sh", store<Word, uint16_t>},
    {"sw", store<Word, uint32_t>},
    {"sd", store<Word, uint64_t>},

    {"beq", branch<equal>, &insn_t::sb_imm, Meaning::target},
    {"bne", branch<unequal>, &insn_t::sb_imm, Meaning::target},
    {"blt", branch<less>, &insn_t::sb_imm, Meaning::target},
    {"bge", branch<not_less>, &insn_t::sb_imm, Meaning::target},
    {"bltu", branch<below>, &insn_t::sb_imm, Meaning::target},
    {"bgeu", branch<not_below>, &insn_t::sb_imm, Meaning::target},
    {"jal", jump, &insn_t::uj_imm, Meaning::target},
    {"jalr", jump_to_register<Word>, &insn_t::i_imm},

    {"c.add", on_registers<Word, add>},
    {"c.mv", on_registers<Word, add>},
    {"c.sub", on_registers<Word, subtract>},
    {"c.and", on_registers<Word, bit_and>},
    {"c.or", on_registers<Word, bit_or>},
    {"c.xor", on_registers<Word, bit_xor>},
    {"c.addw", on_registers<uint32_t, add>},
    {"c.subw", on_registers<uint32_t, subtract>},
    {"c.li", on_constant<Word, add>, &insn_t::rvc_imm},
    {"c.addi", on_constant<Word, add>, &insn_t::rvc_imm},
    {"c.addi4spn", on_constant<Word, add>, &insn_t::rvc_addi4spn_imm, Meaning::nonzero},
    {"c.addi16sp", on_constant<Word, add>, &insn_t::rvc_addi16sp_imm, Meaning::nonzero},
    {"c.andi", on_constant<Word, bit_and>, &insn_t::rvc_imm},
    {"c.slli", on_constant<Word, shift_left>, &insn_t::rvc_zimm, Meaning::shift},
    {"c.srli", on_constant<Word, shift_right>, &insn_t::rvc_zimm, Meaning::shift},
    {"c.srai", on_constant<Word, shift_signed>, &insn_t::rvc_zimm, Meaning::shift},
    {"c.addiw", on_constant<uint32_t, add>, &insn_t::rvc_imm},
    {"c.lw", load<Word, int32_t>},
    {"c.lwsp", load<Word, int32_t>},
    {"c.ld", load<Word, uint64_t>},
    {"c.ldsp", load<Word, uint64_t>},
    {"c.sw", store<Word, uint32_t>},
    {"c.swsp", store<Word, uint32_t>},
    {"c.sd", store<Word, uint64_t>},
    {"c.sdsp", store<Word, uint64_t>},
    {"c.beqz", branch<equal>, &insn_t::rvc_b_imm, Meaning::target},
    {"c.bnez", branch<unequal>, &insn_t::rvc_b_imm, Meaning::target},
    {"c.j", jump, &insn_t::rvc_j_imm, Meaning::target},
    {"c.jal", jump, &insn_t::rvc_j_imm, Meaning::target},
    {"c.jr", jump_to_register<Word>},
    {"c.jalr", jump_to_register<Word>},
};

template <typename Word> void take_standard(Step &step, const Decoded &decoded, const Hart &hart) {
    const Shortcut *const found = std::ranges::find(
        shortcuts<Word>, std::string_view(decoded.type->mnemonic), &Shortcut::mnemonic);
    // RV32's ld and sd move pairs of registers.
    if (found == std::end(shortcuts<Word>) || decoded.op.access_bytes > sizeof(Word) ||
        (found->mnemonic == "c.jr" && step.sources[0] == 0))
        return;
    insn_t insn(decoded.bits);
    reg_t constant = found->immediate != nullptr ? (insn.*found->immediate)() : step.constant;
    const Meaning meaning = found->meaning;
    if (meaning == Meaning::from_pc || meaning == Meaning::target)
        constant = hart.extended(step.original->pc + constant);
    if ((meaning == Meaning::nonzero && constant == 0) ||
        (meaning == Meaning::shift && constant >= width<Word>) ||
        (meaning == Meaning::target && (constant & hart.misaligned_pc()) != 0))
        return;
    step.run = found->run;
    step.constant = constant;
}

} // namespace

void take_shortcut(Step &step, const Decoded &instruction, const Hart &hart) {
    const Operation &op = instruction.op;
    const bool writes_x0 = std::count(op.results.begin(), op.results.begin() + op.result_count, 0) > 0;
    if (op.varies || (writes_x0 && !step.original->transfers))
        return;
    if (const Step::Run custom = hart.custom_step(instruction.bits)) {
        step.run = custom;
        step.constant = instruction.bits;
    } else if (hart.xlen() == 32) {
        take_standard<uint32_t>(step, instruction, hart);
    } else {
        take_standard<uint64_t>(step, instruction, hart);
    }
}

} // namespace gfsim
