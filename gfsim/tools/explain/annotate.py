"""A function's instructions, each with what it cost."""

import re
from dataclasses import replace
from pathlib import Path

from gfsim.build.elf import Program
from gfsim.build.inlining import read_inlining
from gfsim.engines.builtin.results import Line, Simulation
from gfsim.engines.profile import CallCounts, Row, with_profile
from gfsim.model.function_names import find_function, unknown_function
from gfsim.model.record import FunctionProfile
from gfsim.support.errors import InputError


def function_lines(
    simulation: Simulation, function: str | None, dwarf: Path | None, inlined: bool
) -> tuple[FunctionProfile, list[Line]]:
    """The named function, or else the hottest, with the instructions that it executed.

    `inlined` says that the profile is by inlined functions. Otherwise, they are looked for in
    `dwarf` only if no symbol has the name.
    """
    profiles = {each.name: each for each in simulation.measurement.functions or ()}
    if not profiles:
        raise InputError("the measured region is empty, so there is nothing to show.")
    name = next(iter(profiles)) if function is None else find_function(function, profiles)
    lines = simulation.lines
    if name is None:
        assert function is not None
        if dwarf and not inlined:
            return function_lines(_by_inlined(simulation, dwarf), function, dwarf, inlined=True)
        unseen = "" if inlined else ", or was inlined (--set inlined=on shows those)"
        raise InputError(
            f"{function} did not run in the measured region{unseen}: "
            f"{unknown_function(function, profiles)}"
        )
    if dwarf and inlined:
        names = read_inlining(dwarf, simulation.program, (line.pc for line in lines)).names
        return profiles[name], [line for line in lines if names[line.pc] == name]
    return profiles[name], [line for line in lines if line.function == name]


def _by_inlined(simulation: Simulation, dwarf: Path) -> Simulation:
    rows = (Row(line.pc, line.instructions, line.cycles) for line in simulation.lines)
    measured = with_profile(simulation.measurement, simulation.program, rows, CallCounts(), dwarf)
    return replace(simulation, measurement=measured)


def disassembly(line: Line, program: Program) -> str:
    """Spike's text, with the address of a branch's target, and its function if that is another."""

    def target(distance: re.Match[str]) -> str:
        address = line.pc + int(distance[1] + distance[2], 0)
        function = program.function_at(address)
        return f"{address:x}" + ("" if function == line.function else f" <{function}>")

    return re.sub(r"\bpc ([+-]) (\w+)$", target, line.text)
