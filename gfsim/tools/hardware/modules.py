"""The figures of one Verilog module alone, on the operands of a workload."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from gfsim.engines.rtl import custom
from gfsim.engines.rtl.design import Design, cached_text
from gfsim.model.isa import CustomInstruction
from gfsim.model.isa.definition import Verilog
from gfsim.runs.runner import Run
from gfsim.support.errors import InputError, RunError
from gfsim.tools.hardware.delay import delay
from gfsim.tools.hardware.liberty import Library
from gfsim.tools.hardware.mapping import Circuit, map_to_cells
from gfsim.tools.hardware.operands import Operation, sample_operands
from gfsim.tools.hardware.switching import simulate_gates


@dataclass(frozen=True)
class Module:
    """That of an extension file, with its figures in µm², nanoseconds and picojoules."""

    name: str
    unit: str
    area: float
    delay: float
    # The shortest clock period at which it keeps to its latency.
    period: float
    # Whether the machine starts an operation before the last has ended.
    overlaps: bool
    energy: float
    # How often the workload uses it.
    operations: float


def energy_per_operation(
    circuit: Circuit,
    operations: Sequence[Operation],
    steps: Callable[[Operation], int],
    selection: Callable[[Operation], Mapping[str, int]],
) -> float:
    """Each takes `steps` cycles, with the inputs that `selection` adds. Its results are checked."""

    def stimulus() -> Iterator[Mapping[str, int]]:
        for each in operations:
            ports = {custom.INPUTS.get(name, name): value for name, value in each.sources.items()}
            ports |= selection(each)
            yield from (ports | {"start": int(step == 0)} for step in range(steps(each)))

    cycles = simulate_gates(circuit, stimulus())
    energies = []
    for each in operations:
        own = [next(cycles) for _ in range(steps(each))]
        for name, expected in each.results.items():
            if (found := own[-1].outputs[name]) != expected:
                sources = ", ".join(f"{key} = {value:#x}" for key, value in each.sources.items())
                raise RunError(
                    f"the gates of {circuit.name} differ from {each.instruction.mnemonic}: on "
                    f"{sources}, {name} is {found:#x} in cycle {len(own)}, and not {expected:#x}."
                )
        # The first of a burst only sets the scene, unless it is the program's only one.
        if each.follows or len(operations) == 1:
            energies.append(sum(cycle.picojoules for cycle in own))
    return fmean(energies)


def estimate_modules(run: Run, library: Library) -> list[Module]:
    assert run.job.isa is not None
    instructions = run.job.isa.instructions
    for each in instructions:
        custom.require_module(each)
    return [
        _estimate(run, library, file, [each for each in instructions if each.verilog == file])
        for file in custom.module_files(run.job.isa)
    ]


def _estimate(
    run: Run, library: Library, file: Verilog, served: Sequence[CustomInstruction]
) -> Module:
    assert run.job.machine is not None
    unit, *others = dict.fromkeys(each.unit for each in served)
    if others:
        raise InputError(f"{file.path} serves both {unit} and {others[0]}. Give it one unit.")
    machine, mnemonics = run.job.machine, [each.mnemonic for each in served]
    if not (operations := sample_operands(run, mnemonics)):
        raise InputError(
            f"{run.plan.workload.name} never runs {' or '.join(mnemonics)} in its measured region, "
            "so there are no operands to estimate energy from. Name your program with --workload."
        )
    wrapper = _wrapper(file, served, machine.xlen)
    sources = (
        cached_text("wrapper.v", wrapper.encode()),
        cached_text(file.name, file.text.encode()),
    )
    try:
        circuit = map_to_cells(Design("gfsim_unit", sources, ()), library, str(file.path))
    except RunError as error:
        if "Width mismatch" not in str(error):
            raise
        raise InputError(
            f"{file.path}: on {machine.name}, each operand and result needs a port of "
            f"{machine.xlen} bits, and any other port has one.\n{str(error).splitlines()[-1]}"
        ) from error
    latencies = {name: machine.latency_of(name, unit) for name in mnemonics}
    longest = delay(circuit)
    if circuit.has_registers:
        steps, period = latencies, longest
    else:
        # Its logic has all of the latency to settle in.
        steps, period = dict.fromkeys(mnemonics, 1), longest / min(latencies.values())
    overlaps = machine.blocked_by(unit) != "all" and (
        machine.units[unit].interval < max(latencies.values())
    )
    selections = {each.mnemonic: {f"is_{each.identifier}": 1} for each in served}
    energy = energy_per_operation(
        circuit,
        operations,
        lambda each: steps[each.instruction.mnemonic],
        lambda each: selections[each.instruction.mnemonic],
    )
    counts = run.record().mnemonics or {}
    executed = sum(counts.get(name, 0) for name in mnemonics)
    return Module(file.name, unit, circuit.area, longest, period, overlaps, energy, executed)


def _wrapper(file: Verilog, served: Sequence[CustomInstruction], xlen: int) -> str:
    """What no instruction varies is a constant, as it is inside a core."""
    word = f"[{xlen - 1}:0]"
    read = {custom.INPUTS[source.name] for each in served for source in each.reads}
    read |= {"imm" for each in served if each.immediate}
    written = {result.name for each in served for result in each.writes}
    ports, wires = ["input clock", "input start"], []
    for name in (*custom.INPUTS.values(), "imm"):
        ports += [f"input {word} {name}"] * (name in read)
        wires += [f"wire {word} {name} = 0;"] * (name not in read)
    for name in custom.OUTPUTS:
        ports += [f"output {word} {name}"] * (name in written)
        wires += [f"wire {word} {name};"] * (name not in written)
    if len(served) > 1:
        ports += (f"input is_{each.identifier}" for each in served)
    else:
        wires.append(f"wire is_{served[0].identifier} = 1;")
    instance = f"{custom.module_name(file)} module_of_file (.*);"
    return "\n".join([f"module gfsim_unit ({', '.join(ports)});", *wires, instance, "endmodule\n"])
