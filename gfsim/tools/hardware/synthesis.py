"""Area and depth from Yosys, on generic gates."""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from gfsim.model.multipliers import Design, Netlist
from gfsim.support.errors import RunError
from gfsim.support.process import find_program, run_tool
from gfsim.support.warden import scratch_folder

_NAND_TRANSISTORS = 4
# -purge removes the $scopeinfo cells that later Yosys leaves in place of flattened modules.
SCRIPT = """
read_verilog -defer design.v
hierarchy -top multiplier {parameters}
synth -flatten -noabc
dffunmap
abc -g cmos2,XOR,XNOR,MUX -script +strash;map
opt_clean -purge
tee -o cells.json stat -json -tech cmos
tee -o path.txt ltp -noff
"""


def find_yosys() -> str:
    return find_program("yosys", "Install it (Debian and Ubuntu: yosys).")


@cache
def yosys_version() -> str:
    return run_tool([find_yosys(), "-V"], "asking Yosys for its version").decode().strip()


def short_yosys_version() -> str:
    """Such as "Yosys 0.23"."""
    return " ".join(yosys_version().split()[:2])


def synthesise(design: Design, sources: Sequence[Path]) -> Netlist:
    parameters = " ".join(f"-chparam {name} {value}" for name, value in design.parameters.items())
    with scratch_folder() as folder:
        (folder / "design.v").write_bytes(b"\n".join(path.read_bytes() for path in sources))
        (folder / "script.ys").write_text(SCRIPT.format(parameters=parameters))
        run_tool(
            [find_yosys(), "-q", "script.ys"], f"synthesising the multiplier {design}", cwd=folder
        )
        totals = json.loads((folder / "cells.json").read_text())["design"]
        depth = re.search(r"\(length=(\d+)\)", (folder / "path.txt").read_text())
    # Yosys puts a + after a count that leaves some cells out.
    transistors = str(totals["estimated_num_transistors"])
    if not (depth and transistors.isdecimal()):
        raise RunError(f"{yosys_version()} did not reduce the multiplier {design} to plain gates.")
    return Netlist(
        gate_equivalents=round(int(transistors) / _NAND_TRANSISTORS),
        flip_flops=sum(n for cell, n in totals["num_cells_by_type"].items() if "DFF" in cell),
        depth=int(depth[1]),
    )
