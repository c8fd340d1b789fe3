"""gfsim check"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from gfsim.cli import arguments
from gfsim.cli.output import console
from gfsim.model.point import Point


def command(
    files: Annotated[
        list[Path], typer.Argument(help="Known-answer files: one JSON case a line, or HQC's .rsp.")
    ],
    engine: arguments.EngineOption = Point.engine,
    isa: arguments.IsaOption = Point.isa,
    machine: arguments.MachineOption = Point.machine,
    preset: arguments.PresetOption = Point.preset,
    settings: arguments.SetOption = None,
) -> None:
    """Run known-answer files through the kernels. --engine native is by far the quickest."""
    from rich.progress import track

    from gfsim.tools.check.run import run_cases
    from gfsim.tools.check.vector_files import read_cases
    from gfsim.tools.library import LIBRARY_WORKLOAD

    cases = [placed for file in files for placed in read_cases(file)]
    options = arguments.parse_settings(settings)
    point = Point(LIBRARY_WORKLOAD, None, isa, preset, machine, engine, settings=options)
    progress = console(stderr=True)
    outcomes = list(
        track(
            run_cases(cases, point, progress.print),
            "Checking",
            total=len(cases),
            console=progress,
            transient=True,
            disable=not progress.is_terminal,
        )
    )
    skips = Counter(outcome.reason for outcome in outcomes if outcome.verdict == "skipped")
    for reason, count in skips.items():
        print(f"Skipped {count}: {reason}")
    for outcome in outcomes:
        if outcome.verdict == "failed":
            print(f"{outcome.place}: failed: {outcome.reason}")
    tally = Counter(outcome.verdict for outcome in outcomes)
    print(f"{tally['passed']} passed, {tally['failed']} failed, {tally['skipped']} skipped")
    if tally["failed"] or not tally["passed"]:
        raise typer.Exit(1)
