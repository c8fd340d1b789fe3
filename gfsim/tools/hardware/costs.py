"""Every design's cost, and the experiment that runs each at its own latency."""

import json
import math
from collections.abc import Callable, Sequence
from functools import partial

from gfsim.model.machine import load_machine
from gfsim.model.multipliers import MACHINES, Cost, Costs, Design, Netlist, designs, sources
from gfsim.support.cache import cached_file
from gfsim.support.paths import cache_folder, digest
from gfsim.support.workers import workers
from gfsim.tools.hardware.synthesis import SCRIPT, synthesise, yosys_version
from gfsim.tools.hardware.verification import find_simulator, reference_vectors, simulate


def measure_costs(xlens: Sequence[int], jobs: int, advance: Callable[[], None]) -> Costs:
    """Simulate and synthesise every design of these widths, calling `advance` after each."""
    find_simulator()
    costs = Costs(yosys=yosys_version(), costs=[])
    for xlen in xlens:
        with workers(jobs) as pool:
            examine = partial(_examine, vectors=reference_vectors(xlen))
            examined = zip(designs(xlen), pool.map(examine, designs(xlen)), strict=True)
            cycle_depth = 0
            for design, (passed, netlist) in examined:
                # The clock is that at which the first design takes the machine's own latency.
                latency = load_machine(MACHINES[xlen]).units["mul"].latency
                cycle_depth = cycle_depth or math.ceil(netlist.depth / latency)
                costs.costs.append(
                    Cost(design=design, netlist=netlist, cycle_depth=cycle_depth, vectors=passed)
                )
                advance()
    return costs


def experiment_text(costs: Costs) -> str:
    """An experiment file with a block for each design."""
    lines = ["[report]", 'title = "What each multiplier costs and buys"', 'study = "hardware"']
    for block in map(_block, costs.costs):
        lines += ["", "[[sweep]]", *(f'"{k}" = {json.dumps(value)}' for k, value in block.items())]
    return "\n".join([*lines, ""])


def _block(cost: Cost) -> dict[str, object]:
    design = cost.design
    return {
        "label": design.label,
        "workload": "ecdh",
        "isa": design.isa,
        "preset": ["constant-time", "fastest"],
        "machine": MACHINES[design.xlen],
        **{f"machine.{unit}.latency": cost.latency for unit in design.units},
        **{f"machine.{unit}.interval": cost.interval for unit in design.units},
    }


def _examine(design: Design, vectors: str) -> tuple[int, Netlist]:
    passed = simulate(design, sources(), vectors)
    key = digest(yosys_version(), SCRIPT, repr(design), *(path.read_bytes() for path in sources()))
    stored = cached_file(
        cache_folder("netlists") / f"{key}.json",
        lambda output: output.write_text(synthesise(design, sources()).model_dump_json()),
    )
    return passed, Netlist.model_validate_json(stored.read_bytes())
