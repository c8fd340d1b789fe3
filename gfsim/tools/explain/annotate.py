"""A function's instructions, each with what it cost."""

import re
from collections.abc import Sequence

from gfsim.build.elf import QUALIFIER, Program
from gfsim.engines.builtin.results import Line, Simulation
from gfsim.support.errors import InputError, unknown

_LISTED_FUNCTIONS = 30


def function_lines(simulation: Simulation, function: str | None) -> list[Line]:
    """The executed instructions of the named function, or else of the hottest."""
    names = [each.name for each in simulation.measurement.functions or ()]
    if not names:
        raise InputError("the measured region is empty, so there is nothing to show.")
    if function is not None and function not in names:
        namesakes = [name for name in names if name.partition(QUALIFIER)[0] == function]
        if len(namesakes) > 1:
            raise InputError(
                f"several functions are called {function}. Name one of {', '.join(namesakes)}."
            )
        function = namesakes[0] if namesakes else function
    if function is not None and function not in names:
        raise InputError(
            f"{function} did not run in the measured region, or was inlined: "
            f"{unknown('function', function, _nearest_first(function, names))}"
        )
    return [line for line in simulation.lines if line.function == (function or names[0])]


def _nearest_first(function: str, names: Sequence[str]) -> list[str]:
    return sorted(names, key=lambda name: function not in name)[:_LISTED_FUNCTIONS]


def disassembly(line: Line, program: Program) -> str:
    """Spike's text, with the address of a branch's target, and its function if that is another."""

    def target(distance: re.Match[str]) -> str:
        address = line.pc + int(distance[1] + distance[2], 0)
        function = program.function_at(address)
        return f"{address:x}" + ("" if function == line.function else f" <{function}>")

    return re.sub(r"\bpc ([+-]) (\w+)$", target, line.text)
