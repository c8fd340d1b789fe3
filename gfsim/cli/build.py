"""`gfsim build`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from gfsim.cli import arguments
from gfsim.cli.output import console
from gfsim.cli.point_options import takes_point
from gfsim.model.point import Point
from gfsim.support.errors import InputError


@takes_point
def command(
    point: Point,
    *,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")],
    engine: arguments.EngineOption = Point.engine,
) -> None:
    """Write a point's ELF file, its generated headers and compile_commands.json."""
    from gfsim.build.database import FILE_NAME, Database
    from gfsim.build.folder import write_folder
    from gfsim.runs.plan import resolve
    from gfsim.runs.programs import program_of

    plan = resolve(replace(point, engine=engine))
    if plan.workload.executable:
        raise InputError(f"{plan.workload.name} is already built. Give its source file.")
    for note in plan.notes:
        console(stderr=True).print(note)
    name = f"{Path(plan.workload.name).stem}.elf"
    program = program_of(plan).path.read_bytes()
    database = Database(output)
    for unit in plan.units:
        database.add(unit, plan.toolchain, plan.context.target)
    write_folder(output, {name: program, **database.files()}, "build")
    print(f"Wrote {name}, {FILE_NAME} and the generated headers to {output}.")
