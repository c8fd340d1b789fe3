"""Checking the Verilog against the instructions as Spike executes them."""

import re
from collections.abc import Sequence
from pathlib import Path

from gfsim.model.multipliers import MACHINES, Design
from gfsim.model.point import Point
from gfsim.runs.runner import run
from gfsim.support.errors import RunError
from gfsim.support.paths import resource
from gfsim.support.process import find_program, run_tool
from gfsim.support.warden import scratch_folder

_TIME_LIMIT = 600


def find_simulator() -> str:
    return find_program("iverilog", "Install Icarus Verilog (Debian and Ubuntu: iverilog).")


def reference_vectors(xlen: int) -> str:
    program = resource("isa-ext", "rtl", "reference.c")
    return run(Point(str(program), isa="zbc+mlagf", machine=MACHINES[xlen])).stdout


def simulate(design: Design, sources: Sequence[Path], vectors: str) -> int:
    """How many of `vectors` apply to the design. One that it gets wrong is an error."""
    purpose = f"simulating the multiplier {design}"
    parameters = [f"-Ptestbench.{name}={value}" for name, value in design.parameters.items()]
    testbench = resource("isa-ext", "rtl", "testbench.v")
    with scratch_folder() as folder:
        (folder / "vectors.txt").write_text(vectors)
        compiler = [find_simulator(), "-g2012", *parameters, "-o", "model"]
        run_tool([*compiler, testbench, *sources], purpose, cwd=folder)
        output = run_tool(["vvp", "-n", "model"], purpose, cwd=folder, timeout=_TIME_LIMIT).decode()
    verdict = re.search(r"^([1-9]\d*) passed, 0 failed$", output, re.MULTILINE)
    if not verdict:
        raise RunError(f"the multiplier {design} differs from the instructions:\n{output.strip()}")
    return int(verdict[1])
