"""Reading a guest's ELF file, and refusing one that cannot run."""

import io
import re
import struct
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

from elftools.elf.constants import P_FLAGS, SH_FLAGS, SHN_INDICES
from elftools.elf.elffile import ELFFile
from elftools.elf.enums import ENUM_ST_INFO_BIND, ENUM_ST_INFO_TYPE

from gfsim.build.demangling import demangled
from gfsim.model.function_names import QUALIFIER
from gfsim.support.errors import Inapplicable, InputError
from gfsim.support.files import read_bytes

# Addresses have 32 bits, and a program's heap and stack lie above it.
ADDRESS_LIMIT = 0xD000_0000
FIRST_ADDRESS = 0x1000
FILE_LIMIT = 256 << 20
NO_FUNCTION = "(no symbol)"

# Linux programs lie below this, and boards have their flash and RAM from here up.
_BOARD_ADDRESSES = 0x1000_0000
# Spike's mailboxes, picolibc's link script, and signs of newlib and of a Linux C library.
_LANDMARKS = ("tohost", "fromhost", "__stack", "__data_source", "_impure_ptr", "__libc_start_main")
# slli x0, x0, 31; ebreak; srai x0, x0, 7
_SEMIHOSTING = bytes.fromhex("1310f001 73001000 13507040")

_KINDS = {ENUM_ST_INFO_TYPE[name]: name for name in ("STT_NOTYPE", "STT_FUNC", "STT_FILE")}
_NO_SECTION = (SHN_INDICES.SHN_UNDEF, SHN_INDICES.SHN_ABS, SHN_INDICES.SHN_COMMON)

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
    # Where its bytes lie in flash, for start-up code to copy. Otherwise the same as `address`.
    load_address: int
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
    # Whether it was built for a board with no operating system, and so owns the machine.
    is_bare: bool
    # The addresses of those of _LANDMARKS that it has.
    landmarks: Mapping[str, int]
    # For glibc and musl: the address, size and number of its program headers.
    headers: tuple[int, int, int] | None

    def function_at(self, pc: int) -> str:
        return self.functions[bisect_right(self.functions, (pc + 1,)) - 1][1]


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


def read_labels(path: Path, prefix: str) -> list[tuple[str, int]]:
    """The rest of each name that begins with `prefix`, with its address."""
    with path.open("rb") as file:
        symbols = list(_symbols(ELFFile(file)))
    # The linker's own outlast -Wl,-x.
    if not any(each.is_local and "_array_" not in each.name for each in symbols):
        raise Inapplicable("gfsim needs this program's symbols. Do not strip them in cflags.")
    return [(s.name.removeprefix(prefix), s.address) for s in symbols if s.name.startswith(prefix)]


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
    landmarks = {each.name: each.address for each in symbols if each.name in _LANDMARKS}
    has_linux_library = "__libc_start_main" in landmarks or ".note.ABI-tag" in dict(sections)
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
        is_bare=_is_bare(data, elf["e_entry"], segments, landmarks),
        landmarks=landmarks,
        headers=_header_table(elf, segments) if has_linux_library else None,
    )


def _is_bare(
    data: bytes, entry: int, segments: tuple[Segment, ...], landmarks: Mapping[str, int]
) -> bool:
    return (
        entry >= _BOARD_ADDRESSES
        or "tohost" in landmarks
        or "__data_source" in landmarks
        or any(each.load_address != each.address for each in segments)
        or any(_SEMIHOSTING in _text(data, each) for each in segments)
    )


def _text(data: bytes, segment: Segment) -> bytes:
    return data[segment.offset : segment.offset + segment.file_size * segment.executable]


def _header_table(elf: ELFFile, segments: tuple[Segment, ...]) -> tuple[int, int, int] | None:
    for segment in segments:
        if 0 <= (place := elf["e_phoff"] - segment.offset) < segment.file_size:
            return segment.address + place, elf["e_phentsize"], elf["e_phnum"]
    return None


def _check_header(elf: ELFFile, size: int) -> None:
    if elf["e_machine"] != "EM_RISCV" or not elf.little_endian:
        raise _Unfit(
            f"is an ELF file for {elf.get_machine_arch()}, not for little-endian RISC-V. "
            "Build it with a RISC-V compiler, or give its .c file."
        )
    if any(segment["p_type"] == "PT_INTERP" for segment in elf.iter_segments()):
        raise _Unfit("is linked dynamically. Link it with -static.")
    if elf["e_type"] == "ET_DYN":
        raise _Unfit(
            "is position-independent or a shared library, and gfsim relocates nothing. "
            "Link a program with -static, and without -pie, -static-pie or -shared."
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
        for number, (name, address, size, info, section) in enumerate(_entries(table)):
            kind, is_local = _KINDS.get(info & 15, ""), info >> 4 == ENUM_ST_INFO_BIND["STB_LOCAL"]
            is_absolute_landmark = section == SHN_INDICES.SHN_ABS and name in _LANDMARKS
            if kind == "STT_FILE":
                # An assembly file goes by its object's name, which is the build's own.
                file = PurePath(name)
                source = _Source(number, "" if file.suffix == ".o" else file.name)
            elif name and (section not in _NO_SECTION or is_absolute_landmark):
                yield _Symbol(
                    name, address, size, kind, is_local, source if is_local else _Source()
                )


def _entries(table: Any) -> Iterator[tuple[str, int, int, int, int]]:
    """Each symbol's name, address, size, info and section.

    With pyelftools's own reader, this would take longer than most simulations.
    """
    names, is_wide = table.stringtable.data(), table.elffile.elfclass == 64
    for fields in struct.iter_unpack("<IBxHQQ" if is_wide else "<IIIBxH", table.data()):
        if is_wide:
            start, info, section, address, size = fields
        else:
            start, address, size, info, section = fields
        name = names[start : names.index(0, start)].decode(errors="replace")
        yield name, address, size, info, section


def _segments(headers: list[Any], file_size: int) -> tuple[Segment, ...]:
    if any(header.p_type == "PT_DYNAMIC" for header in headers):
        raise _Unfit("is linked dynamically. Link it with -static.")
    segments = tuple(
        Segment(
            header.p_vaddr,
            header.p_memsz,
            header.p_offset if header.p_filesz else 0,
            header.p_filesz,
            header.p_paddr if header.p_filesz and header.p_paddr else header.p_vaddr,
            writable=bool(header.p_flags & P_FLAGS.PF_W),
            executable=bool(header.p_flags & P_FLAGS.PF_X),
        )
        for header in headers
        if header.p_type == "PT_LOAD" and header.p_memsz
    )
    for segment in segments:
        if segment.offset + segment.file_size > file_size or segment.file_size > segment.size:
            raise _Unfit("is a truncated or damaged ELF file. Build or copy it again.")
        flash = range(segment.load_address, segment.load_address + segment.file_size)
        for span in (segment.span, flash):
            if span.start < FIRST_ADDRESS or span.stop > ADDRESS_LIMIT:
                raise _Unfit(
                    f"has a segment from {span.start:#x} to {span.stop:#x}. A program must lie "
                    f"between {FIRST_ADDRESS:#x} and {ADDRESS_LIMIT:#x}. Move it in its link "
                    "script, or with -Wl,-Ttext=0x80000000 if it has none. For picolibc, use "
                    "-Wl,--defsym=__flash=0x10000000,--defsym=__ram=0x20000000."
                )
    return segments


def _call_targets(data: bytes, segments: tuple[Segment, ...]) -> Iterator[int]:
    """The target of everything that looks like `jal ra`."""
    for segment in segments:
        text = _text(data, segment)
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
        and (symbol.kind == "STT_FUNC" or symbol.name not in _LANDMARKS)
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
