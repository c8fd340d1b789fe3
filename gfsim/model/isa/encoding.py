"""Where a custom instruction keeps its function codes and its immediate."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from gfsim.model.isa.table import REGISTERS, Immediate

OPCODES = {"custom-0": 0x0B, "custom-1": 0x2B, "custom-2": 0x5B}
# The lowest bit and the length of each.
FUNCTION_CODES = {"funct3": (12, 3), "funct7": (25, 7), "funct2": (25, 2)}
WORD = 0xFFFFFFFF


def free_bits(registers: Iterable[str], codes: Iterable[str]) -> list[int]:
    """The bits that neither the opcode nor any of these fields has, from 31 down."""
    taken = 0x7F
    for name in registers:
        taken |= REGISTERS[name].field
    for lowest_bit, length in map(FUNCTION_CODES.__getitem__, codes):
        taken |= (1 << length) - 1 << lowest_bit
    return [bit for bit in range(31, -1, -1) if not taken >> bit & 1]


def immediate_in(bits: Iterable[int], signed: bool) -> Immediate:
    """The value's bits keep their order, so 12 of them lie as in a standard load or store."""
    places = enumerate(sorted(bits))
    runs = (list(run) for _, run in groupby(places, lambda pair: pair[1] - pair[0]))
    return Immediate(tuple((run[0][1], len(run), run[0][0]) for run in runs), signed)


def match_of(opcode: str, codes: Mapping[str, int]) -> int:
    return OPCODES[opcode] | sum(value << FUNCTION_CODES[name][0] for name, value in codes.items())
