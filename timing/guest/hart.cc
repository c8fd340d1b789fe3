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
      width(spike->get_xlen()), integers(const_cast<reg_t *>(&spike->get_state()->XPR[0])),
      first_misa(spike->get_state()->misa->read()) {
    // As an operating system would, turn the floating-point unit on.
    spike->put_csr(CSR_MSTATUS, spike->get_state()->mstatus->read() | MSTATUS_FS);
    for (const Settings &extension : isa["extensions"].list()) {
        void *const library = dlopen(extension["library"].bytes().c_str(), RTLD_NOW | RTLD_LOCAL);
        void *const observe = library != nullptr ? dlsym(library, "gfsim_observe") : nullptr;
        void *const find = observe != nullptr ? dlsym(library, "gfsim_custom_step") : nullptr;
        if (find == nullptr)
            throw std::runtime_error(dlerror());
        reinterpret_cast<void (*)(Footprint *)>(observe)(&latest);
        finders.push_back(reinterpret_cast<Finder>(find));
        spike->register_extension(find_extension(extension["name"].text().c_str())());
    }
}

Hart::~Hart() = default;

void Hart::write(unsigned number, uint64_t value) {
    spike->get_state()->XPR.write(number, extended(value));
}

Semantics Hart::semantics_at(uint64_t pc) const {
    return spike->get_mmu()->load_insn(pc).func;
}

Step::Run Hart::custom_step(uint32_t bits, Step::Run otherwise) const {
    for (const Finder find : finders) {
        if (const Step::Run found = find(bits, width, otherwise))
            return found;
    }
    return nullptr;
}

reg_t Hart::misaligned_pc() const {
    return spike->extension_enabled(EXT_ZCA) ? 0 : 2;
}

bool Hart::has_changed_isa() const {
    return spike->get_state()->misa->read() != first_misa;
}

std::string Hart::disassemble(uint32_t bits) const {
    return spike->get_disassembler()->disassemble(insn_t(bits));
}

void Hart::forget_mappings() {
    spike->get_mmu()->flush_tlb();
}

} // namespace gfsim
