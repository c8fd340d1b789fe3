"""Compiling and linking.

An object is cached by what the compiler would really compile, and by how. Linking is quick, and is
always done anew.
"""

import shutil
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gfsim.build import inputs as build_inputs
from gfsim.build.inputs import Stamps, run_compiler
from gfsim.build.toolchain import Toolchain
from gfsim.build.zbs_crash import compile_around_crash
from gfsim.model.sources import TranslationUnit
from gfsim.support.cache import cached_file, file_digest
from gfsim.support.errors import RunError, changed_meanwhile
from gfsim.support.files import write_atomically
from gfsim.support.paths import cache_folder, digest, resource
from gfsim.support.process import Command
from gfsim.support.warden import scratch_folder
from gfsim.support.workers import is_worker, workers

# In nanoseconds: the coarsest step of a file system's times.
_CLOCK_STEP = 2 * 10**9
_NO_CXX_LIBRARY = (
    "This toolchain has C's headers, such as <stdio.h>, and no C++ library. For that, use "
    "--machine rv64 --set compiler=riscv64-linux-gnu-g++."
)

SHIPPED_HEADERS = (
    resource("kernels"),
    resource("kernels", "include"),
    resource("workloads", "runtime"),
)


@dataclass(frozen=True)
class Built:
    """An object or an executable, with the files that went into it."""

    path: Path
    read: Stamps


def header_folder(headers: Mapping[str, str]) -> Path:
    """A folder that holds these generated files."""
    folder = cache_folder("headers", digest(*(part for pair in headers.items() for part in pair)))
    for name, text in headers.items():
        if not (folder / name).exists() or (folder / name).read_bytes() != text.encode():
            write_atomically(folder / name, text)
    return folder


def include_flags(unit: TranslationUnit, toolchain: Toolchain) -> list[str]:
    folders = [header_folder({**toolchain.headers, **unit.headers}), *SHIPPED_HEADERS]
    return [f"-I{folder}" for folder in folders]


def _command(unit: TranslationUnit, toolchain: Toolchain) -> list[str | Path]:
    flags = [*toolchain.flags(unit), *include_flags(unit, toolchain)]
    # By its full path, or a copy that `gfsim export` left in the user's folder would be taken.
    for name in unit.prelude:
        flags[:0] = ["-include", str(header_folder(toolchain.headers) / name)]
    return [toolchain.compiler, *flags, unit.source.absolute()]


def _examine(unit: TranslationUnit, toolchain: Toolchain) -> tuple[str, list[Path]]:
    """The name of the unit's object, and the files that the unit brings in."""
    command, folder = _command(unit, toolchain), toolchain.folder
    purpose = f"compiling {unit.source.name}"
    with scratch_folder() as scratch:
        try:
            run_compiler([*command, "-E", "-o", scratch / "unit.i"], purpose, folder, scratch)
        except RunError as error:
            if toolchain.is_cxx(unit) and not toolchain.cxx_libraries:
                raise RunError(f"{error}\n{_NO_CXX_LIBRARY}") from error
            raise
        text = (scratch / "unit.i").read_bytes()
    assembled, unknown = [], ""
    if build_inputs.ASSEMBLER_READS.search(text):
        if toolchain.is_clang:
            # Its assembler does not say what it reads, so the object is never used again.
            unknown = toolchain.occasion
        else:
            assembled = build_inputs.assembled_files(command, purpose, folder)
    flags = toolchain.flags(unit)
    # Points whose generated headers differ in nothing that this unit uses share its object.
    if unit.headers and not any(flag.startswith("-g") for flag in flags):
        text_that_counts = build_inputs.without_places(text)
    else:
        text_that_counts = text
    key = digest(
        toolchain.identity,
        unit.source.name,
        *flags,
        text_that_counts,
        unknown,
        *build_inputs.stamps(assembled).values(),
    )
    return key, [*build_inputs.included_files(text, folder), *assembled]


def included_files(unit: TranslationUnit, toolchain: Toolchain) -> list[Path]:
    return _examine(unit, toolchain)[1]


def compile_unit(unit: TranslationUnit, toolchain: Toolchain) -> Built:
    started = time.time_ns()
    key, files = _examine(unit, toolchain)
    read = build_inputs.stamps(_outside_the_cache(files))

    def make(output: Path) -> None:
        with scratch_folder() as scratch:
            command = [*_command(unit, toolchain), "-c", "-o", scratch / "unit.o"]
            purpose = f"compiling {unit.source.name}"
            run = partial(run_compiler, purpose=purpose, folder=toolchain.folder, scratch=scratch)
            compile_around_crash(run, command, unit.source)
            shutil.copyfile(scratch / "unit.o", output)
        # An edit meanwhile would file the new object under the old name.
        recent = any(path.stat().st_ctime_ns > started - _CLOCK_STEP for path in read)
        if recent and _examine(unit, toolchain)[0] != key:
            raise changed_meanwhile(f"{unit.source}, or a file that it includes,")

    # The linker may name an object in the program's symbols, and the key must not show there.
    return Built(cached_file(cache_folder("objects", key) / f"{unit.source.name}.o", make), read)


def build_program(units: Sequence[TranslationUnit], toolchain: Toolchain) -> Built:
    # A sweep's workers already fill the cores that they were given.
    if is_worker():
        objects = [compile_unit(unit, toolchain) for unit in units]
    else:
        with workers() as compilers:
            objects = list(compilers.map(partial(compile_unit, toolchain=toolchain), units))
    flags = [
        *toolchain.link_flags,
        *(flag for unit in units for flag in unit.link_flags),
        *toolchain.cflags,
        *(toolchain.cxx_libraries if any(map(toolchain.is_cxx, units)) else ()),
        *toolchain.final_link_flags,
    ]
    with scratch_folder() as scratch:
        linked, rule = scratch / "program", scratch / "rule"
        command: Command = [toolchain.compiler, *(each.path for each in objects), *flags]
        asking: Command = ["-o", linked, "-Xlinker", f"--dependency-file={rule}"]
        run_compiler([*command, *asking], "linking", toolchain.folder, scratch)
        libraries = build_inputs.linked_files(rule.read_bytes(), toolchain.folder)
        stored = cache_folder("programs") / f"{file_digest(linked)}.elf"
        cached_file(stored, partial(shutil.copy, linked))
    read = toolchain.tools | build_inputs.stamps(_outside_the_cache(libraries))
    for each in objects:
        read |= each.read
    return Built(stored, read)


def _outside_the_cache(files: Sequence[Path]) -> list[Path]:
    cache = f"{cache_folder()}/"
    return [path for path in files if not str(path).startswith(cache)]


def build(units: Sequence[TranslationUnit], toolchain: Toolchain) -> Path:
    """The executable that `units` link into."""
    return build_program(units, toolchain).path
