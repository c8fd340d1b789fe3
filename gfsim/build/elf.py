"""Reading a guest's ELF file, and refusing one that cannot run."""

import io
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

from elftools.elf.constants import P_FLAGS, SH_FLAGS
from elftools.elf.elffile import ELFFile

from gfsim.build.demangling import demangled
from gfsim.model.function_names import QUALIFIER
from gfsim.support.errors import Inapplicable, InputError
from gfsim.support.files import read_bytes

# Half of the address space in timing/guest/memory.h. The heap and the stack lie above.
ADDRESS_LIMIT = 1 << 28
FIRST_ADDRESS = 0x1000
FILE_LIMIT = 256 << 20
NO_FUNCTION = "(no symbol)"

# What GCC appends to the name of a function that it has specialised or split.
_CLONE_SUFFIX = re.compile(r"(\.(constprop|isra|part|cold)(\.\d+)?)+$")
# How link-time optimisation tells static functions of one name apart.
_PRIVATE_SUFFIX = re.compile(r"\.lto_priv\.\d+")


@dataclass(frozen=True)
class Segment:
    address: int
    size: int
    offset: int
    file_size: int
    writable: bool
    executable: bool

    @property
    def span(self) -> range:
        return range(self.address, self.address + self.size)


@dataclass(frozen=True)
class Program:
    xlen: int
    entry: int
    segments: tuple[Segment, ...]
    code: tuple[range, ...]
    # Each name holds from its address up to the next one. The first address is 0.
    functions: tuple[tuple[int, str], ...]
    # The stack of gfsim's runtime, where the program has it.
    stack: range | None
    code_bytes: int
    static_data_bytes: int
    # The ISA that its attributes name, such as rv32i2p1_m2p0.
    arch: str | None

    def function_at(self, pc: int) -> str:
        return self.functions[bisect_right(self.functions, pc, key=lambda each: each[0]) - 1][1]


def read_program(path: Path, xlen: int | None = None) -> Program:
    """The program in `path`, which must suit a machine with `xlen`-bit registers."""
    try:
        program = _parse(read_bytes(path, FILE_LIMIT))
    except _Unfit as fault:
        raise InputError(f"{path} {fault}") from fault
    if xlen not in (None, program.xlen):
        fitting = "rv64" if program.xlen == 64 else "xscale"
        raise Inapplicable(
            f"{path} is a {program.xlen}-bit ELF file, but the machine is RV{xlen}. "
            f"Use an RV{program.xlen} machine, as in --machine {fitting}."
        )
    return program


class _Unfit(Exception):
    """Completes a sentence that begins with the file's name."""


@dataclass(frozen=True, order=True)
class _Source:
    """An input of the linker. Two can have one name."""

    number: int = 0
    name: str = ""


@dataclass(frozen=True)
class _Symbol:
    name: str
    address: int
    size: int
    kind: str
    is_local: bool
    # The table tells this of local symbols only.
    source: _Source

    @property
    def is_mark(self) -> bool:
        """Names such as $x and .L3 mark places for the tools."""
        return self.name[:1] in ("", "$", ".")


@lru_cache(maxsize=4)
def _parse(data: bytes) -> Program:
    if not data.startswith(b"\x7fELF"):
        raise _Unfit("is not an ELF file. A program is a .c file, a .S file or a static ELF file.")
    try:
        elf = ELFFile(io.BytesIO(data))
        _check_header(elf, len(data))
        headers = [segment.header for segment in elf.iter_segments()]
        sections = [(section.name, section.header) for section in elf.iter_sections()]
        symbols = list(_symbols(elf))
        arch = next(_arch_attributes(elf), None)
    except _Unfit:
        raise
    except Exception as error:
        # On damaged input pyelftools raises nearly every kind of error, beside its own.
        raise _Unfit("is a truncated or damaged ELF file. Build or copy it again.") from error
    segments = _segments(headers, len(data))
    loaded = [
        (range(header.sh_addr, header.sh_addr + header.sh_size), header.sh_flags)
        for name, header in sections
        if header.sh_flags & SH_FLAGS.SHF_ALLOC and name != ".stack"
    ] or [(each.span, each.executable and SH_FLAGS.SHF_EXECINSTR) for each in segments]
    code = tuple(span for span, flags in loaded if span and flags & SH_FLAGS.SHF_EXECINSTR)
    stack = next(
        (range(s.address, s.address + s.size) for s in symbols if s.name == "gfsim_stack"), None
    )
    if any(
        span.stop > ADDRESS_LIMIT for span in (*(span for span, _ in loaded), stack or range(0))
    ):
        raise _Unfit("is a damaged ELF file: a section lies outside its segments.")
    if elf["e_entry"] % 2 or not any(elf["e_entry"] in span for span in code):
        raise _Unfit(f"has its entry point, {elf['e_entry']:#x}, at no instruction. Define _start.")
    code_bytes = sum(map(len, code))
    return Program(
        xlen=elf.elfclass,
        entry=elf["e_entry"],
        segments=segments,
        code=code,
        functions=_functions(symbols, code, _call_targets(data, segments)),
        stack=stack,
        code_bytes=code_bytes,
        static_data_bytes=sum(len(span) for span, _ in loaded) - code_bytes,
        arch=arch,
    )


def _check_header(elf: ELFFile, size: int) -> None:
    if elf["e_machine"] != "EM_RISCV" or not elf.little_endian:
        raise _Unfit(
            f"is an ELF file for {elf.get_machine_arch()}, not for little-endian RISC-V. "
            "Build it with a RISC-V compiler, or give its .c file."
        )
    if elf["e_type"] != "ET_EXEC":
        raise _Unfit("is not a static executable. Link it with -static.")
    if elf["e_shoff"] + elf["e_shnum"] * elf["e_shentsize"] > size:
        raise _Unfit("is a truncated ELF file. Build or copy it again.")


def _arch_attributes(elf: ELFFile) -> Iterator[str]:
    section: Any
    for section in elf.iter_sections("SHT_RISCV_ATTRIBUTES"):
        for vendor in section.iter_subsections("riscv"):
            for scope in vendor.iter_subsubsections():
                yield from (each.value for each in scope.iter_attributes("TAG_ARCH"))


def _symbols(elf: ELFFile) -> Iterator[_Symbol]:
    table: Any
    for table in elf.iter_sections("SHT_SYMTAB"):
        source = _Source()
        for number, symbol in enumerate(table.iter_symbols()):
            info = symbol["st_info"]
            if info.type == "STT_FILE":
                # An assembly file goes by its object's name, which is the build's own.
                file = PurePath(symbol.name)
                source = _Source(number, "" if file.suffix == ".o" else file.name)
            elif symbol.name and isinstance(symbol["st_shndx"], int):
                is_local = info.bind == "STB_LOCAL"
                place = symbol["st_value"], symbol["st_size"]
                yield _Symbol(
                    symbol.name, *place, info.type, is_local, source if is_local else _Source()
                )


def _segments(headers: list[Any], file_size: int) -> tuple[Segment, ...]:
    if any(header.p_type in ("PT_INTERP", "PT_DYNAMIC") for header in headers):
        raise _Unfit("is linked dynamically. Link it with -static.")
    segments = tuple(
        Segment(
            header.p_vaddr,
            header.p_memsz,
            header.p_offset if header.p_filesz else 0,
            header.p_filesz,
            writable=bool(header.p_flags & P_FLAGS.PF_W),
            executable=bool(header.p_flags & P_FLAGS.PF_X),
        )
        for header in headers
        if header.p_type == "PT_LOAD" and header.p_memsz
    )
    for segment in segments:
        if segment.offset + segment.file_size > file_size or segment.file_size > segment.size:
            raise _Unfit("is a truncated or damaged ELF file. Build or copy it again.")
        if segment.address < FIRST_ADDRESS or segment.span.stop > ADDRESS_LIMIT:
            raise _Unfit(
                f"has a segment from {segment.address:#x} to {segment.span.stop:#x}. A program "
                f"must lie between {FIRST_ADDRESS:#x} and {ADDRESS_LIMIT:#x}: link it low, as "
                "with -Ttext=0x10000, and keep its static data under 250 MiB."
            )
    return segments


def _call_targets(data: bytes, segments: tuple[Segment, ...]) -> Iterator[int]:
    """The target of everything that looks like `jal ra`."""
    for segment in segments:
        text = data[segment.offset : segment.offset + segment.file_size * segment.executable]
        for found in re.finditer(b"\xef", text):
            word = int.from_bytes(text[found.start() : found.start() + 4], "little")
            if word & 0xFFF == 0x0EF:
                distance = word & 0xFF000 | word >> 9 & 0x800 | word >> 20 & 0x7FE
                yield segment.address + found.start() + distance - (word >> 31 << 20)


def _functions(
    symbols: list[_Symbol], code: tuple[range, ...], call_targets: Iterator[int]
) -> tuple[tuple[int, str], ...]:
    """Assembly programs seldom declare functions, so a label that is global or called is one."""
    called = set(call_targets)
    starts = [
        symbol
        for symbol in symbols
        if not symbol.is_mark
        and any(symbol.address in span for span in code)
        and (
            symbol.kind == "STT_FUNC"
            or (symbol.kind == "STT_NOTYPE" and (not symbol.is_local or symbol.address in called))
        )
    ]
    # Of several names for one address, the plainest function's wins.
    starts.sort(key=lambda s: (s.address, s.kind != "STT_FUNC", s.name.startswith("_"), s.name))
    names = {0: NO_FUNCTION} | {span.start: NO_FUNCTION for span in code}
    functions = []
    covered = 0
    for symbol in starts:
        if symbol.address >= covered:
            covered = symbol.address + max(symbol.size, 1)
            functions.append(symbol)
            if symbol.size and covered <= ADDRESS_LIMIT:
                names[covered] = NO_FUNCTION
    names |= _distinct_names(functions, symbols)
    return tuple(sorted(names.items()))


def _distinct_names(functions: list[_Symbol], symbols: list[_Symbol]) -> dict[int, str]:
    """A name for each address. Clones share their function's, and namesakes do not."""
    landmarks = sorted((each.address, each.source) for each in symbols if each.is_local)

    def source_of(symbol: _Symbol) -> _Source:
        # A global function lies with the local symbols of its file, among them $x at its start.
        before = bisect_right(landmarks, symbol.address, key=lambda each: each[0])
        return symbol.source if symbol.is_local or not before else landmarks[before - 1][1]

    namesakes: dict[str, dict[tuple[_Source, str], list[int]]] = defaultdict(dict)
    readable = demangled(symbol.name.partition(".")[0] for symbol in functions)
    for symbol in functions:
        whole = _CLONE_SUFFIX.sub("", symbol.name)
        name = _CLONE_SUFFIX.sub("", _PRIVATE_SUFFIX.sub("", whole))
        name = readable.get(name, name)
        namesakes[name].setdefault((source_of(symbol), whole), []).append(symbol.address)
    names: dict[int, str] = {}
    for name, definitions in namesakes.items():
        files = [source.name for source, _ in definitions]
        for number, ((source, _), addresses) in enumerate(sorted(definitions.items()), 1):
            tells_apart = source.name and files.count(source.name) == 1
            qualified = f"{name}{QUALIFIER}{source.name if tells_apart else number}"
            names |= dict.fromkeys(addresses, qualified if len(definitions) > 1 else name)
    return names
