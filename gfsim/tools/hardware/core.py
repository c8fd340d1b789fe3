"""Ibex's own figures: the whole core in a cell library, running a workload."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gfsim.engines.builtin import driver as spike
from gfsim.engines.rtl.design import OWN_FOLDER, with_insertions
from gfsim.engines.rtl.guest import Role, replacements
from gfsim.engines.rtl.harness import run_core
from gfsim.engines.rtl.ibex import ibex_bench, ibex_design
from gfsim.model.isa import Isa
from gfsim.model.machine import BASE_UNITS, Machine
from gfsim.runs.runner import Run
from gfsim.support.errors import InputError, RunError
from gfsim.support.warden import scratch_folder
from gfsim.tools.hardware.liberty import Library
from gfsim.tools.hardware.mapping import Circuit, map_to_cells
from gfsim.tools.hardware.switching import Cycle, simulate_gates

RESET = "running"
# Ibex has no setting for Zbc alone. With its result tied to 0, synthesis removes the multiplier.
_WITHOUT_ZBC = {r"assign clmul_result_raw =": " 1'b1 ? '0 :"}
# As in isa-ext/cores/monitor.ld, the code below this serves system calls.
_MONITOR_END = 0x1000


class _Ports(NamedTuple):
    """A line of isa-ext/cores/ibex_recorder.sv."""

    running: int
    retiring: int
    pc: int
    fetch_request: int
    fetch_address: int
    fetch_answered: int
    fetch_answer: int
    data_request: int
    data_address: int
    data_answered: int
    data_answer: int
    data_written: int


@dataclass
class _Tally:
    instructions: int = 0
    cycles: int = 0
    picojoules: float = 0


@dataclass(frozen=True)
class CoreEnergy:
    """In picojoules. Over the simulated cycles, these sum to what was measured."""

    per_cycle: float
    # What an instruction of each added unit takes, beyond `per_cycle` for its cycles.
    per_operation: Mapping[str, float]
    simulated_cycles: int


def core_circuit(isa: Isa, machine: Machine, library: Library) -> Circuit:
    """The core has a carry-less multiplier of its own only where the ISA needs that."""
    design = ibex_design(isa, machine)
    if not any(row.mnemonic == "clmul" for row in isa.table(machine.xlen)):
        sources = (
            with_insertions(path, _WITHOUT_ZBC) if path.name == "ibex_alu.sv" else path
            for path in design.sources
        )
        design = replace(design, sources=tuple(sources))
    return map_to_cells(design, library, f"{machine.rtl} with {isa.name}")


def core_energy(circuit: Circuit, run: Run, cycles: int) -> CoreEnergy:
    """From what the measured region has of the program's first `cycles` cycles."""
    recorded = _record_ports(run, cycles)
    stimulus = (
        each._asdict() | {"fetch_granted": each.fetch_request, "data_granted": each.data_request}
        for each in recorded
    )
    pairs = zip(recorded, simulate_gates(circuit, stimulus), strict=True)
    tallies = _by_unit(run, _instructions(circuit, pairs))
    whole = sum(tally.cycles for tally in tallies.values())
    added = sorted(_added_units(run) - set(tallies))
    if added or "" not in tallies:
        what = f"instruction of the unit {added[0]}" if added else "measured instruction"
        raise InputError(
            f"{run.plan.workload.name} runs no {what} in its first {cycles:,} cycles. "
            "Raise --cycles."
        )
    rest = tallies.pop("")
    per_cycle = rest.picojoules / rest.cycles
    extra = {unit: each.picojoules - per_cycle * each.cycles for unit, each in tallies.items()}
    # A machine file has no negative energies, so the core takes any that would be.
    per_cycle += sum(min(0, each) for each in extra.values()) / whole
    per_operation = {unit: max(0, extra[unit]) / tallies[unit].instructions for unit in tallies}
    return CoreEnergy(per_cycle, per_operation, whole)


def _record_ports(run: Run, cycles: int) -> Sequence[_Ports]:
    assert run.job.isa is not None
    assert run.job.machine is not None
    bench = ibex_bench(run.job.isa, run.job.machine)
    recorder = replace(
        bench,
        top="gfsim_recorder",
        sources=(*bench.sources, OWN_FOLDER / "ibex_recorder.sv"),
        parameters={**bench.parameters, "CYCLES": cycles},
    )
    with scratch_folder() as folder:
        job = replace(run.job, artifacts=folder)
        if run_core(job, 2 * job.max_instructions, bench=recorder).stdout != run.record().stdout:
            raise RunError(f"{run.plan.point}: the RTL and Spike print different results.")
        with (folder / "gfsim-ports.txt").open() as lines:
            return [_Ports._make(int(word, 16) for word in line.split()) for line in lines]


def _instructions(
    circuit: Circuit, cycles: Iterator[tuple[_Ports, Cycle]]
) -> Iterator[tuple[int, _Tally]]:
    """Each has the cycles since the one before it. The gates must do what the RTL did."""
    pending, was_reset = _Tally(1), False
    for number, (ports, (picojoules, outputs)) in enumerate(cycles):
        was_reset |= not ports.running
        if not (was_reset and ports.running):
            continue
        compared = ["fetch_request", "data_request"]
        compared += ["fetch_address"] * ports.fetch_request + ["data_address"] * ports.data_request
        compared += ["data_written"] * (ports.data_request & outputs["data_write"])
        for port in compared:
            if outputs[port] != getattr(ports, port):
                raise RunError(
                    f"the gates of {circuit.name} differ from its RTL: {port} in cycle {number}."
                )
        pending.cycles += 1
        pending.picojoules += picojoules
        if ports.retiring:
            yield ports.pc, pending
            pending = _Tally(1)


def _by_unit(run: Run, instructions: Iterator[tuple[int, _Tally]]) -> dict[str, _Tally]:
    """Of the measured region, by added unit. "" has all other instructions."""
    assert run.job.isa is not None
    rehearsal = spike.simulate(replace(run.job, artifacts=None), listing=True)
    added = {name: unit for name, unit in run.job.isa.units.items() if unit not in BASE_UNITS}
    units = {line.pc: added.get(line.mnemonic, "") for line in rehearsal.lines}
    roles = {each.pc: each.role for each in replacements(rehearsal.program, run.job.executable)}
    measuring = Role.REGION_BEGIN not in roles.values()
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    for pc, spent in instructions:
        if roles.get(pc) in (Role.REGION_BEGIN, Role.REGION_END):
            measuring = roles[pc] == Role.REGION_BEGIN
        elif measuring and pc >= _MONITOR_END:
            tally = tallies[units.get(pc, "")]
            tally.instructions += 1
            tally.cycles += spent.cycles
            tally.picojoules += spent.picojoules
    return dict(tallies)


def _added_units(run: Run) -> set[str]:
    """Those that the whole measured region uses."""
    assert run.job.isa is not None
    ran = run.record().mnemonics or {}
    return {unit for name, unit in run.job.isa.units.items() if name in ran} - set(BASE_UNITS)
