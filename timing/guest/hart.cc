#include "hart.h"

#include <dlfcn.h>

#include <iostream>
#include <map>
#include <stdexcept>

#include <riscv/cfg.h>
#include <riscv/disasm.h>
#include <riscv/extension.h>
#include <riscv/mmu.h>
#include <riscv/processor.h>
#include <riscv/simif.h>

#include "../settings.h"
#include "memory.h"

namespace gfsim {
namespace {

template <typename Word, unsigned lowest_bit>
reg_t run_carryless(processor_t *spike, insn_t insn, reg_t pc) {
    auto &registers = spike->get_state()->XPR;
    const __uint128_t product =
        carryless_product(Word(registers[insn.rs1()]), Word(registers[insn.rs2()]));
    registers.write(insn.rd(), sign_extended(Word(product >> lowest_bit)));
    return sign_extended(Word(pc + 4));
}

// Spike works Zbc's products out bit by bit. Null for other instructions, and for illegal ones.
template <typename Word> Semantics carryless_semantics(const processor_t &spike, insn_t insn) {
    constexpr unsigned xlen = 8 * sizeof(Word);
    const bool has_all = spike.extension_enabled(EXT_ZBC);
    if (!has_all && !spike.extension_enabled(EXT_ZBKC))
        return nullptr;
    if ((insn.bits() & MASK_CLMUL) == MATCH_CLMUL)
        return run_carryless<Word, 0>;
    if ((insn.bits() & MASK_CLMULH) == MATCH_CLMULH)
        return run_carryless<Word, xlen>;
    if ((insn.bits() & MASK_CLMULR) == MATCH_CLMULR && has_all)
        return run_carryless<Word, xlen - 1>;
    return nullptr;
}

} // namespace

class Hart::Host : public simif_t {
  public:
    Host(const Settings &settings, Memory &memory) : memory(memory), isa(settings["spike"].text()) {
        debug_mmu = nullptr;
        config.isa = isa.c_str();
        config.priv = "M";
        config.pmpregions = 0;
        config.trigger_count = 0;
        config.cache_blocksz = settings["cache_block"].number();
    }

    std::unique_ptr<processor_t> make_processor() {
        auto spike = std::make_unique<processor_t>(config.isa, config.priv, &config, this, 0, false,
                                                   stderr, std::cerr);
        harts[0] = spike.get();
        return spike;
    }

  private:
    // On RV32, Spike can ask for an address with its sign extended.
    char *addr_to_mem(reg_t address) override {
        return memory.at(isa.starts_with("rv32") ? static_cast<uint32_t>(address) : address);
    }
    bool mmio_load(reg_t, size_t, uint8_t *) override { return false; }
    bool mmio_store(reg_t, size_t, const uint8_t *) override { return false; }
    void proc_reset(unsigned) override {}
    [[nodiscard]] const cfg_t &get_cfg() const override { return config; }
    [[nodiscard]] const std::map<size_t, processor_t *> &get_harts() const override {
        return harts;
    }
    const char *get_symbol(uint64_t) override { return nullptr; }

    Memory &memory;
    std::string isa;
    cfg_t config;
    std::map<size_t, processor_t *> harts;
};

Hart::Hart(const Settings &isa, Memory &memory)
    : host(std::make_unique<Host>(isa, memory)), spike(host->make_processor()),
      width(spike->get_xlen()), integers(&spike->get_state()->XPR[0]) {
    // As an operating system would, turn the floating-point unit on.
    spike->put_csr(CSR_MSTATUS, spike->get_state()->mstatus->read() | MSTATUS_FS);
    for (const Settings &extension : isa["extensions"].list()) {
        void *const library = dlopen(extension["library"].bytes().c_str(), RTLD_NOW | RTLD_LOCAL);
        void *const observe = library != nullptr ? dlsym(library, "gfsim_observe") : nullptr;
        if (observe == nullptr)
            throw std::runtime_error(dlerror());
        reinterpret_cast<void (*)(Footprint *)>(observe)(&latest);
        spike->register_extension(find_extension(extension["name"].text().c_str())());
    }
}

Hart::~Hart() = default;

void Hart::write(unsigned number, uint64_t value) {
    spike->get_state()->XPR.write(number, extended(value));
}

Semantics Hart::semantics_at(uint64_t pc) const {
    const insn_fetch_t fetched = spike->get_mmu()->load_insn(pc);
    const Semantics quicker = width == 32 ? carryless_semantics<uint32_t>(*spike, fetched.insn)
                                          : carryless_semantics<uint64_t>(*spike, fetched.insn);
    return quicker != nullptr ? quicker : fetched.func;
}

std::string Hart::disassemble(uint32_t bits) const {
    return spike->get_disassembler()->disassemble(insn_t(bits));
}

void Hart::forget_mappings() {
    spike->get_mmu()->flush_tlb();
}

} // namespace gfsim
