// Everything that gfsim adds to gem5. The RISC-V decoder's source file includes this, and no other
// file does, so that a new extension costs one compilation and gem5's build files stay as they are.
//
// A system script reaches it as the Python module _m5.gfsim.
#ifndef GFSIM_OVERLAY_HH
#define GFSIM_OVERLAY_HH

#include <stdexcept>

#include "pybind11/pybind11.h"
#include "pybind11/stl.h"

#include "arch/riscv/gfsim/decode.hh"
#include "arch/riscv/gfsim/profiler.hh"
#include "enums/OpClass.hh"
#include "sim/init.hh"

namespace gfsim {

inline gem5::OpClass op_class_named(const std::string &name) {
    for (int i = 0; i < gem5::enums::Num_OpClass; i++) {
        if (name == gem5::enums::OpClassStrings[i])
            return gem5::OpClass(i);
    }
    throw std::invalid_argument("gem5 has no operation class " + name);
}

// The operation classes of an instruction's three kinds of micro-operation.
using ClassNames = std::array<std::string, 3>;

inline void place(const std::map<std::string, ClassNames> &classes, size_t read_ports,
                  size_t write_ports, bool defers_second) {
    if (read_ports == 0 || write_ports == 0)
        throw std::invalid_argument("an issue slot needs a read port and a write port");
    placements.emplace();
    for (const auto &[mnemonic, names] : classes)
        (*placements)[mnemonic] = {op_class_named(names[0]),
                                   op_class_named(names[1]),
                                   op_class_named(names[2]),
                                   read_ports,
                                   write_ports,
                                   defers_second};
}

// Match, mask and the names of the operation classes.
using StandardRow = std::tuple<uint32_t, uint32_t, std::vector<std::string>>;

inline void classify(const std::vector<StandardRow> &rows) {
    standard_instructions.clear();
    for (const auto &[match, mask, names] : rows) {
        standard_instructions.push_back({match, mask, {}});
        for (const std::string &name : names)
            standard_instructions.back().classes.push_back(op_class_named(name));
    }
}

inline void bind(pybind11::module_ &m5) {
    pybind11::module_ module = m5.def_submodule("gfsim");
    std::map<std::string, std::string> digests;
    for (size_t i = 0; i < instruction_count; i++)
        digests[instructions[i].mnemonic] = instructions[i].digest;
    module.attr("overlay") = overlay_digest;
    module.attr("instructions") = digests;
    module.def("place", &place);
    module.def("classify", &classify);
    module.def("disable_prediction", [] { predicts_branches = false; });
    // The CPU keeps a pointer to its listener, so Python must never free it.
    pybind11::class_<Profiler, std::unique_ptr<Profiler, pybind11::nodelete>>(module, "Profiler")
        .def(pybind11::init<gem5::BaseCPU &, bool>())
        .def("pass_marker", &Profiler::pass_marker)
        .def("start", &Profiler::start)
        .def("stop", &Profiler::stop)
        .def("clear", &Profiler::clear)
        .def("rows", &Profiler::rows_by_address);
}

inline gem5::EmbeddedPyBind binding("gfsim", bind);

} // namespace gfsim

#endif
