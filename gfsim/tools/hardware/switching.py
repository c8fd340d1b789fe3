"""A circuit's energy in each cycle, from gate-level simulation in isa-ext/rtl/switching.cc."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from gfsim.support.cache import cached_file, file_digest
from gfsim.support.errors import InputError
from gfsim.support.paths import cache_folder, resource
from gfsim.support.process import find_program, run_tool
from gfsim.tools.hardware.liberty import Group, truth_table
from gfsim.tools.hardware.mapping import CLOCK, Circuit
from gfsim.tools.hardware.net_energy import net_energies

# A truth table must fit 64 bits.
_MOST_INPUTS = 6
_truth_table = cache(truth_table)


class Cycle(NamedTuple):
    picojoules: float
    outputs: dict[str, int]


class _Gate(NamedTuple):
    table: int
    inputs: list[int]


def simulate_gates(circuit: Circuit, stimulus: Iterable[Mapping[str, int]]) -> Iterator[Cycle]:
    """`stimulus` has each cycle's inputs, which are otherwise 0. Registers start at 0."""
    energies = net_energies(circuit)
    ports = {port: nets for port, nets in circuit.inputs.items() if port != CLOCK}
    # The leading bit goes to a net that nothing reads, so that no line is empty.
    lines = (
        "0" + "".join(_bits(inputs.get(port, 0), len(nets)) for port, nets in ports.items())
        for inputs in stimulus
    )
    text = "\n".join(chain(_netlist(circuit, energies, ports), lines))
    printed = run_tool([_simulator()], f"simulating {circuit.name}", stdin=text.encode())
    clock = sum(2 * energies.get(net, 0) for net in circuit.inputs.get(CLOCK, ()))
    for line in printed.splitlines():
        energy, bits = line.split()
        rest, outputs = int(bits[::-1], 2), {}
        for port, nets in circuit.outputs.items():
            rest, outputs[port] = divmod(rest, 1 << len(nets))
        yield Cycle(float(energy) + clock, outputs)


def _bits(value: int, width: int) -> str:
    return f"{value % (1 << width):0{width}b}"[::-1]


def _netlist(
    circuit: Circuit, energies: Mapping[int, float], inputs: Mapping[str, Sequence[int]]
) -> list[str]:
    spare = count(max(chain([1], energies, *circuit.inputs.values())) + 1)
    gates: dict[int, _Gate] = {}
    registers: dict[int, int] = {}
    for name, pins in circuit.instances:
        cell = circuit.library.cells[name]
        outputs = {n: pin.text("function") for pin in cell.all("pin") for n in pin.names}
        outputs = {pin: function for pin, function in outputs.items() if function and pin in pins}
        sources = {pin: net for pin, net in pins.items() if pin not in outputs}
        for register in cell.all("ff"):
            clock = sources.pop(register.text("clocked_on").strip("()"), None)
            if clock not in circuit.inputs.get(CLOCK, ()):
                raise InputError(f"{circuit.name} may have registers only on posedge {CLOCK}.")
            state, inverse, following = next(spare), next(spare), next(spare)
            gates[inverse] = _Gate(0b01, [state])
            states = dict(zip(register.names, (state, inverse), strict=True))
            gates[following] = _gate(circuit, name, _next_state(register), sources | states)
            registers[following] = state
            sources = states
        gates |= {pins[pin]: _gate(circuit, name, f, sources) for pin, f in outputs.items()}
    try:
        ordered = TopologicalSorter({net: g.inputs for net, g in gates.items()}).static_order()
        order = [net for net in ordered if net in gates]
    except CycleError as error:
        raise InputError(f"{circuit.name} has a loop with no register in it.") from error
    unread = next(spare)
    lists: tuple[Sequence[float], ...] = (
        [energies.get(net, 0) for net in range(unread + 1)],
        [gates[net].table for net in order],
        order,
        *(gates[net].inputs for net in order),
        list(registers),
        list(registers.values()),
        [unread, *chain(*inputs.values())],
        list(chain(*circuit.outputs.values())),
    )
    return [" ".join(map(str, (len(each), *each))) for each in lists]


def _next_state(register: Group) -> str:
    """A reset lasts many cycles, and so may as well wait for the clock."""
    clear, preset = (register.text(name, "0") for name in ("clear", "preset"))
    return f"(({register.text('next_state')}) | ({preset})) & !({clear})"


def _gate(circuit: Circuit, cell: str, function: str, sources: Mapping[str, int]) -> _Gate:
    refusal = f"{circuit.library.path}: gfsim cannot simulate the cell {cell}, which is {function}."
    if len(sources) > _MOST_INPUTS:
        raise InputError(refusal)
    try:
        return _Gate(_truth_table(function, tuple(sources)), list(sources.values()))
    except LookupError as error:
        raise InputError(refusal) from error


def _simulator() -> Path:
    source = resource("isa-ext", "rtl", "switching.cc")

    def compile_to(output: Path) -> None:
        compiler = find_program(os.environ.get("CXX") or "c++", "Name a C++ compiler with CXX.")
        run_tool([compiler, "-std=c++20", "-O2", source, "-o", output], f"compiling {source.name}")

    return cached_file(cache_folder("circuits") / f"switching-{file_digest(source)}", compile_to)
