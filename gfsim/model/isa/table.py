"""A row of the instruction table: all that an engine knows of a standard or custom instruction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Register:
    """An operand, and how an instruction word names it."""

    name: str
    # Only integer registers use the machine's ports. No program can name those of "state".
    file: Literal["integer", "float", "state"]
    lowest_bit: int
    # The register that each value of the field stands for. A fixed register has one entry.
    numbers: Sequence[int] = range(32)

    def number(self, word: int) -> int:
        return self.numbers[(word >> self.lowest_bit) % len(self.numbers)]

    @property
    def field(self) -> int:
        return len(self.numbers) - 1 << self.lowest_bit


_COMPRESSED = range(8, 16)
REGISTERS = {
    each.name: each
    for each in (
        Register("rd", "integer", 7),
        Register("rd2", "integer", 27),
        Register("rs1", "integer", 15),
        Register("rs2", "integer", 20),
        Register("rs3", "integer", 27),
        Register("ra", "integer", 0, (1,)),
        Register("sp", "integer", 0, (2,)),
        Register("c.rs2", "integer", 2),
        Register("c.high", "integer", 7, _COMPRESSED),
        Register("c.low", "integer", 2, _COMPRESSED),
        Register("frd", "float", 7),
        Register("frs1", "float", 15),
        Register("frs2", "float", 20),
        Register("frs3", "float", 27),
        Register("c.frs2", "float", 2),
        Register("c.flow", "float", 2, _COMPRESSED),
        Register("fflags", "state", 0, (0,)),
    )
}


@dataclass(frozen=True)
class Immediate:
    # Each piece as its lowest bit in the word, its length, and its lowest bit in the value.
    pieces: tuple[tuple[int, int, int], ...]
    signed: bool = False

    @property
    def bits(self) -> int:
        return max(length + place for _, length, place in self.pieces)

    @property
    def values(self) -> range:
        lowest = -(1 << self.bits - 1) if self.signed else 0
        return range(lowest, lowest + (1 << self.bits))

    @property
    def field(self) -> int:
        return sum((1 << length) - 1 << lowest_bit for lowest_bit, length, _ in self.pieces)


@dataclass(frozen=True)
class Access:
    """To memory, at the instruction's first source plus its immediate."""

    # One that both reads and writes is a store.
    kind: Literal["load", "store"]
    # None where custom semantics choose the number of accesses, their addresses and their sizes.
    bytes: int | None


@dataclass(frozen=True, kw_only=True)
class Instruction:
    mnemonic: str
    match: int
    mask: int
    unit: str
    # Its row in the instruction mix.
    mix_class: str
    # In the order in which they use the register ports.
    reads: tuple[Register, ...]
    writes: tuple[Register, ...]
    immediate: Immediate | None = None
    access: Access | None = None
    transfer: Literal["branch", "jump"] | None = None

    def overlaps(self, other: "Instruction") -> bool:
        return not (self.match ^ other.match) & self.mask & other.mask
