"""Where two points differ."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ValidationError

from gfsim.model.point import Point
from gfsim.model.record import Count, Record
from gfsim.support.errors import InputError, spelling
from gfsim.support.files import read_text

AXES = ("workload", "curve", "isa", "preset", "machine", "engine", "seed")


@dataclass(frozen=True)
class Change:
    name: str
    before: Count
    after: Count


def varied(point: Point, changes: Mapping[str, str]) -> Point:
    """`point` with the axes, options and machine fields of `changes`."""
    for key, value in changes.items():
        name = spelling(key)
        if name == "seed":
            if not value.isdecimal():
                raise InputError(f"a seed is a whole number, not {value!r}.")
            point = replace(point, seed=int(value))
        elif name in AXES:
            point = replace(point, **{name: value})  # type: ignore[arg-type]
        else:
            kept = {each: text for each, text in point.settings.items() if spelling(each) != name}
            point = replace(point, settings=kept | {key: value})
    return point


def read_record(path: Path) -> Record:
    try:
        return Record.model_validate_json(read_text(path))
    except ValidationError as error:
        raise InputError(
            f"{path} is not a record. Records are what `gfsim run --json` prints, "
            "and the files in a sweep's records folder."
        ) from error


def describe(record: Record) -> dict[str, str]:
    """What names the point."""
    axes = {axis: getattr(record, axis) for axis in AXES}
    if record.constant_time is None:
        # Neither has any effect on a user's program.
        del axes["preset"], axes["seed"]
    if record.engine == "native":
        axes["engine"] = "native (cycles are TSC ticks)"
    return {key: str(value) for key, value in axes.items() if value is not None} | record.settings


def changes(before: Mapping[str, Count], after: Mapping[str, Count]) -> list[Change]:
    """Every entry of either, with the largest difference first."""
    found = [Change(name, before.get(name, 0), after.get(name, 0)) for name in {*before, *after}]
    return sorted(
        (each for each in found if each.before or each.after),
        key=lambda each: (-abs(each.after - each.before), -each.before, each.name),
    )
