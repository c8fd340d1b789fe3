// A custom instruction's loads and stores. Each is an operation of its own in gem5's memory queues,
// and one that an execution does not need is predicated off.
#ifndef GFSIM_ACCESS_HH
#define GFSIM_ACCESS_HH

#include "arch/riscv/gfsim/operation.hh"
#include "mem/packet.hh"

namespace gfsim {

template <typename Base> class Load : public Operation<Base> {
  public:
    // With `finishes`, it writes the instruction's results, as an ordinary load does.
    Load(const CustomInstruction &of, riscv::ExtMachInst word, size_t number, bool finishes)
        : Operation<Base>(of, word, gem5::MemReadOp, finishes ? "" : " (load)"),
          finishes(finishes) {
        this->setFlag(gem5::StaticInst::IsLoad);
        this->add_inputs(number);
        if (finishes)
            this->add_results(false);
        else
            this->add_destination(riscv::vecRegClass[number]);
    }

    gem5::Fault execute(gem5::ExecContext *context, gem5::trace::InstRecord *) const override {
        Attempt call;
        gem5::Fault fault = this->attempt(context, call);
        const MemoryAccess &access = call.wanted;
        uint64_t value = 0;
        if (fault == gem5::NoFault && access.bytes > 0)
            fault = context->readMem(access.address, reinterpret_cast<uint8_t *>(&value),
                                     access.bytes, 0, std::vector<bool>(access.bytes, true));
        return fault == gem5::NoFault ? deliver(context, value) : fault;
    }

    gem5::Fault initiateAcc(gem5::ExecContext *context, gem5::trace::InstRecord *) const override {
        Attempt call;
        if (const gem5::Fault fault = this->attempt(context, call); fault != gem5::NoFault)
            return fault;
        const MemoryAccess &access = call.wanted;
        context->setMemAccPredicate(access.bytes > 0);
        if (access.bytes == 0)
            return gem5::NoFault;
        return context->initiateMemRead(access.address, access.bytes, 0,
                                        std::vector<bool>(access.bytes, true));
    }

    gem5::Fault completeAcc(gem5::Packet *packet, gem5::ExecContext *context,
                            gem5::trace::InstRecord *) const override {
        uint64_t value = 0;
        if (packet)
            std::memcpy(&value, packet->getConstPtr<uint8_t>(), packet->getSize());
        return deliver(context, value);
    }

  private:
    gem5::Fault deliver(gem5::ExecContext *context, uint64_t value) const {
        if (!finishes) {
            this->set_bytes(context, 0, &value, sizeof value);
            return gem5::NoFault;
        }
        Attempt call;
        const gem5::Fault fault = this->attempt(context, call, &value);
        if (fault == gem5::NoFault)
            this->set_results(context, call.execution);
        return fault;
    }

    bool finishes;
};

template <typename Base> class Store : public Operation<Base> {
  public:
    // With `computes`, it calls the semantics itself. Otherwise an earlier operation has.
    Store(const CustomInstruction &of, riscv::ExtMachInst word, size_t number, bool computes)
        : Operation<Base>(of, word, gem5::MemWriteOp, " (store)"), number(number),
          computes(computes) {
        this->setFlag(gem5::StaticInst::IsStore);
        if (computes)
            this->add_inputs(of.most_loads);
        else
            this->add_source(riscv::vecRegClass[stores_register]);
    }

    gem5::Fault execute(gem5::ExecContext *context, gem5::trace::InstRecord *) const override {
        Attempt call;
        if (!computes)
            this->get_bytes(context, 0, &call.footprint, sizeof call.footprint);
        else if (const gem5::Fault fault = this->attempt(context, call); fault != gem5::NoFault)
            return fault;
        MemoryAccess &access = call.footprint.stores[number];
        // Behind an operation that faulted, O3 goes on with whatever the register held.
        if (number >= call.footprint.store_count || access.bytes - 1 >= sizeof access.value) {
            context->setPredicate(false);
            return gem5::NoFault;
        }
        return context->writeMem(reinterpret_cast<uint8_t *>(&access.value), access.bytes,
                                 access.address, 0, nullptr, std::vector<bool>(access.bytes, true));
    }

    gem5::Fault initiateAcc(gem5::ExecContext *context,
                            gem5::trace::InstRecord *record) const override {
        return execute(context, record);
    }

    gem5::Fault completeAcc(gem5::Packet *, gem5::ExecContext *,
                            gem5::trace::InstRecord *) const override {
        return gem5::NoFault;
    }

  private:
    size_t number;
    bool computes;
};

} // namespace gfsim

#endif
