"""Compile-time options, the layers that declare them, and how presets fill them in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic

from typing_extensions import TypeVar

from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.errors import Inapplicable, choose

PRESETS = {
    "constant-time": "the best without secret-dependent branches or addresses",
    "fastest": "the best for this curve and ISA",
    "thesis": "Branović's choices",
    "generic": "Branović's choices in a general-purpose library, unoptimised",
}
# These reproduce a study. Their software is slow, so it is no fair baseline.
SLOW_PRESETS = ("thesis", "generic")

Options = Mapping[str, str]

# The type of a workload's parameters. A layer that names none takes any, and looks at none.
Given = TypeVar("Given", covariant=True, default=object)
Needed = TypeVar("Needed", contravariant=True, default=object)
Other = TypeVar("Other")

# Between the absolute paths of a `names_files` option, whose folders may hold commas.
PATH_SEPARATOR = "\0"

_SWITCH_SPELLINGS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


@dataclass(frozen=True)
class Choice:
    value: str
    summary: str = ""
    constant_time: bool = True


@dataclass(frozen=True)
class Option:
    name: str
    summary: str
    # In order of preference, for when a preset's value is displaced. Switches use "on" and "off".
    choices: tuple[Choice, ...] = ()
    # Without choices: checks a value (raising InputError) and returns its usual spelling.
    parse: Callable[[str], str] = str
    # The value is the path of a file (or empty), whose content decides the result.
    names_file: bool = False
    # The same for several paths, typed with commas between them.
    names_files: bool = False

    def accept(self, value: str) -> str:
        if not self.choices:
            return self.parse(value)
        values = [choice.value for choice in self.choices]
        if "on" in values:
            value = _SWITCH_SPELLINGS.get(value.strip().lower(), value)
        return choose(f"value of {self.name}", value, values)


@dataclass(frozen=True)
class Conflict:
    """Why the present values of `keys` cannot stand. The first keys are the first to yield."""

    keys: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class Context(Generic[Given]):
    # What the workload computes over, such as a curve. Only its own layers look inside.
    parameters: Given
    target: Target
    # While presets are chosen: the explicit options, so that a preset can suit them.
    asked: Options = field(default_factory=dict, compare=False)

    def over(self, parameters: Other) -> "Context[Other]":
        return Context(parameters, self.target, self.asked)


class Layer(ABC, Generic[Needed]):
    """A part of a program. Every method is given the options of all its layers."""

    options: Sequence[Option] = ()

    def preset(self, name: str, context: Context[Needed]) -> Options:
        """A value for each of this layer's options. A later layer's preset overrides it."""
        return {}

    def conflicts(self, options: Options, context: Context[Needed]) -> Iterable[Conflict]:
        return ()

    def unused(self, options: Options, context: Context[Needed]) -> Iterable[str]:
        """Options whose value cannot matter, given the others."""
        return ()

    def constant_time(self, options: Options, context: Context[Needed]) -> bool:
        return all(
            choice.constant_time
            for option in self.options
            for choice in option.choices
            if options.get(option.name) == choice.value
        )

    @abstractmethod
    def units(self, options: Options, context: Context[Needed]) -> Sequence[TranslationUnit]: ...

    def over(self, parameters: Needed) -> "Layer":
        """This layer with parameters of its own, which then fits into any workload."""
        return _Bound(self, parameters)


class _Bound(Layer, Generic[Other]):
    def __init__(self, layer: Layer[Other], parameters: Other) -> None:
        self.options, self._layer, self._parameters = layer.options, layer, parameters

    def preset(self, name: str, context: Context) -> Options:
        return self._layer.preset(name, context.over(self._parameters))

    def conflicts(self, options: Options, context: Context) -> Iterable[Conflict]:
        return self._layer.conflicts(options, context.over(self._parameters))

    def unused(self, options: Options, context: Context) -> Iterable[str]:
        return self._layer.unused(options, context.over(self._parameters))

    def constant_time(self, options: Options, context: Context) -> bool:
        return self._layer.constant_time(options, context.over(self._parameters))

    def units(self, options: Options, context: Context) -> Sequence[TranslationUnit]:
        return self._layer.units(options, context.over(self._parameters))


def paths_of(value: str) -> tuple[Path, ...]:
    """The files that a resolved option names."""
    return tuple(Path(path) for path in value.split(PATH_SEPARATOR) if path)


def declared_options(layers: Iterable[Layer[Any]]) -> dict[str, Option]:
    return {option.name: option for layer in layers for option in layer.options}


def resolve_options(
    layers: Sequence[Layer[Other]], preset: str, explicit: Options, context: Context[Other]
) -> dict[str, str]:
    """The preset's options with `explicit` on top, changing as few others as that needs."""
    declared = declared_options(layers)
    fixed = {key: declared[key].accept(value) for key, value in explicit.items()}
    asking = replace(context, asked=fixed)
    start = {key: value for layer in layers for key, value in layer.preset(preset, asking).items()}
    # Breadth first, so that the fewest options are displaced.
    candidates = [fixed]
    dead_ends = []
    for decided in candidates:
        options = start | decided
        conflicts = [found for layer in layers for found in layer.conflicts(options, context)]
        if not conflicts:
            return options
        conflict = min(conflicts, key=lambda found: len(set(found.keys) - set(decided)))
        repairs = [
            decided | {key: choice.value}
            for key in conflict.keys
            if key not in decided
            for choice in sorted(
                declared[key].choices,
                key=lambda choice: preset == "constant-time" and not choice.constant_time,
            )
            if choice.value != options[key]
        ]
        if not repairs:
            dead_ends.append(conflict)
        candidates += repairs
    blamed = max(dead_ends, key=lambda found: len(set(found.keys) & set(fixed)))
    raise Inapplicable(blamed.reason)
