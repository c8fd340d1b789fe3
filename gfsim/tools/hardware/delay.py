"""The longest path of a circuit, from OpenSTA."""

import re
from collections.abc import Collection
from functools import cache

from gfsim.support.cache import cached_value
from gfsim.support.errors import RunError
from gfsim.support.paths import digest
from gfsim.support.process import find_program, run_tool
from gfsim.support.warden import scratch_folder
from gfsim.tools.hardware.mapping import CLOCK, Circuit

# With a period of zero, the worst slack is minus the shortest period that would do.
_SCRIPT = """
read_liberty cells.lib
read_verilog circuit.v
link_design circuit
create_clock -name clock -period 0 [get_ports clock]
set_input_delay 0 -clock clock [get_ports in*]
set_output_delay 0 -clock clock [all_outputs]
report_worst_slack -digits 4
"""


def _sta() -> str:
    return find_program("sta", "Install OpenSTA (Debian and Ubuntu: opensta).")


def sta_version() -> str:
    return _version(_sta())


@cache
def _version(program: str) -> str:
    return f"OpenSTA {run_tool([program, '-version'], 'starting OpenSTA').decode().strip()}"


def delay(circuit: Circuit, resets: Collection[str] = ()) -> float:
    """In nanoseconds, from an input or a clock edge to an output or a register's set-up."""
    if not circuit.instances:
        return 0
    text = _verilog(circuit, resets)
    key = digest(sta_version(), _SCRIPT, circuit.library.digest, text)
    slack: float = cached_value("delays", key, lambda: _worst_slack(circuit, text))
    return -slack * circuit.library.nanoseconds


def _worst_slack(circuit: Circuit, text: str) -> float:
    with scratch_folder() as folder:
        (folder / "cells.lib").symlink_to(circuit.library.path)
        (folder / "circuit.v").write_text(text)
        (folder / "script.tcl").write_text(_SCRIPT)
        command = [_sta(), "-no_init", "-no_splash", "-exit", "script.tcl"]
        printed = run_tool(command, f"timing {circuit.name}", cwd=folder, with_stderr=True).decode()
    slack = re.search(r"^worst slack (?:max )?(-[\d.]+)$", printed, re.MULTILINE)
    # It goes on after an error, and exits with 0.
    if not slack or "Error" in printed:
        raise RunError(f"{sta_version()} could not time {circuit.name}:\n{printed[-2000:]}")
    return float(slack[1])


def _verilog(circuit: Circuit, resets: Collection[str]) -> str:
    """With single wires and no assignments, which every OpenSTA reads."""
    inputs = {
        net: CLOCK if port == CLOCK else f"{'reset' if port in resets else 'in'}{net}"
        for port, nets in circuit.inputs.items()
        for net in nets
    }
    names = {0: "1'b0", 1: "1'b1"} | inputs
    driven = (net for nets in circuit.outputs.values() for net in nets if net not in names)
    outputs = {net: f"out{net}" for net in driven}
    names |= outputs
    ways = dict.fromkeys((CLOCK, *inputs.values()), "input")
    ways |= dict.fromkeys(outputs.values(), "output")
    lines = [f"module circuit ({', '.join(ways)});", *(f"{way} {n};" for n, way in ways.items())]
    for number, (cell, pins) in enumerate(circuit.instances):
        connections = (f".{pin}({names.get(net, f'n{net}')})" for pin, net in pins.items())
        lines.append(f"{cell} u{number} ({', '.join(connections)});")
    return "\n".join([*lines, "endmodule\n"])
