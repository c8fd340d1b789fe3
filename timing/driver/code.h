// The guest's code, cut into basic blocks as it is first reached.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <deque>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "../model/block.h"
#include "../sparse_array.h"
#include "decoder.h"
#include "fault.h"
#include "hart.h"
#include "memory.h"
#include "steps.h"

namespace gfsim {

// The instructions that the driver carries out itself. Each is a block of its own.
enum class Service : uint8_t {
    none,
    system_call,
    counter,
    fence_i,
    branch_to_next,
    region_begin,
    region_end
};

struct Block {
    Steps steps;
    uint32_t pc = 0;
    uint32_t length = 0;
    uint32_t function = 0;
    // How far the block takes sp below its value on entry.
    int32_t stack_growth = 0;
    Service service = Service::none;
    TimedBlock timed;
    std::vector<Decoded> instructions;
};

class Code {
  public:
    Code(const Settings &settings, const Machine &machine, const Memory &memory, const Hart &hart)
        : memory(memory), hart(hart), decoder(settings, machine), line_bytes(machine.line),
          end(memory.writable_from()), by_address(end / 2) {
        for (const auto &row : settings.rows("function"))
            function_from[row[0]] = static_cast<uint32_t>(row[1]);
    }

    // Null where `pc` is not in the code.
    Block *at(uint64_t pc) {
        Block *const known = pc < end ? by_address[pc / 2] : nullptr;
        return known != nullptr ? known : cut(pc);
    }

    [[nodiscard]] uint32_t function_at(uint64_t pc) const {
        return std::prev(function_from.upper_bound(pc))->second;
    }

    std::deque<Block> &blocks() { return all; }

  private:
    [[nodiscard]] std::optional<uint32_t> bits_at(uint64_t pc) const {
        uint32_t bits = 0;
        for (unsigned length = 2; length <= 4; length += 2) {
            if (!memory.is_code(pc + length - 2) || !memory.readable(pc, length))
                return std::nullopt;
            std::memcpy(&bits, memory.at(pc), length);
            if ((bits & 3) != 3)
                break;
        }
        return bits;
    }

    // The next pc does not tell whether such a branch was taken.
    static bool branches_to_next(uint32_t bits) {
        insn_t insn(bits);
        if ((bits & MASK_C_BEQZ) == MATCH_C_BEQZ || (bits & MASK_C_BNEZ) == MATCH_C_BNEZ)
            return insn.rvc_b_imm() == 2;
        return (bits & 0x7f) == MATCH_BEQ && insn.sb_imm() == 4;
    }

    static Service service_of(uint32_t bits) {
        if (bits == region_begin || bits == region_end)
            return bits == region_begin ? Service::region_begin : Service::region_end;
        if (bits == MATCH_ECALL)
            return Service::system_call;
        if ((bits & MASK_FENCE_I) == MATCH_FENCE_I)
            return Service::fence_i;
        if (branches_to_next(bits))
            return Service::branch_to_next;
        return (bits & MASK_CSRRS) == MATCH_CSRRS ? Service::counter : Service::none;
    }

    // What `instruction` adds to sp, unless only running it can tell.
    static std::optional<int64_t> stack_change(const Decoded &instruction) {
        const Operation &op = instruction.op;
        if (op.results[0] != reg::sp && op.results[1] != reg::sp)
            return 0;
        insn_t insn(instruction.bits);
        const std::string &mnemonic = instruction.type->mnemonic;
        if (mnemonic == "addi" && op.sources[0] == reg::sp)
            return insn.i_imm();
        if (mnemonic == "c.addi" || mnemonic == "c.addi16sp")
            return mnemonic == "c.addi" ? insn.rvc_imm() : insn.rvc_addi16sp_imm();
        return std::nullopt;
    }

    [[gnu::noinline]] Block *cut(uint64_t start) {
        const std::optional<uint32_t> first = bits_at(start);
        if (!first)
            return nullptr;
        Block &block = all.emplace_back();
        block.pc = static_cast<uint32_t>(start);
        block.function = function_at(start);
        block.service = service_of(*first);
        if (block.service != Service::region_begin && block.service != Service::region_end) {
            fill(block);
            if (block.length == 0)
                throw Fault{unknown_instruction(*first), start};
            if (*first == MATCH_JAL || *first == MATCH_C_J)
                throw Fault{"endless loop: an instruction jumps to itself", start};
            if (block.service == Service::none)
                block.steps.prepare(block.instructions, hart);
        }
        return by_address[start / 2] = &block;
    }

    // An instruction that cannot run ends the block, and is a fault only once it is reached.
    void fill(Block &block) {
        int64_t stack = 0;
        for (uint32_t pc = block.pc;
             block.length < max_block_length && block.timed.access_count < max_block_accesses;) {
            const std::optional<uint32_t> bits = bits_at(pc);
            const std::optional<Decoded> next = bits ? decoder.decode(pc, *bits) : std::nullopt;
            if (!next || function_at(pc) != block.function ||
                (pc != block.pc && service_of(next->bits) != Service::none))
                return;
            const Operation &op = next->op;
            block.length++;
            block.instructions.push_back(*next);
            block.timed.append(op, line_bytes);
            if (block.service != Service::none)
                return;
            const std::optional<int64_t> change = stack_change(*next);
            if (!change || op.transfer != Transfer::none)
                return;
            stack += *change;
            block.stack_growth = std::max(block.stack_growth, static_cast<int32_t>(-stack));
            pc += op.length;
        }
    }

    [[nodiscard]] std::string unknown_instruction(uint32_t bits) const {
        const std::string text = hart.disassemble(bits);
        const std::string name = text.substr(0, text.find(' '));
        return "illegal instruction " + hex(bits) + (name == "unknown" ? "" : " (" + name + ")") +
               ", which is not in this ISA or not in the timing model";
    }

    const Memory &memory;
    const Hart &hart;
    Decoder decoder;
    unsigned line_bytes;
    uint64_t end;
    SparseArray<Block *> by_address;
    std::deque<Block> all;
    // The function of every address from each key up to the next. The first key is 0.
    std::map<uint64_t, uint32_t> function_from;
};

} // namespace gfsim
