"""A user's code base, as its workload.toml describes it."""

import re
import shlex
from collections.abc import Mapping, Set
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from gfsim.model.options import Choice, Option
from gfsim.model.point import Point
from gfsim.model.record import Record
from gfsim.model.report_spec import RELATIVE_METRICS, Text, Texts
from gfsim.runs.user_files import UserFiles
from gfsim.support.errors import InputError, spelling, unknown
from gfsim.support.files import FileModel, listed, read_toml, validate

PROJECT_FILE = "workload.toml"
SEED = "{seed}"
_PLACEHOLDER = re.compile(r"\{([A-Za-z][\w-]*)\}")
# An experiment file and results.csv could not tell an option of such a name from gfsim's own.
_TAKEN = {
    *(each.name for each in fields(Point)),
    *("args", "files", "stdin", "expect", "sources", "region", "check", "compiler", "cflags"),
    *Record.model_fields,
    *RELATIVE_METRICS,
    *("inlined", "baseline", "cpi", "record", "run", "whole", "points"),
}
# The keys that a point's setting replaces whole.
_REPLACEABLE = {"args", "stdin", "expect", "region"}
_NO_TRUTH_VALUES = "C would read true and false, here on and off, both as 0. Write 1 and 0"


def _words(value: object) -> object:
    return shlex.split(value) if isinstance(value, str) else listed(value)


def _titled(values: object) -> object:
    """A list stands for a table in which each value is its own title."""
    return values if isinstance(values, dict) else dict.fromkeys(listed(values), "")


Words = Annotated[list[Text], BeforeValidator(_words)]


class _OptionTable(FileModel):
    title: str = ""
    values: Annotated[dict[Text, str], BeforeValidator(_titled)] = {}
    default: Text | None = None

    @field_validator("values", "default", mode="before")
    @classmethod
    def _refuse_booleans(cls, given: object) -> object:
        if any(isinstance(each, bool) for each in listed(given)):
            raise ValueError(f"{_NO_TRUTH_VALUES}, or put the words in quotes.")
        return given

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.default is None and not self.values:
            raise ValueError("give its values, or a default.")
        if len({spelling(value) for value in self.values}) < len(self.values):
            raise ValueError("two values differ only in letter case, or in - and _.")
        if self.default is not None and self.values and self.default not in self.values:
            raise ValueError(unknown("default", self.default, self.values))
        titles = [title or value for value, title in self.values.items()]
        if len(set(titles)) < len(titles):
            raise ValueError("two values have one title, and a figure could not tell them apart.")
        return self


class _ProjectFile(FileModel):
    name: str = Field("", pattern=r"^[^\x00-\x1f]{0,100}$")
    title: str = ""
    sources: Texts = Field(min_length=1)
    include: Texts = []
    cflags: Words = []
    args: Words = []
    files: Texts = []
    stdin: str = ""
    expect: str = ""
    region: str = ""
    check: Literal["none", "native", "base"] = "none"
    option: dict[str, _OptionTable] = {}

    @field_validator("option")
    @classmethod
    def _check_names(cls, tables: dict[str, _OptionTable]) -> dict[str, _OptionTable]:
        named = {spelling(name).replace("-", "_"): table for name, table in tables.items()}
        if len(named) < len(tables):
            raise ValueError("an option is given twice.")
        for name in named:
            if not re.fullmatch(r"[a-z][a-z0-9_]{0,31}", name):
                raise ValueError(f"{name!r}: a name is a letter, then letters, digits and _.")
            if name in _TAKEN:
                raise ValueError(f"gfsim has its own use for the name {name!r}. Choose another.")
        return named


@dataclass(frozen=True)
class Project:
    """For one choice of its options. `{seed}` still stands in its arguments and flags."""

    name: str
    sources: tuple[Path, ...]
    # Where the paths in `cflags` start. A lone file has none of its own.
    folder: Path | None = None
    include: tuple[Path, ...] = ()
    cflags: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    stdin: Path | None = None
    expect: Path | None = None
    options: tuple[Option, ...] = ()
    # Of its own options, and of `args`, `region` and `check`.
    defaults: Mapping[str, str] = field(default_factory=dict)
    # Its options that stand only in keys which the point replaces.
    idle: frozenset[str] = frozenset()
    # As records have them.
    titles: Mapping[str, str] = field(default_factory=dict)


def project_file(path: Path) -> Path | None:
    """The file, where a workload's path leads to a project."""
    if path.suffix.lower() == ".toml":
        return path
    return path / PROJECT_FILE if UserFiles(path).has(PROJECT_FILE) else None


def project_options(path: Path) -> dict[str, Option]:
    return _options(validate(_ProjectFile, read_toml(path), path))


def _options(content: _ProjectFile) -> dict[str, Option]:
    return {
        name: Option(name, table.title, tuple(map(Choice, table.values)))
        for name, table in content.option.items()
    }


def load_project(path: Path, settings: Mapping[str, str], found: list[Path]) -> Project:
    """`settings` are a point's. The files that the project then names are added to `found`."""
    content = validate(_ProjectFile, read_toml(path), path)
    options, typed = _options(content), {spelling(key): value for key, value in settings.items()}
    defaults = {
        name: next(iter(table.values)) if table.default is None else table.default
        for name, table in content.option.items()
    }
    chosen = {
        name: options[name].accept(typed.get(spelling(name), default))
        for name, default in defaults.items()
    }
    files = UserFiles(path.parent, found)

    def filled(text: str, **more: str) -> str:
        def value(placeholder: re.Match[str]) -> str:
            values = chosen | more
            if (name := spelling(placeholder[1]).replace("-", "_")) not in values:
                raise InputError(f"{placeholder[0]}: {unknown('option', name, values)}")
            return values[name]

        return _PLACEHOLDER.sub(value, text)

    try:
        if idle := _idle(content):
            # A sweep over it would pass for a finding that it makes no difference.
            name = min(idle)
            raise InputError(f"option.{name}: nothing uses it. Write {{{name}}} where it belongs.")
        for name, table in content.option.items():
            words = {"on", "off"}
            if chosen[name] in words and not words & {table.default, *table.values}:
                raise InputError(f"{name}: {_NO_TRUTH_VALUES}, or list the words in its values.")
        include = tuple(files.locate(filled(each)) for each in content.include)
        if missing := [folder for folder in include if not folder.is_dir()]:
            raise InputError(f"include: {missing[0]} is not a folder.")
        args = shlex.join(filled(word, seed=SEED) for word in content.args)
        return Project(
            name=content.name or (path.parent.name if path.name == PROJECT_FILE else path.stem),
            sources=tuple(files.take_all(map(filled, content.sources), only_sources=True)),
            folder=path.parent,
            include=include,
            cflags=tuple(filter(None, (filled(word, seed=SEED) for word in content.cflags))),
            files=tuple(files.take_all(map(filled, content.files))),
            stdin=files.take(filled(content.stdin)) if content.stdin else None,
            expect=files.take(filled(content.expect)) if content.expect else None,
            options=tuple(options.values()),
            defaults=defaults
            | {"args": args, "region": filled(content.region), "check": content.check},
            idle=_idle(content, _REPLACEABLE.intersection(typed)),
            titles=_titles(content, chosen),
        )
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _idle(content: _ProjectFile, replaced: Set[str] = frozenset()) -> frozenset[str]:
    text = content.model_dump_json(exclude={"name", "title", "option", *replaced})
    used = {spelling(name) for name in _PLACEHOLDER.findall(text)}
    return frozenset(name for name in content.option if spelling(name) not in used)


def _titles(content: _ProjectFile, chosen: Mapping[str, str]) -> dict[str, str]:
    titles = {"workload": content.title}
    for name, table in content.option.items():
        titles |= {name: table.title, f"{name}={chosen[name]}": table.values.get(chosen[name], "")}
    return {key: title for key, title in titles.items() if title}
