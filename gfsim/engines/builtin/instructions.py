"""The ISA as the driver receives it, and what a run left unused of it."""

import os
from collections.abc import Collection, Iterator

from gfsim.engines.builtin import spike
from gfsim.model.isa import Isa
from gfsim.model.isa.definition import FIELDS
from gfsim.model.machine import BASE_UNITS, Machine

# The markers of workloads/runtime/gfsim_guest.h.
REGION_BEGIN, REGION_END = ((0x7B | code << 25).to_bytes(4, "little") for code in (0x5A, 0x5B))


def isa_settings(isa: Isa, xlen: int) -> dict[str, object]:
    """The job's "isa", which timing/guest/hart.cc and decoder.cc read."""
    installation = spike.find_spike()
    return {
        # Compressed instructions and misaligned accesses are always allowed, as under Linux.
        "spike": "_".join((f"rv{xlen}imc", "zicclsm", *isa.ratified)),
        "ratified": list(isa.ratified),
        "extensions": [
            {
                "name": extension.name,
                "library": list(os.fsencode(spike.extension_library(installation, extension))),
            }
            for extension in isa.extensions
        ],
        "custom": [
            {
                "mnemonic": instruction.mnemonic,
                "match": instruction.match,
                "mask": instruction.mask,
                "unit": instruction.unit,
                "reads": [FIELDS[name] for name in instruction.reads],
                "writes": [FIELDS[name] for name in instruction.writes],
            }
            for instruction in isa.instructions
        ],
    }


def unused(
    isa: Isa, machine: Machine, extensions_run: Collection[str], mnemonics_run: Collection[str]
) -> Iterator[str]:
    """A misspelt unit or GFSIM_HAS_ macro would otherwise pass as a change with no effect."""
    for unit in machine.units:
        if unit not in (*BASE_UNITS, "gf", *isa.units.values()):
            yield f"No instruction of this ISA runs on the machine's unit {unit!r}."
    for name in isa.ratified:
        if name not in extensions_run:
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
