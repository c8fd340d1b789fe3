"""`gfsim annotate`."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from gfsim.cli.output import console
from gfsim.cli.point_options import takes_point
from gfsim.model.point import Point
from gfsim.support.errors import InputError
from gfsim.support.files import write_atomically

FunctionArgument = Annotated[
    str | None, typer.Argument(help="The function to show.  [default: the hottest]")
]
CallgrindOption = Annotated[
    Path | None,
    typer.Option("--callgrind", help="Write the whole profile to this file, in callgrind format."),
]


@takes_point
def command(
    point: Point, function: FunctionArgument = None, *, callgrind: CallgrindOption = None
) -> None:
    """Show a function's instructions with their counts, cycles and stall causes."""
    from gfsim.tools.explain.annotate import disassembly, function_lines
    from gfsim.tools.explain.callgrind import FIRST_LINE, callgrind_text
    from gfsim.tools.explain.observe import Observer

    if callgrind and (callgrind.is_dir() or not callgrind.parent.is_dir()):
        raise InputError(f"--callgrind takes a file in a folder that exists, not {callgrind}.")
    if callgrind and callgrind.exists():
        with callgrind.open(errors="replace") as earlier:
            if not FIRST_LINE.startswith(earlier.read(len(FIRST_LINE))):
                raise InputError(f"this would replace {callgrind}, which is not a profile.")
    observer = Observer(point)
    trial = observer.plan.workload.trial(observer.plan.options, observer.plan.context, point.seed)
    simulation = observer.run(trial, listing=True)
    lines = function_lines(simulation, function)
    if callgrind:
        write_atomically(callgrind, callgrind_text(simulation, observer.title))
        print(f"Wrote {callgrind}.")
        if function is None:
            return

    measured = simulation.measurement
    profile = next(each for each in measured.functions or () if each.name == lines[0].function)
    stalls = sum((Counter(line.stalls) for line in lines), Counter[str]())
    console().print(observer.title, style="bold")
    print(
        f"{profile.name}: {profile.cycles:,} cycles of {measured.cycles:,}, "
        f"{profile.instructions:,} instructions, {profile.calls:,} calls"
        + (f" (totals of {trial.repetitions} repetitions)" if trial.repetitions > 1 else "")
    )
    print(f"stalls: {_causes(stalls) or 'none'}\n")
    print(f"{'pc':>8} {'count':>11} {'cycles':>11}  {'instruction':36} stalls")
    for before, line in zip([None, *lines], lines, strict=False):
        if before and line.pc != before.pc + before.length:
            print(f"{'...':>8}")
        text = disassembly(line, simulation.program)
        figures = f"{line.pc:8x} {line.instructions:11,} {line.cycles:11,}"
        print(f"{figures}  {text:36} {_causes(line.stalls)}".rstrip())


def _causes(stalls: Mapping[str, int]) -> str:
    ranked = sorted(stalls.items(), key=lambda item: -item[1])
    return ", ".join(f"{cause} {count:,}" for cause, count in ranked if count and cause != "issue")
