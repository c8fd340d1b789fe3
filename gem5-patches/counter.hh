// Reads of cycle, time and instret, with the meaning that they have on the builtin engine.
//
// In syscall emulation gem5's own time stands still. Its instret counts the region markers, counts
// an access again on Minor if that had to map a page, and leaves out the system calls on O3.
#ifndef GFSIM_COUNTER_HH
#define GFSIM_COUNTER_HH

#include <string>

#include "arch/riscv/gfsim/instruction.hh"
#include "arch/riscv/gfsim/profiler.hh"

namespace gfsim {

class CounterRead : public riscv::RiscvStaticInst {
  public:
    static bool matches(riscv::ExtMachInst word) {
        const uint32_t bits = word.instBits;
        const bool exists = !is_upper(bits) || word.rv_type == riscv::RV32;
        return (bits & 0xf7cff07f) == 0xc0002073 && counter(bits) <= INSTRET && exists;
    }

    // It takes the place of `stock` in the pipeline: alone, and after all that came before it.
    CounterRead(riscv::ExtMachInst word, const gem5::StaticInstPtr &original, Profiler &source)
        : RiscvStaticInst("csrrs", word, original->opClass()), stock(original), profiler(source) {
        setRegIdxArrays(reinterpret_cast<RegIdArrayPtr>(&CounterRead::destination),
                        reinterpret_cast<RegIdArrayPtr>(&CounterRead::destination));
        destination[_numDestRegs++] = stock->destRegIdx(0);
        _numTypedDestRegs[gem5::IntRegClass]++;
        flags[IsInteger] = flags[IsNonSpeculative] = flags[IsSerializeAfter] = true;
    }

    gem5::Fault execute(gem5::ExecContext *context, gem5::trace::InstRecord *) const override {
        const uint32_t bits = machInst.instBits;
        const uint64_t value = counter(bits) == INSTRET
                                   ? profiler.retired_before(context->pcState().instAddr())
                                   : uint64_t(context->tcBase()->getCpuPtr()->curCycle());
        context->setRegOperand(this, 0, rvSext(int64_t(is_upper(bits) ? value >> 32 : value)));
        return gem5::NoFault;
    }

  private:
    enum Counter { CYCLE, TIME, INSTRET };

    static unsigned counter(uint32_t bits) { return (bits >> 20) & 3; }
    static bool is_upper(uint32_t bits) { return ((bits >> 27) & 1) != 0; }

    std::string generateDisassembly(gem5::Addr pc,
                                    const gem5::loader::SymbolTable *symbols) const override {
        return stock->disassemble(pc, symbols);
    }

    gem5::StaticInstPtr stock;
    Profiler &profiler;
    gem5::RegId destination[1];
};

} // namespace gfsim

#endif
