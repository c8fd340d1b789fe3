"""The options that name a point, for the commands that look into one."""

import inspect
from collections.abc import Callable
from functools import wraps

from gfsim.cli import arguments
from gfsim.model.point import Point


def _point(
    workload: arguments.WorkloadArgument,
    *,
    curve: arguments.CurveOption = None,
    isa: arguments.IsaOption = Point.isa,
    preset: arguments.PresetOption = Point.preset,
    machine: arguments.MachineOption = Point.machine,
    settings: arguments.SetOption = None,
    seed: arguments.SeedOption = Point.seed,
    max_instructions: arguments.MaxInstructionsOption = Point.max_instructions,
) -> Point:
    return Point(
        workload,
        curve,
        isa,
        preset,
        machine,
        seed=seed,
        settings=arguments.parse_settings(settings),
        max_instructions=max_instructions,
    )


def takes_point(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer these options in place of the command's first parameter, a Point."""
    shared = inspect.signature(_point).parameters
    _, *own = inspect.signature(command).parameters.values()

    @wraps(command)
    def wrapper(**given: object) -> None:
        command(_point(**{name: given.pop(name) for name in shared}), **given)  # type: ignore[arg-type]

    parameters = sorted([*shared.values(), *own], key=lambda parameter: parameter.kind)
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper
