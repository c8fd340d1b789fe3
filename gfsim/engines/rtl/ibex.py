"""Ibex, in two configurations."""

from dataclasses import replace

from gfsim.engines.rtl.design import OWN_FOLDER, Design, find_package

# Wrappers, tracers and the register files for other technologies.
_UNUSED = ("_top", "_tracer", "_lockstep", "_fpga", "_latch", "_pkg")


def ibex_design(stages: int) -> Design:
    """The core and its register file, fit for synthesis. isa-ext/cores/ibex.sv has its ports."""
    root = find_package("ibex").folder
    library = root / "vendor/lowrisc_ip"
    primitives = library / "ip/prim/rtl"
    packages = [primitives / f"prim_{name}_pkg.sv" for name in ("cipher", "secded", "util")]
    modules = [
        path
        for path in sorted(root.glob("rtl/*.sv"))
        if not any(part in path.name for part in _UNUSED)
    ]
    return Design(
        top="gfsim_ibex",
        sources=(*packages, root / "rtl/ibex_pkg.sv", *modules, OWN_FOLDER / "ibex.sv"),
        include_folders=(primitives, library / "dv/sv/dv_utils"),
        defines=("SYNTHESIS",),
        parameters={"STAGES": stages},
    )


def ibex_bench(stages: int) -> Design:
    design = ibex_design(stages)
    bench = (OWN_FOLDER / "memory_port.sv", OWN_FOLDER / "ibex_bench.sv")
    return replace(design, top="gfsim_bench", sources=(*design.sources, *bench))
