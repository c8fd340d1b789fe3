"""Checking an instruction's module, inside the core, against its semantics on Spike."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product
from random import Random

from gfsim.build.compiling import build
from gfsim.engines.base import Job
from gfsim.engines.builtin import driver as spike
from gfsim.engines.linux_platform import LINUX
from gfsim.engines.rtl.custom import INPUTS, OUTPUTS
from gfsim.engines.rtl.design import OWN_FOLDER
from gfsim.engines.rtl.harness import run_core
from gfsim.engines.rtl.ibex import ibex_bench
from gfsim.engines.rtl.verilator import bench_library
from gfsim.model.isa import CustomInstruction, Isa
from gfsim.model.machine import Machine
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.cache import cached_value
from gfsim.support.errors import RunError
from gfsim.support.paths import digest

_RANDOM_CASES = 1000
# As in isa-ext/cores/check.S: the registers from a0 up, and the characters of one result.
_NUMBERS = {name: 10 + place for place, name in enumerate(INPUTS)}
_PIECES = 5

# The value of each register that is read, and the bits of any immediate.
Case = Mapping[str, int]


def check_modules(isa: Isa, machine: Machine) -> None:
    """Once for each design. A wrong result is a RunError that gives its operands."""
    for instruction in isa.instructions:
        library = bench_library(ibex_bench(isa, machine))
        key = digest(library.name, instruction.mnemonic, instruction.semantics)
        cached_value("rtl", f"checked-{key}", partial(_check, instruction, isa, machine))


def _check(instruction: CustomInstruction, isa: Isa, machine: Machine) -> None:
    assert instruction.verilog is not None
    cases = list(_cases(instruction))
    lines = "".join(
        f"case {_word(instruction, case)}, {', '.join(str(case.get(n, 0)) for n in _NUMBERS)}\n"
        for case in cases
    )
    toolchain = LINUX.toolchain(Target(machine.xlen, native=False, features=frozenset()))
    executable = build([TranslationUnit(OWN_FOLDER / "check.S", {"cases.h": lines})], toolchain)
    job = Job(executable, isa, machine)
    expected = spike.simulate(job).measurement
    found = run_core(job, int(expected.instructions or 0))
    answers = zip(_results(found.stdout), _results(expected.stdout), strict=True)
    for (case, result), (ours, theirs) in zip(product(cases, OUTPUTS), answers, strict=True):
        if ours != theirs:
            operands = ", ".join(f"{INPUTS.get(n, n)} = {value:#x}" for n, value in case.items())
            latency = machine.units[instruction.unit].latency
            raise RunError(
                f"{instruction.verilog.path} does not compute {instruction.mnemonic}: with "
                f"{operands or 'no operands'}, it gives {result} = {ours:#x} in cycle {latency} "
                f"(the latency of the unit {instruction.unit}), and the semantics give {theirs:#x}."
            )


def _cases(instruction: CustomInstruction) -> Iterator[Case]:
    """Edge values in all combinations, then each single bit, and then random values."""
    widths = {each.name: 32 for each in instruction.reads}
    if instruction.immediate:
        widths["imm"] = instruction.immediate.bits
    edges = [
        sorted({0, 1, (1 << bits - 1) - 1, 1 << bits - 1, (1 << bits) - 1})
        for bits in widths.values()
    ]
    yield from (dict(zip(widths, values, strict=True)) for values in product(*edges))
    generator = Random(0)

    def random() -> dict[str, int]:
        return {name: generator.getrandbits(bits) for name, bits in widths.items()}

    for name, bits in widths.items():
        yield from (random() | {name: 1 << bit} for bit in range(bits))
    yield from (random() for _ in range(_RANDOM_CASES))


def _word(instruction: CustomInstruction, case: Case) -> int:
    word = instruction.match
    for register in instruction.reads + instruction.writes:
        word |= _NUMBERS[register.name] << register.lowest_bit
    for low, length, to in instruction.immediate.pieces if instruction.immediate else ():
        word |= (case["imm"] >> to) % (1 << length) << low
    return word


def _results(output: str) -> Iterator[int]:
    for start in range(0, len(output), _PIECES):
        yield sum(ord(piece) << 7 * n for n, piece in enumerate(output[start : start + _PIECES]))
