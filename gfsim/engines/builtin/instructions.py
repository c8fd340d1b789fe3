"""The ISA as the driver receives it, and what a run left unused of it."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from gfsim.engines.builtin import spike
from gfsim.engines.builtin.latencies import row_timing, unused_latencies
from gfsim.model.isa import CustomInstruction, Instruction, Isa, markers, ratified, standard
from gfsim.model.isa.definition import State, states_of
from gfsim.model.isa.table import Register
from gfsim.model.machine import Machine

REGION_BEGIN, REGION_END = (word.to_bytes(4, "little") for word in (markers.BEGIN, markers.END))

# Where each file begins in the one numbering of timing/core/operation.h.
_FIRST_NUMBER = {"integer": 0, "float": 32, "state": 64}
# Match and mask of the vector operations, and of the loads and stores of each width of element.
_VECTORS = [
    *(0x57, 0x7F, 0x77, 0x7F),
    *(n for code in (0x07, 0x27) for width in (0, 5, 6, 7) for n in (code | width << 12, 0x707F)),
]


def isa_settings(isa: Isa, machine: Machine) -> dict[str, object]:
    """The job's "isa", which timing/guest/hart.cc and decoder.cc read."""
    installation = spike.find_spike()
    table = isa.table(machine.xlen)
    used = dict.fromkeys(each for row in table for each in row.reads + row.writes)
    places = {register: place for place, register in enumerate(used)}
    states = states_of(isa.instructions)
    # Misaligned accesses are always allowed, as under Linux.
    extensions = ratified.canonical({*isa.running, "zicclsm"}, machine.xlen)
    return {
        "spike": ratified.string(machine.xlen, extensions),
        "cache_block": machine.memory.line,
        "extensions": [
            {
                "name": extension.name,
                "library": list(os.fsencode(spike.extension_library(installation, extension))),
            }
            for extension in isa.extensions
        ],
        "registers": list(map(_register, places)),
        "table": [
            _row(row, places, states) | row_timing(row, machine)
            for row in table
            if row.unit in machine.units
        ],
        "refusals": _refusals(isa, machine, table),
    }


def _register(register: Register) -> dict[str, object]:
    return {
        "lowest_bit": register.lowest_bit,
        "numbers": [_FIRST_NUMBER[register.file] + number for number in register.numbers],
        "uses_port": register.file == "integer",
    }


def _row(
    row: Instruction, places: Mapping[Register, int], states: Sequence[State]
) -> dict[str, object]:
    immediate = row.immediate
    custom = row if isinstance(row, CustomInstruction) else None
    return {
        "mnemonic": row.mnemonic,
        "mix_class": row.mix_class,
        "match": row.match,
        "mask": row.mask,
        "unit": row.unit,
        "reads": [places[each] for each in row.reads],
        "writes": [places[each] for each in row.writes],
        "state_reads": sum(1 << states.index(each) for each in custom.state_reads) if custom else 0,
        "state_writes": sum(1 << states.index(each) for each in custom.state_writes)
        if custom
        else 0,
        "varies": bool(custom and (custom.access or custom.assigns_latency)),
        "immediate": immediate
        and {"pieces": sum(immediate.pieces, ()), "signed": immediate.signed},
        "access": row.access and vars(row.access),
        "transfer": row.transfer,
    }


def _refusals(isa: Isa, machine: Machine, table: list[Instruction]) -> list[dict[str, object]]:
    """What to tell a user whose program reaches an instruction that the decoder does not have."""
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for row in table:
        if row.unit not in machine.units:
            lack = f"which needs a table [units.{row.unit}] that the machine {machine.name} lacks"
            groups[lack] += row.match, row.mask
    reasons: dict[str, str] = {}
    for line in standard.lines():
        if line.exists_at(machine.xlen) and not line.is_in(isa.running):
            if line.needs not in reasons:
                reasons[line.needs] = (
                    f"which is not in {isa.name}. Add {_lacking(line, isa)} to --isa"
                )
            groups[reasons[line.needs]] += int(line.match, 16), int(line.mask, 16)
    groups["which is a vector instruction, and vectors are not modelled yet"] = _VECTORS
    return [{"reason": reason, "encodings": encodings} for reason, encodings in groups.items()]


def _lacking(line: standard.Line, isa: Isa) -> str:
    """The table lists the usual way to get an instruction first."""
    ways = line.alternatives
    if "zfinx" in isa.running:
        ways = tuple(way for way in ways if "zfinx" in ratified.implied(way)) or ways
    return "+".join(name for name in ways[0] if name not in isa.running)


def unused(isa: Isa, machine: Machine, mnemonics_run: Collection[str]) -> Iterator[str]:
    """A misspelt unit or GFSIM_HAS_ macro would otherwise pass as a change with no effect."""
    known = {each.unit for each in standard.lines()} | {each.unit for each in isa.instructions}
    for unit in machine.units:
        if unit not in known:
            yield f"No instruction of this ISA runs on the machine's unit {unit!r}."
    yield from unused_latencies(isa, machine)
    for name in _asked_for(isa):
        members = ratified.implied([name])
        brought = {
            line.mnemonic
            for line in isa.lines(machine.xlen)
            if line.mix_class != "system" and any(map(members.intersection, line.alternatives))
        }
        if brought and brought.isdisjoint(mnemonics_run):
            yield f"No instruction of {name} ran in the measured region."
    for extension in isa.extensions:
        mnemonics = [each.mnemonic for each in extension.instructions]
        ran = [mnemonic for mnemonic in mnemonics if mnemonic in mnemonics_run]
        # An ISA that is named after an instruction would credit that one with the result.
        name = next((part for part in isa.name.split("+") if part in mnemonics), extension.name)
        if not ran:
            yield f"No instruction of {name} ran in the measured region."
        elif name in mnemonics and name not in ran:
            yield f"No {name} ran in the measured region, only {', '.join(ran)}."


def _asked_for(isa: Isa) -> list[str]:
    """The ratified extensions and groups that a figure would credit with the result."""
    # An ELF file's attributes, like a string's letters, describe a whole core.
    if isa.given_as == "attributes":
        return []
    own = {extension.name for extension in isa.extensions}
    parts = (part.split("_") for part in isa.name.split("+") if part not in own)
    names = [name for part in parts for name in part if ratified.is_name(name)]
    return [name for name in names if name not in ratified.implied(set(names) - {name})]
