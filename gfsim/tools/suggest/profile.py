"""The blocks of a point's compiled code, each with how often it ran."""

from dataclasses import dataclass
from functools import partial

from gfsim.build.compiling import (
    Built,
    assemble,
    compile_to_assembly,
    compile_unit,
    link,
    read_listing,
)
from gfsim.build.elf import read_labels
from gfsim.build.substitution.blocks import Block
from gfsim.engines.builtin.driver import simulate
from gfsim.model.sources import TranslationUnit
from gfsim.runs.plan import Plan
from gfsim.runs.runner import check_output, job_for
from gfsim.support.cache import cached_file
from gfsim.support.paths import cache_folder, digest
from gfsim.support.workers import workers

_LABEL = ".gfsim.block."


@dataclass(frozen=True, eq=False)
class HotBlock:
    block: Block
    # The index of its workload.
    workload: int
    # The share of that workload's cycles that one cycle in this block is.
    weight: float


def hot_blocks(plan: Plan, workload: int) -> list[HotBlock]:
    """Those that ran in the measured region, found by a label in each."""
    with workers() as compilers:
        parts = list(compilers.map(partial(_labelled, plan), range(len(plan.units)), plan.units))
    executable = link([built for built, _ in parts], plan.units, plan.toolchain).path
    trial = plan.workload.trial(plan.options, plan.context, plan.point.seed)
    simulation = simulate(job_for(plan, executable, trial), listing=True)
    check_output(plan, trial, simulation.measurement)
    executions = {line.pc: line.instructions for line in simulation.lines}
    blocks = {name: block for _, named in parts for name, block in named.items()}
    return [
        HotBlock(blocks[name], workload, executions[address] / simulation.measurement.cycles)
        for name, address in sorted(read_labels(executable, _LABEL))
        if executions.get(address)
    ]


def _labelled(plan: Plan, number: int, unit: TranslationUnit) -> tuple[Built, dict[str, Block]]:
    assert plan.isa is not None
    toolchain, xlen = plan.toolchain, plan.context.target.word_bits
    if not unit.is_open_to_substitution:
        return compile_unit(unit, toolchain), {}
    assembly = compile_to_assembly(unit, toolchain)
    listing = read_listing(assembly, unit, toolchain, plan.isa, xlen)
    listing = listing.substituted(plan.isa.patterns(xlen))
    blocks, lines = {}, {}
    for block in listing.blocks():
        # The linker may take out an instruction that makes an address, but none that computes.
        if computing := [line for line, statement in block.statements if statement.operation]:
            name = f"{number}.{computing[0]}"
            blocks[name] = block
            lines[computing[0]] = f"{_LABEL}{name}:{listing.lines[computing[0]]}"
    listing = listing.changed(lines)
    key = digest(assembly.path.parent.name, listing.text)
    path = cache_folder("objects", key) / f"{unit.source.name}.o"
    return Built(cached_file(path, partial(assemble, listing, unit, toolchain)), {}), blocks
