"""The flags that make GCC or Clang build for an ISA."""

import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from gfsim.build.inputs import driver_steps, stamp
from gfsim.build.libraries import PICOLIBC, Libraries, Variant, letters_of, libraries_of
from gfsim.build.toolchain import (
    COMMON_FLAGS,
    Toolchain,
    compiler_version,
    default_compiler,
    find_compiler,
    is_clang,
)
from gfsim.model.isa import Isa, isa_of_attributes
from gfsim.support.cache import cached_value
from gfsim.support.errors import Inapplicable
from gfsim.support.paths import digest
from gfsim.support.process import run_process

# Parts of the base ISA for older compilers, and of `base` for gfsim, but not for GCC 12.
_ALWAYS = ("zicsr", "zifencei")
_LETTER_ORDER = "iegmafdqcbv"
# Without them picolibc does not declare the clocks that gfsim's runtime has.
_CLOCKS = ("-D_POSIX_TIMERS", "-D_POSIX_MONOTONIC_CLOCK", "-D_POSIX_CPUTIME")
# Unwinding and type information need a C++ library, and gfsim's link script drops their tables.
_BARE_CXX = ("-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics")


def riscv_toolchain(
    isa: Isa, xlen: int, compiler: str, cflags: Sequence[str], folder: Path
) -> Toolchain:
    compiler, libraries = _find(compiler)
    clang = is_clang(compiler)
    target = (f"--target=riscv{xlen}-unknown-elf", "-Qunused-arguments") if clang else ()
    asked_march, asked_abi = _asked(compiler, target, cflags, folder)
    if asked_march:
        _require_width(asked_march, xlen)
    # A later -march replaces an earlier one whole, so what the ISA gave is added to the user's.
    start = asked_march or f"rv{xlen}{'im' if 'm' in isa.ratified else 'i'}"
    # M is there unasked, so a flag may do without it, unless a whole string named it.
    unasked = ("i",) if isa.given_as == "string" else ("i", "m")
    given = sorted(name for name in _parts(isa.march(xlen)) if name not in unasked)
    lacking = _lacking((compiler, *target), xlen, (*given, *_ALWAYS))
    march = _joined(
        start[:4], [*_parts(start), *(n for n in (*given, *_ALWAYS) if n not in lacking)]
    )

    # The library must not bring in what the ISA forbids. Compressed code is never forbidden to it
    # where the program's own is compressed.
    letters = letters_of(march) & (letters_of(isa.march(xlen)) | {"c", "e"})
    variant, own_library = _library(libraries, xlen, letters, asked_abi)
    arch = (f"-march={march}", f"-mabi={asked_abi or variant.abi}")
    notes = [
        f"{compiler_version(compiler)} lacks {name}, so only .insn can use it."
        for name in lacking
        if name not in _ALWAYS
    ]
    if asked_march and (letters_of(march) ^ letters_of(isa.march(xlen))) & {"m", "c"}:
        notes.append(f"The ISA is called {isa.name}, but -march compiles for {asked_march}.")
    toolchain = Toolchain(
        compiler,
        (*target, *arch, *COMMON_FLAGS),
        (*target, "-Wl,--gc-sections", "-static"),
        tuple(cflags),
        isa.headers,
        folder.absolute(),
        final_flags=arch[:1] if asked_march else (),
        # GCC 12 finds a library's variant only by its exact name.
        final_link_flags=(
            *(variant.flags if asked_abi in (None, variant.abi) else ()),
            *own_library,
        ),
        notes=tuple(notes),
        substituting=(isa, xlen) if isa.patterns(xlen) else None,
    )
    return _with_picolibc(toolchain, libraries, variant) if libraries.is_picolibc else toolchain


def implied_isa(xlen: int, compiler: str, cflags: Sequence[str]) -> Isa:
    """Where the user names no ISA: the one of their -march, or the one that their library needs."""
    typed = re.findall(r"-march=(rv\w+)", shlex.join(cflags))
    if not typed and compiler:
        _, libraries = _find(compiler)
        if not libraries.is_picolibc and not libraries.best(xlen, {"i", "m"}, None):
            typed = [each.march for each in libraries.variants[:1]]
    return isa_of_attributes(f"rv{xlen}{typed[-1][4:]}" if typed else f"rv{xlen}im")


def _require_width(march: str, xlen: int) -> None:
    if not march.startswith(("rv32", "rv64")):
        raise Inapplicable(f"-march={march} is no RISC-V ISA. Leave it out, and choose with --isa.")
    if not march.startswith(f"rv{xlen}"):
        raise Inapplicable(
            f"-march={march} is RV{march[2:4]}, and the machine is RV{xlen}. Choose another "
            "machine, or leave the flag out and choose with --isa."
        )


def _find(name: str) -> tuple[str, Libraries]:
    """Clang has no RISC-V library of its own, and borrows that of the usual GCC."""
    usual = default_compiler(native=False)
    compiler = find_compiler(name or usual, native=False)
    gcc = find_compiler(usual, native=False) if is_clang(compiler) else compiler
    return compiler, libraries_of(gcc)


def _asked(
    compiler: str, target: Sequence[str], cflags: Sequence[str], folder: Path
) -> tuple[str | None, str | None]:
    """The last -march and -mabi of the user's."""
    text = " ".join(cflags)
    if any(flag.startswith("@") for flag in cflags):
        # GCC reports its options with every response file opened, and its own defaults after them.
        steps = driver_steps([compiler, *target, *cflags], folder)
        text = (
            "".join(re.findall(r"^COLLECT_GCC_OPTIONS=(.*?)'-pipe' '-c'", steps, re.M)[:1]) or text
        )
    marches, abis = (re.findall(rf"-{flag}=([\w.+-]+)", text) for flag in ("march", "mabi"))
    return marches[-1] if marches else None, abis[-1] if abis else None


def _parts(march: str) -> list[str]:
    named = re.findall(r"[zsx][a-z0-9]*", march[4:])
    return [*letters_of(march), *(re.sub(r"\d+p\d+$", "", name) for name in named)]


def _joined(base: str, parts: Sequence[str]) -> str:
    """In the order that assemblers demand, where a name's second letter is its category."""

    def rank(name: str) -> tuple[int, int, str]:
        return "zsx".find(name[0]), _LETTER_ORDER.replace("v", "kv").find(name[1]), name

    letters = sorted({name for name in parts if len(name) == 1}, key=_LETTER_ORDER.find)
    return "_".join([base + "".join(letters), *sorted({n for n in parts if len(n) > 1}, key=rank)])


@cache
def _lacking(command: tuple[str, ...], xlen: int, names: tuple[str, ...]) -> list[str]:
    """The extensions that the compiler or its assembler refuses."""

    def accepts(parts: Sequence[str]) -> bool:
        abi = "-mabi=lp64" if xlen == 64 else "-mabi=ilp32"
        flags = [f"-march={_joined(f'rv{xlen}', ['i', 'm', *parts])}", abi, "-pipe", "-c", "-xc"]
        return not run_process([*command, *flags, "-", "-o", os.devnull]).returncode

    def find() -> list[str]:
        if accepts(names):
            return []
        # Some extensions are accepted only beside the letters that they build on.
        letters = [name for name in names if name in ("a", "f", "d", "c")]
        return [name for name in names if not accepts([*letters, name])]

    key = digest(stamp(Path(command[0])), repr((command, xlen, names)))
    return list(cached_value("compilers", key, find))


def _library(
    libraries: Libraries, xlen: int, letters: set[str], abi: str | None
) -> tuple[Variant, tuple[str, ...]]:
    """The variant to link with, and the flags for a C library to take in place of its own."""
    plain = libraries.best(xlen, letters, abi)
    if plain is None:
        if libraries.is_picolibc:
            # The linker will say if the two cannot go together.
            return Variant(f"rv{xlen}im", "lp64" if xlen == 64 else "ilp32"), ()
        has = ", ".join(
            f"{each.march[:4]}{''.join(sorted(each.letters, key=_LETTER_ORDER.find))}"
            for each in libraries.variants
        )
        raise Inapplicable(
            f"{libraries.compiler} has a C library only for {has}. Choose a machine of that width, "
            "and add those extensions to --isa, as in --isa g+c+mulgf."
        )
    if libraries.is_picolibc and "c" in letters - plain.letters and "a" not in letters:
        atomic = libraries.best(xlen, letters | {"a"}, plain.abi)
        if atomic and "c" in atomic.letters:
            return atomic, _group(*map(str, libraries.without_atomics(atomic, plain)))
    return plain, ()


def _group(*c_library: str) -> tuple[str, ...]:
    return "-Wl,--start-group", *c_library, "-lgcc", "-Wl,--end-group"


def _with_picolibc(toolchain: Toolchain, libraries: Libraries, variant: Variant) -> Toolchain:
    compiling: tuple[str, ...] = (PICOLIBC,)
    linking: tuple[str, ...] = (PICOLIBC,)
    if toolchain.is_clang:
        headers, folders = libraries.search_folders(variant)
        compiling = ("-ftls-model=local-exec", *(f"-isystem{each}" for each in headers))
        emulation = f"-Wl,-melf{variant.march[2:4]}lriscv"
        linking = (f"--ld-path={libraries.tool('ld')}", emulation, *(f"-L{f}" for f in folders))
    # Left to themselves, Clang and g++ would ask for libraries that picolibc's toolchain lacks.
    by_hand = toolchain.is_clang or "++" in Path(toolchain.compiler).name
    return replace(
        toolchain,
        compile_flags=(*toolchain.compile_flags, *compiling, *_CLOCKS),
        link_flags=(*toolchain.link_flags, *linking, *(["-nostdlib"] if by_hand else [])),
        final_link_flags=(*toolchain.final_link_flags, *(_group("-lc") if by_hand else ())),
        cxx_flags=_BARE_CXX,
        cxx_libraries=("-lstdc++",) if libraries.has_cxx else (),
        is_self_contained=False,
    )
