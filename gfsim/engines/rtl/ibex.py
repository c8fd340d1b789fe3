"""Ibex in two configurations, with an ISA's own instructions in its second stage."""

from dataclasses import replace

from gfsim.engines.rtl import custom
from gfsim.engines.rtl.design import OWN_FOLDER, Design, cached_text, find_package, with_insertions
from gfsim.model.isa import Isa
from gfsim.model.machine import Machine

_STAGES = {"ibex": 3, "ibex-small": 2}
# Wrappers, tracers and the register files for other technologies.
_UNUSED = ("_top", "_tracer", "_lockstep", "_fpga", "_latch", "_pkg")

_SEQUENCER = """\
wire gfsim_custom, gfsim_unfinished;
  wire [31:0] gfsim_stand_in, gfsim_result;
  gfsim_sequencer gfsim_sequencer (
    clk_i, rst_ni, instr_rdata_i, instr_executing, rf_rdata_a_fwd, rf_rdata_b_fwd,
    gfsim_custom, gfsim_stand_in, gfsim_result, gfsim_unfinished
  );
  """
# All that changes in Ibex, which is in its second stage.
_INSERTIONS = {
    r"(?=assign alu_op_a_mux_sel )": _SEQUENCER,
    r"\.instr_rdata_i\s*\(": "gfsim_custom ? gfsim_stand_in : ",
    r"RF_WD_EX:\s*\w+ =": " gfsim_custom ? gfsim_result :",
    r" stall_id =": " gfsim_unfinished |",
    # Every step goes on to the third stage, and only the last counts as an instruction.
    r" en_wb_o =": " gfsim_unfinished |",
    r" instr_perf_count_id_o =": " ~gfsim_unfinished &",
}


def ibex_design(isa: Isa, machine: Machine) -> Design:
    """The core and its register file, fit for synthesis. isa-ext/cores/ibex.sv has its ports.

    `cores.core_for` must have accepted both. Only custom instructions change the design.
    """
    assert machine.rtl is not None
    root = find_package("ibex").folder
    library = root / "vendor/lowrisc_ip"
    primitives = library / "ip/prim/rtl"
    packages = [primitives / f"prim_{name}_pkg.sv" for name in ("cipher", "secded", "util")]
    modules = [
        path
        for path in sorted(root.glob("rtl/*.sv"))
        if not any(part in path.name for part in _UNUSED)
    ]
    stock = Design(
        top="gfsim_ibex",
        sources=(*packages, root / "rtl/ibex_pkg.sv", *modules, OWN_FOLDER / "ibex.sv"),
        include_folders=(primitives, library / "dv/sv/dv_utils"),
        defines=("SYNTHESIS",),
        parameters={"STAGES": _STAGES[machine.rtl]},
    )
    return _extended(stock, isa, machine) if isa.instructions else stock


def ibex_bench(isa: Isa, machine: Machine) -> Design:
    design = ibex_design(isa, machine)
    bench = (OWN_FOLDER / "memory_port.sv", OWN_FOLDER / "ibex_bench.sv")
    return replace(design, top="gfsim_bench", sources=(*design.sources, *bench))


def _extended(stock: Design, isa: Isa, machine: Machine) -> Design:
    originals = {
        cached_text(file.name, file.text.encode()): file.path for file in custom.module_files(isa)
    }
    sources = (
        *(
            with_insertions(path, _INSERTIONS) if path.name == "ibex_id_stage.sv" else path
            for path in stock.sources
        ),
        OWN_FOLDER / "sequencer.sv",
        cached_text("instructions.sv", custom.instructions_module(isa, machine).encode()),
        # Last, so that their directives reach no other file.
        *originals,
    )
    steps = max(custom.cycles_held(each, machine) for each in isa.instructions)
    defines = (*stock.defines, f"GFSIM_STEP_BITS={steps.bit_length()}")
    return replace(stock, sources=sources, defines=defines, originals=originals)
