"""What a Linux program needs on a bare core: a monitor, and stand-ins for a few instructions."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from elftools.elf.elffile import ELFFile

from gfsim.build.compiling import build
from gfsim.build.elf import Program
from gfsim.build.riscv import riscv_toolchain
from gfsim.engines.builtin.instructions import REGION_BEGIN, REGION_END
from gfsim.engines.rtl.design import OWN_FOLDER
from gfsim.model.isa import load_isa
from gfsim.model.sources import TranslationUnit

_NOP = 0x13
# The reads of cycle, time and instret, of mcycle and minstret, and of their upper halves.
_COUNTER_MASK, _COUNTER_READS = 0xF7CFA07F, (0xC0002073, 0xB0002073)
_MCYCLE, _MINSTRET = 0xB00, 0xB02


class Role(IntEnum):
    """As in isa-ext/cores/meter.h."""

    REGION_BEGIN = 1
    REGION_END = 2
    COUNTER = 3


class Replacement(NamedTuple):
    pc: int
    # In the ELF file.
    offset: int
    word: int
    role: Role


def monitor(xlen: int) -> bytes:
    toolchain = riscv_toolchain(load_isa("base"), xlen, "", (), Path())
    bare = replace(
        toolchain,
        link_flags=(*toolchain.link_flags, "-nostdlib", "-T", str(OWN_FOLDER / "monitor.ld")),
    )
    with build([TranslationUnit(OWN_FOLDER / "monitor.S")], bare).open("rb") as file:
        return bytes(next(ELFFile(file).iter_sections("SHT_PROGBITS")).data())


def replacements(program: Program, executable: Path) -> Iterator[Replacement]:
    """A marker becomes a no-op. Counters are read as machine mode does, since Ibex has no other."""
    markers = {REGION_BEGIN: Role.REGION_BEGIN, REGION_END: Role.REGION_END}
    image = executable.read_bytes()
    for pc, offset in _long_instructions(program, image):
        encoding = image[offset : offset + 4]
        word = int.from_bytes(encoding, "little")
        if encoding in markers:
            yield Replacement(pc, offset, _NOP, markers[encoding])
        elif word & _COUNTER_MASK in _COUNTER_READS:
            number = word >> 20
            counter = (_MINSTRET if number & 2 else _MCYCLE) | number & 0x80
            yield Replacement(pc, offset, counter << 20 | word & 0xFFFFF, Role.COUNTER)


def _long_instructions(program: Program, image: bytes) -> Iterator[tuple[int, int]]:
    """The address and file offset of each that is not compressed."""
    for segment in program.segments:
        shift = segment.offset - segment.address
        for span in (span for span in program.code if span.start in segment.span):
            stop = min(span.stop, segment.address + segment.file_size)
            # Data among the code can put the walk out of step, but only up to the next symbol.
            starts = [start for start, _ in program.functions if span.start < start < stop]
            for pc, end in pairwise([span.start, *starts, stop]):
                while pc + 4 <= end:
                    is_long = image[pc + shift] & 3 == 3
                    if is_long:
                        yield pc, pc + shift
                    pc += 4 if is_long else 2
