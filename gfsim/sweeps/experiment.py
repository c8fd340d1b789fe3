"""Experiment files, and the points that they describe."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator

from gfsim.model.options import Option
from gfsim.model.point import Point, setting_text, whole_number
from gfsim.model.report_spec import ReportSpec
from gfsim.runs.catalog import WORKLOADS, curve_label
from gfsim.runs.plan import MACHINE_PREFIX, all_options, usual_options
from gfsim.runs.project import project_file, project_options
from gfsim.runs.user_files import UserFiles
from gfsim.support.errors import InputError, choose, spelling, unknown
from gfsim.support.files import FileModel, flatten, listed, parse_size, read_toml, validate
from gfsim.support.paths import at_home, resource, shipped_names

POINT_LIMIT = 1_000_000

AXES = ("label", "workload", "curve", "isa", "preset", "machine", "engine")
_LEAST_WHOLE_NUMBER = {"seed": 0, "max_instructions": 1}

# The values of each key, as text.
Block = Mapping[str, list[str]]
_Tables = Annotated[list[dict[str, Any]], BeforeValidator(listed)]


class _ExperimentFile(FileModel):
    sweep: _Tables
    exclude: _Tables = []
    report: dict[str, Any] = {}


@dataclass(frozen=True)
class Experiment:
    name: str
    # The file's path, for messages.
    origin: str
    folder: Path
    blocks: list[Block]
    exclusions: list[Block]
    report: dict[str, Any]
    # The options of each project among the workloads, by its path as typed.
    projects: Mapping[str, Mapping[str, Option]]

    def combinations(self) -> int:
        """How many points the blocks give, before any is excluded or left out."""
        return sum(math.prod(map(len, block.values())) for block in self.blocks)

    def points(self) -> Iterator[Point]:
        for block in self.blocks:
            exclusions = [_spelt_in(block, exclusion) for exclusion in self.exclusions]
            for values in itertools.product(*block.values()):
                chosen = dict(zip(block, values, strict=True))
                if not any(_matches(exclusion, chosen) for exclusion in exclusions):
                    yield _point(self._without_foreign(chosen), self.folder)

    def _without_foreign(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """One project's options mean nothing to the other workloads of its block."""
        # A project may call an option `level`, as HQC does, and give it values of its own.
        claimed = {name for options in self.projects.values() for name in options}
        shipped = WORKLOADS.get(spelling(chosen["workload"]))
        foreign = claimed - set(usual_options(shipped) if claimed and shipped else ())
        known = {
            *AXES,
            *_LEAST_WHOLE_NUMBER,
            *(name for name in all_options() if name not in foreign),
            *self.projects.get(chosen["workload"], ()),
        }
        return {
            k: value for k, value in chosen.items() if k in known or k.startswith(MACHINE_PREFIX)
        }


def load_experiment(name_or_path: str | Path) -> Experiment:
    path = at_home(name_or_path)
    if not (path.is_file() or path.suffix or len(path.parts) > 1):
        name = choose("experiment", str(name_or_path), shipped_names("experiments"))
        path = resource("configs", "experiments", f"{name}.toml")
    return parse_experiment(read_toml(path), path.stem, str(path), path.absolute().parent)


def parse_experiment(tables: Mapping[str, Any], name: str, origin: str, folder: Path) -> Experiment:
    parsed = validate(_ExperimentFile, dict(tables), origin)
    spec = validate(ReportSpec, parsed.report, f"{origin}: report")
    report = spec.model_dump(mode="json", exclude_unset=True)
    by_block = [_projects(table, folder) for table in parsed.sweep]
    projects = {typed: options for each in by_block for typed, options in each.items()}
    blocks = [
        _block(table, f"{origin}: sweep", own)
        for table, own in zip(parsed.sweep, by_block, strict=True)
    ]
    exclusions = [_block(table, f"{origin}: exclude", projects) for table in parsed.exclude]
    if not blocks or not all("workload" in block for block in blocks):
        raise InputError(f'{origin}: each [sweep] needs a workload, such as workload = "ecdh".')
    for number, exclusion in enumerate(exclusions, 1):
        if not exclusion:
            raise InputError(f"{origin}: exclude {number} is empty, and would exclude everything.")
        _refuse_unused(exclusion, blocks, f"{origin}: exclude {number}")
    experiment = Experiment(name, origin, folder, blocks, exclusions, report, projects)
    if experiment.combinations() > POINT_LIMIT:
        raise InputError(
            f"{origin} has {experiment.combinations():,} points, and the limit is "
            f"{POINT_LIMIT:,}. Shorten its lists, or split it."
        )
    return experiment


def _projects(table: dict[str, Any], folder: Path) -> dict[str, dict[str, Option]]:
    workloads = (
        each
        for key, values in table.items()
        if spelling(key) == "workload"
        for each in listed(values)
    )
    own = (
        each
        for each in workloads
        if isinstance(each, str | Path) and spelling(str(each)) not in WORKLOADS
    )
    files = {str(each): project_file(UserFiles(folder).locate(str(each))) for each in own}
    return {typed: project_options(path) for typed, path in files.items() if path}


def _block(table: dict[str, Any], origin: str, projects: Mapping[str, Iterable[str]]) -> Block:
    options = [*all_options(), *(name for each in projects.values() for name in each)]
    block: dict[str, list[str]] = {}
    for typed_key, values in flatten(table).items():
        try:
            key = _key(typed_key, options)
            if key in block:
                raise InputError("the key is given twice.")
            if not listed(values):
                raise InputError("the list is empty.")
            block[key] = list(dict.fromkeys(_value(key, value) for value in listed(values)))
        except InputError as error:
            raise InputError(f"{origin}: {typed_key}: {error}") from error
    return block


def _key(typed: str, options: Iterable[str]) -> str:
    if typed.lower().startswith(MACHINE_PREFIX):
        return typed.lower().replace("-", "_")
    return choose("key", typed, (*AXES, *_LEAST_WHOLE_NUMBER, *options))


def _value(key: str, value: object) -> str:
    least = _LEAST_WHOLE_NUMBER.get(key)
    return setting_text(value if least is None else whole_number(value, least))


def _point(chosen: Mapping[str, str], folder: Path) -> Point:
    fields: dict[str, Any] = {"folder": folder, "settings": {}}
    for key, value in chosen.items():
        if key in AXES:
            fields[key] = value
        elif key in _LEAST_WHOLE_NUMBER:
            fields[key] = int(value)
        else:
            fields["settings"][key] = value
    return Point(**fields)


def _meaning(key: str, value: str) -> object:
    """What two spellings of one value have in common."""
    try:
        if key == "curve":
            return curve_label(value)
        if key.startswith(MACHINE_PREFIX):
            return parse_size(value)
        if key in all_options():
            return all_options()[key].accept(value)
    except (InputError, ValueError):
        pass  # Resolving the point reports it, with the file and the key.
    return spelling(value)


def _spelt_in(block: Block, exclusion: Block) -> dict[str, set[str] | None]:
    """The block's own values that the exclusion names. None stands for a default that it names."""
    spelt: dict[str, set[str] | None] = {}
    for key, values in exclusion.items():
        meanings = {_meaning(key, value) for value in values}
        default = "base" if key == "isa" else getattr(Point, key, None)
        if key not in block and default is not None and _meaning(key, str(default)) in meanings:
            spelt[key] = None
        else:
            spelt[key] = {value for value in block.get(key, ()) if _meaning(key, value) in meanings}
    return spelt


def _matches(exclusion: Mapping[str, set[str] | None], chosen: Mapping[str, str]) -> bool:
    return all(values is None or chosen.get(key) in values for key, values in exclusion.items())


def _refuse_unused(exclusion: Block, blocks: list[Block], origin: str) -> None:
    """A misspelt exclusion would otherwise let its points run."""
    for key, values in exclusion.items():
        for value in values:
            if all(_spelt_in(block, {key: [value]})[key] == set() for block in blocks):
                swept = dict.fromkeys(each for block in blocks for each in block.get(key, ()))
                if not swept:
                    raise InputError(f"{origin}: {key}: no [sweep] has this key. Add it to one.")
                raise InputError(f"{origin}: {key}: {unknown('value', value, swept)}")
