"""`gfsim new`."""

import shlex
import shutil
from pathlib import Path
from typing import Annotated

import typer

from gfsim.support.errors import InputError, choose
from gfsim.support.paths import resource


def command(
    folder: Annotated[Path, typer.Argument(help="Where the project goes.")] = Path(),
    example: Annotated[str, typer.Option(help="The example to start from.")] = "starter",
) -> None:
    """Write a working project: an extension, a program and an experiment."""
    examples = {path.name: path for path in sorted(resource("examples").iterdir()) if path.is_dir()}
    sources = sorted(examples[choose("example", example, examples)].iterdir())
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder.")
    targets = [folder / source.name for source in sources]
    if taken := [str(path) for path in targets if path.exists() or path.is_symlink()]:
        raise InputError(f"this would replace {', '.join(taken)}. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for source, target in zip(sources, targets, strict=True):
        shutil.copyfile(source, target)
        print(f"Wrote {target}")
    experiment, results = (
        shlex.quote(str(folder / name)) for name in ("experiment.toml", "results")
    )
    print(f"\nRun it with: gfsim sweep {experiment} -o {results}")
