// Executes instructions in Spike, and prints what each one did beside what the decoder expects.
//
// Spike logs the registers that it writes. A register counts as read if changing it changes the
// outcome. Memory is a device that answers at every address.
#include <dlfcn.h>

#include <array>
#include <cstdint>
#include <iostream>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>

#include <riscv/extension.h>
#include <riscv/mmu.h>
#include <riscv/processor.h>
#include <riscv/simif.h>

#include "../../timing/guest/decoder.h"

namespace {

using gfsim::accrued_flags;
using Numbers = std::set<uint64_t>;
// The low and high halves of each register, in the model's numbering.
using Registers = std::array<std::array<uint64_t, 2>, accrued_flags + 1>;

constexpr reg_t pc = 0x1000;
constexpr uint64_t ones = ~uint64_t{0};

struct Outcome {
    reg_t next_pc = 0;
    std::map<uint64_t, std::array<uint64_t, 2>> written;
    Numbers loaded;
    std::map<uint64_t, uint8_t> stored;
    uint64_t flags = 0;

    bool operator==(const Outcome &) const = default;
};

class Bench : simif_t {
  public:
    explicit Bench(const gfsim::Settings &isa) : name(isa["spike"].text()) {
        debug_mmu = nullptr;
        config.pmpregions = 0;
        config.trigger_count = 0;
        spike.emplace(name.c_str(), "M", &config, static_cast<simif_t *>(this), 0, false, stderr,
                      std::cerr);
        for (const gfsim::Settings &extension : isa["extensions"].list()) {
            dlopen(extension["library"].bytes().c_str(), RTLD_NOW);
            spike->register_extension(find_extension(extension["name"].text().c_str())());
        }
        spike->enable_log_commits();
        spike->put_csr(CSR_MSTATUS, MSTATUS_FS);
    }

    void choose(uint32_t bits) {
        word = bits;
        spike->get_mmu()->flush_icache();
        semantics = spike->get_mmu()->load_insn(pc).func;
    }

    // Nothing where Spike traps.
    std::optional<Outcome> run(const Registers &registers) {
        state_t &state = *spike->get_state();
        const bool narrow = spike->get_xlen() == 32;
        for (size_t k = 0; k < NXPR; k++) {
            state.XPR.write(k, narrow ? static_cast<int32_t>(registers[k][0]) : registers[k][0]);
            state.FPR.write(k, {registers[NXPR + k][0], registers[NXPR + k][1]});
        }
        state.frm->write(0);
        state.fflags->write(registers[accrued_flags][0]);
        spike->put_csr(CSR_MSCRATCH, 0x55555555);
        state.serialized = true;
        try {
            // So that a conditional store succeeds.
            if ((word & MASK_SC_W & ~0x1000U) == MATCH_SC_W)
                spike->get_mmu()->load_reserved<uint32_t>(state.XPR[insn_t(word).rs1()]);
            outcome = {};
            state.log_reg_write.clear();
            state.log_mem_read.clear();
            state.log_mem_write.clear();
            outcome.next_pc = semantics(&*spike, insn_t(word), pc);
        } catch (trap_t &) {
            return std::nullopt;
        }
        for (const auto &[key, value] : state.log_reg_write) {
            if (key % 16 < 2 && key != 0)
                outcome.written[key / 16 + key % 16 * NXPR] = {value.v[0], value.v[1]};
        }
        outcome.flags = state.fflags->read() | state.frm->read() << 5;
        outcome.flags ^= (spike->get_csr(CSR_MSCRATCH) ^ 0x55555555) << 8;
        return outcome;
    }

  private:
    char *addr_to_mem(reg_t /*address*/) override { return nullptr; }
    bool reservable(reg_t /*address*/) override { return true; }

    bool mmio_fetch(reg_t address, size_t size, uint8_t *bytes) override {
        for (size_t k = 0; k < size; k++)
            bytes[k] = word >> 8 * (address + k - pc);
        return true;
    }

    bool mmio_load(reg_t address, size_t size, uint8_t *bytes) override {
        for (size_t k = 0; k < size; k++) {
            outcome.loaded.insert(static_cast<uint32_t>(address + k));
            bytes[k] = address >> 4;
        }
        return true;
    }

    bool mmio_store(reg_t address, size_t size, const uint8_t *bytes) override {
        for (size_t k = 0; k < size; k++)
            outcome.stored[static_cast<uint32_t>(address + k)] = bytes[k];
        return true;
    }

    void proc_reset(unsigned /*id*/) override {}
    [[nodiscard]] const cfg_t &get_cfg() const override { return config; }
    [[nodiscard]] const std::map<size_t, processor_t *> &get_harts() const override {
        return harts;
    }
    const char *get_symbol(uint64_t /*address*/) override { return nullptr; }

    std::string name;
    cfg_t config;
    std::map<size_t, processor_t *> harts;
    std::optional<processor_t> spike;
    uint32_t word = 0;
    insn_func_t semantics = nullptr;
    Outcome outcome;
};

// Each trial has its kind of values: any, aligned addresses, all equal or all zero, and in the
// floating-point registers numbers of one of the four widths.
Registers values(unsigned trial, std::mt19937_64 &random) {
    const unsigned kind = trial % 4;
    const unsigned bits = 16 << trial / 4 % 4;
    const uint64_t shared = random();
    Registers registers{};
    for (size_t k = 1; k < accrued_flags; k++) {
        const uint64_t value = std::array{random(), random(), shared, uint64_t{0}}.at(kind);
        if (k < NXPR)
            registers[k][0] = kind == 0 ? value : value & 0x3ffffff0;
        else if (bits == 128)
            registers[k] = {value, value};
        else
            registers[k] = {bits == 64 ? value : value | ones << bits, ones};
    }
    registers[accrued_flags][0] = trial % 3 == 1 ? 0b10101 : 0;
    return registers;
}

struct Behaviour {
    bool ran = false;
    Numbers reads;
    Numbers writes;
    // The lowest byte touched, less the register that the model takes for the base.
    Numbers offsets;
    size_t bytes = 0;
    bool stores = false;
    bool jumps = false;
};

void note(Behaviour &seen, const Outcome &outcome, const gfsim::Operation &op,
          const Registers &before) {
    const uint64_t base = before[op.sources[0]][0];
    seen.ran = true;
    for (const auto &[number, value] : outcome.written)
        seen.writes.insert(number);
    if (outcome.flags % 32 != before[accrued_flags][0])
        seen.writes.insert(accrued_flags);
    Numbers touched = outcome.loaded;
    for (const auto &[address, value] : outcome.stored)
        touched.insert(address);
    if (!touched.empty() && *touched.rbegin() - *touched.begin() < touched.size()) {
        seen.offsets.insert(static_cast<uint32_t>(*touched.begin() - base));
        seen.bytes = touched.size();
    }
    seen.stores |= !outcome.stored.empty();
    // An access to a control register gives an odd number in place of a pc.
    seen.jumps |= outcome.next_pc % 2 == 0 && outcome.next_pc != pc + op.length;
}

Behaviour watch(Bench &bench, const gfsim::Operation &op, std::mt19937_64 &random) {
    Behaviour seen;
    for (unsigned trial = 0; trial < 96; trial++) {
        Registers registers = values(trial, random);
        // Among zeros, one address: a compare-and-swap then finds the zero that it expects.
        if (trial % 4 == 3 && trial >= 48 && op.sources[0] != 0)
            registers[op.sources[0]][0] = 0x10000;
        const std::optional<Outcome> outcome = bench.run(registers);
        if (!outcome && trial == 3 && !seen.ran)
            break;
        if (!outcome)
            continue;
        note(seen, *outcome, op, registers);
        const Registers fresh = values(trial % 4 == 1 ? trial : trial / 4 * 4, random);
        for (size_t k = 1; k <= accrued_flags; k++) {
            if (seen.reads.contains(k))
                continue;
            Registers changed = registers;
            if (const unsigned way = trial / 16 % 3; way == 0)
                changed[k] = fresh[k];
            else
                changed[k][0] ^= way == 1 ? 16 : ones;
            if (k == accrued_flags)
                changed[k][0] = registers[k][0] ^ 31;
            std::optional<Outcome> other = bench.run(changed);
            if (other && k == accrued_flags)
                other->flags = outcome->flags;
            if (other && other != outcome)
                seen.reads.insert(k);
        }
    }
    return seen;
}

template <typename Ported, typename Portless>
Numbers named(const Ported &ported, const Portless &portless) {
    Numbers numbers(ported.begin(), ported.end());
    numbers.insert(portless.begin(), portless.end());
    numbers.erase(0);
    return numbers;
}

std::ostream &operator<<(std::ostream &out, const Numbers &numbers) {
    for (const uint64_t number : numbers)
        out << number << ' ';
    return out << ';';
}

void print(const gfsim::Decoded &decoded, const Behaviour &seen) {
    const gfsim::Operation &op = decoded.op;
    const bool accesses = op.access != gfsim::Access::none;
    std::cout << decoded.type->mnemonic << ';' << decoded.bits << ';'
              << named(op.sources, op.portless_sources) << named(op.results, op.portless_results)
              << (accesses ? Numbers{static_cast<uint32_t>(decoded.offset)} : Numbers{})
              << unsigned{op.access_bytes} << ';' << (op.access == gfsim::Access::store) << ';'
              << (op.transfer != gfsim::Transfer::none) << ';' << seen.reads << seen.writes
              << seen.offsets << seen.bytes << ';' << seen.stores << ';' << seen.jumps << '\n';
}

} // namespace

// For each list of words in the job, one line for the first that Spike can execute.
int main() try {
    const gfsim::Settings job = gfsim::Settings::from_standard_input();
    const gfsim::Decoder decoder(job["isa"], gfsim::read_machine(job["machine"]));
    Bench bench(job["isa"]);
    std::mt19937_64 random(job["seed"].number());
    for (const gfsim::Settings &words : job["words"].list()) {
        for (const uint64_t word : words.numbers()) {
            const gfsim::Decoded decoded = decoder.decode(pc, word).value();
            bench.choose(word);
            if (const Behaviour seen = watch(bench, decoded.op, random); seen.ran) {
                print(decoded, seen);
                break;
            }
        }
    }
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
