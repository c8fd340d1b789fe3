"""A gem5 system as data, so that it can be held against a gem5 before a run and after it."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

# What a gem5 has: the parameters and ports of each class, and under OP_CLASS the operation classes.
Offer = Mapping[str, Collection[str]]
OP_CLASS = "OpClass"


@dataclass(frozen=True)
class Quantity:
    """A value that gem5 takes as text with a unit, and records in another form."""

    given: str
    # A float stands for ticks, which gem5 rounds.
    recorded: int | float | str


@dataclass(frozen=True)
class Link:
    """Another part, or one of its ports, by its path."""

    path: str


@dataclass(frozen=True)
class Part:
    """A SimObject. A parameter is a plain value, None, a Quantity, a Link, a Part or a list."""

    kind: str
    parameters: Mapping[str, object] = field(default_factory=dict)
    # Parts that only hang from this one. gem5 itself takes any misnamed parameter for one.
    children: Mapping[str, "Part"] = field(default_factory=dict)

    @property
    def members(self) -> dict[str, object]:
        return {**self.parameters, **self.children}


def as_json(value: object) -> object:
    """What configs/gem5/system.py builds from."""
    match value:
        case Part():
            members = {name: as_json(each) for name, each in value.members.items()}
            return {"class": value.kind, "members": members}
        case Link():
            return {"link": value.path}
        case Quantity():
            return value.given
        case list():
            return [as_json(each) for each in value]
    return value


def lacking(value: object, offer: Offer) -> set[str]:
    """The classes, parameters and operation classes that `value` uses and a gem5 does not have."""
    if isinstance(value, list):
        return {name for each in value for name in lacking(each, offer)}
    if not isinstance(value, Part):
        return set()
    names = lacking(list(value.members.values()), offer)
    if value.kind not in offer:
        return names | {value.kind}
    operation = value.parameters.get("opClass")
    if operation and operation not in offer.get(OP_CLASS, ()):
        names.add(f"{OP_CLASS}.{operation}")
    absent = (name for name in value.parameters if name not in offer[value.kind])
    return names | {f"{value.kind}.{name}" for name in absent}


def differences(meant: object, recorded: Any, offer: Offer, path: str) -> Iterator[str]:
    """Where `recorded`, which is config.json's entry for `path`, is not what was meant."""
    if isinstance(meant, Part) and isinstance(recorded, dict):
        yield from _part_differences(meant, recorded, offer, path)
    elif isinstance(meant, list) and isinstance(recorded, list):
        if len(meant) != len(recorded):
            yield f"{path} has {len(recorded)} entries, not {len(meant)}"
            return
        for index, pair in enumerate(zip(meant, recorded, strict=True)):
            yield from differences(*pair, offer, f"{path}[{index}]")
    elif not _agrees(meant, recorded):
        yield f"{path} is {_shown(recorded)}, not {_shown(meant)}"


def _part_differences(
    part: Part, recorded: dict[str, Any], offer: Offer, path: str
) -> Iterator[str]:
    # A RISC-V CPU is recorded as the model that all instruction sets share.
    if recorded.get("type") != re.sub(r"^Riscv(?=\w+CPU$)", "Base", part.kind):
        yield f"{path} is {_shown(recorded)}, not {part.kind}"
        return
    for name, value in part.members.items():
        if name in recorded:
            yield from differences(value, recorded[name], offer, f"{path}.{name}")
        else:
            yield f"{path}.{name} is missing"
    for name, value in recorded.items():
        if _holds_parts(value) and name not in part.children and name not in offer[part.kind]:
            yield f"{path}.{name} is no parameter of {part.kind}, so it had no effect"


def _holds_parts(recorded: object) -> bool:
    if isinstance(recorded, list):
        return any(map(_holds_parts, recorded))
    return isinstance(recorded, dict) and "type" in recorded


def _agrees(meant: object, recorded: Any) -> bool:
    match meant:
        case Link():
            peer = recorded.get("peer") if isinstance(recorded, dict) else recorded
            return str(peer).partition("[")[0] == meant.path
        case Quantity(recorded=float(ticks)):
            try:
                return abs(float(recorded) - ticks) <= 0.5
            except (TypeError, ValueError):
                return False
        case Quantity():
            return bool(recorded == meant.recorded)
    return bool(recorded == meant)


def _shown(value: object) -> str:
    match value:
        case {"type": name} | {"peer": name} | Part(kind=name) | Link(path=name):
            return str(name)
        case Quantity():
            return str(value.recorded)
    return repr(value)
