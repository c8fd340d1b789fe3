"""gfsim library"""

from pathlib import Path
from typing import Annotated

import typer

from gfsim.cli import arguments
from gfsim.cli.output import console
from gfsim.model.point import Point


def command(
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")],
    curve: arguments.CurveOption = None,
    preset: arguments.PresetOption = Point.preset,
    settings: arguments.SetOption = None,
) -> None:
    """Build the kernels as a C library for this host."""
    from gfsim.tools.library import LIBRARY_WORKLOAD, idle_settings, library_plan, write_library

    options = arguments.parse_settings(settings)
    point = Point(LIBRARY_WORKLOAD, curve, preset=preset, engine="native", settings=options)
    plan = library_plan(point)
    for note in idle_settings([plan], "the library"):
        console(stderr=True).print(note)
    write_library(plan, output)
    print(f"Wrote libgfsim.a, gfsim.h and gfsim_curve.h to {output}.")
