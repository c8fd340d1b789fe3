"""`gfsim hardware`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from gfsim.cli import sweep
from gfsim.cli.output import console
from gfsim.support.errors import InputError, choose


def command(
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="DIR", help="Where the results go.")
    ],
    xlen: Annotated[
        str | None, typer.Option(metavar="BITS", help="32 or 64.  [default: both]")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option("-j", "--jobs", min=1, help="Designs at once.  [default: all cores]"),
    ] = None,
) -> None:
    """Simulate and synthesise the multipliers, and draw speedup against area. Needs Yosys."""
    from rich.progress import MofNCompleteColumn, Progress

    from gfsim.model.multipliers import COSTS_FILE, MACHINES, designs
    from gfsim.support.files import write_atomically
    from gfsim.sweeps.store import refuse_foreign_files
    from gfsim.tools.hardware.costs import experiment_text, measure_costs

    xlens = [int(choose("width", xlen, map(str, MACHINES)))] if xlen else list(MACHINES)
    experiment = output / "hardware.toml"
    refuse_foreign_files(output)
    if experiment.exists() and not (output / COSTS_FILE).exists():
        raise InputError(f"this would replace {experiment}. Name another folder.")
    output.mkdir(parents=True, exist_ok=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console(stderr=True)) as progress:
        task = progress.add_task("Synthesising", total=sum(len(designs(each)) for each in xlens))
        cores = jobs or len(os.sched_getaffinity(0))
        costs = measure_costs(xlens, cores, lambda: progress.advance(task))
    write_atomically(output / COSTS_FILE, costs.model_dump_json(indent=1))
    write_atomically(experiment, experiment_text(costs))
    sweep.command(str(experiment), output, jobs)
