"""The instruction mix and the functions' profile, from any engine's counts by address."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gfsim.build.elf import Program
from gfsim.model.record import FunctionProfile, Measurement


class Kind(NamedTuple):
    mnemonic: str
    mix_class: str


# Of an instruction that the engine cannot name.
OTHER = Kind("other", "other")


class Row(NamedTuple):
    """What the instruction at `pc` came to in the measured region. An address may recur."""

    pc: int
    executions: int
    cycles: int
    kind: Kind = OTHER


@dataclass(frozen=True)
class CallCounts:
    """By function. An engine that does not follow calls has none."""

    calls: Mapping[str, int] | None = None
    inclusive_cycles: Mapping[str, int] | None = None


def with_profile(
    measurement: Measurement, program: Program, rows: Iterable[Row], counts: CallCounts
) -> Measurement:
    """`measurement` with the instructions, mix, mnemonics and functions that `rows` sum to."""
    kinds: Counter[Kind] = Counter()
    cycles: Counter[str] = Counter()
    instructions: Counter[str] = Counter()
    for pc, executions, spent, kind in rows:
        function = program.function_at(pc)
        cycles[function] += spent
        instructions[function] += executions
        kinds[kind] += executions
    mix: Counter[str] = Counter()
    mnemonics: Counter[str] = Counter()
    for kind, executions in (+kinds).items():
        mix[kind.mix_class] += executions
        mnemonics[kind.mnemonic] += executions
    functions = [
        FunctionProfile(
            name=name,
            cycles=cycles[name],
            instructions=instructions[name],
            calls=_count(counts.calls, name),
            inclusive_cycles=_count(counts.inclusive_cycles, name),
        )
        for name in sorted(cycles, key=lambda name: (-cycles[name], name))
        if cycles[name] or instructions[name]
    ]
    return measurement.model_copy(
        update={
            "instructions": instructions.total(),
            "mix": dict(sorted(mix.items())),
            "mnemonics": dict(sorted(mnemonics.items())),
            "functions": functions,
        }
    )


def _count(counts: Mapping[str, int] | None, name: str) -> int | None:
    return None if counts is None else counts.get(name, 0)
