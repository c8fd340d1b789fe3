"""Making a library of a core's bench, once for each design."""

import os
import re
from functools import cache, partial
from pathlib import Path

from gfsim.engines.rtl.design import OWN_FOLDER, Design
from gfsim.support.cache import cached_file, file_digest
from gfsim.support.errors import InputError, RunError
from gfsim.support.paths import cache_folder, digest
from gfsim.support.process import find_program, run_tool
from gfsim.support.warden import scratch_folder

_REMEDY = "The rtl engine needs Verilator 5 (Debian and Ubuntu: verilator)."
_FLAGS = (
    *("--cc", "--prefix", "Vbench", "-O3", "--no-timing"),
    *("--x-assign", "fast", "--x-initial", "fast"),
    *("-Wno-fatal", "-Wno-lint", "-Wno-style", "-Wno-BLKANDNBLK", "-Wno-UNOPTFLAT"),
)
# One `timescale in a user's file would bury any error under a warning for each module of the core.
_QUIET = ("-Wno-TIMESCALEMOD",)
_CXX_FLAGS = ("-std=c++17", "-O1", "-w", "-pipe", "-fPIC", "-fvisibility=hidden", "-pthread")
_RUNTIME = ("verilated.cpp", "verilated_dpi.cpp", "verilated_threads.cpp")


def _verilator() -> str:
    return find_program("verilator", _REMEDY)


def verilator_version() -> str:
    """Such as "Verilator 5.006"."""
    return _version(_verilator())


@cache
def _version(program: str) -> str:
    name, number, *_ = run_tool([program, "--version"], "starting Verilator").decode().split()
    if number.startswith(("3.", "4.")):
        raise InputError(f"{program} is {name} {number}. {_REMEDY}")
    return f"{name} {number}"


def bench_library(design: Design) -> Path:
    """It has the function `gfsim_cycle`, and calls those of isa-ext/cores/host.svh."""
    files = (*design.sources, OWN_FOLDER / "host.svh", OWN_FOLDER / "clock.cpp")
    key = digest(
        verilator_version(),
        repr((_FLAGS, _CXX_FLAGS, design.top, design.defines, design.parameters)),
        *map(file_digest, files),
    )
    return cached_file(cache_folder("rtl") / f"bench-{key}.so", partial(_build, design))


def _build(design: Design, output: Path) -> None:
    with scratch_folder() as folder:
        options = [
            *(f"-I{path}" for path in (*design.include_folders, OWN_FOLDER)),
            *(f"-D{name}" for name in design.defines),
            *(f"-G{name}={value}" for name, value in design.parameters.items()),
            *("--top-module", design.top, "--Mdir", "."),
        ]
        _verilate([*_FLAGS, *_QUIET, *options, *design.sources], design, folder)
        names = ["clock.cpp", *sorted(path.name for path in folder.glob("*.cpp"))]
        _compile(names, [f"-I{folder}", f"-I{OWN_FOLDER}", "-shared", _runtime(), "-o", output])


def _verilate(arguments: list[str | Path], design: Design, folder: Path) -> None:
    try:
        run_tool([_verilator(), *arguments], "Verilator", cwd=folder)
    except RunError as error:
        message = str(error)
        for copy, original in design.originals.items():
            # Verilator cuts a file's name at its first space.
            named = rf"{re.escape(str(copy.parent))}/[^:\n]*"
            message = str(original).join(re.split(named, message))
        raise RunError(message) from error


def _runtime() -> Path:
    key = digest(verilator_version(), *_CXX_FLAGS, *_RUNTIME)
    return cached_file(
        cache_folder("rtl") / f"runtime-{key}.o",
        lambda output: _compile(list(_RUNTIME), ["-c", "-o", output]),
    )


def _compile(names: list[str], arguments: list[str | Path]) -> None:
    """As one unit, since reading Verilator's headers takes longer than most of the files do."""
    root = run_tool([_verilator(), "--getenv", "VERILATOR_ROOT"], "starting Verilator")
    headers = Path(os.fsdecode(root.strip()), "include")
    compiler = find_program(os.environ.get("CXX") or "c++", "Name a C++ compiler with CXX.")
    flags = [*_CXX_FLAGS, f"-I{headers}", f"-I{headers / 'vltstd'}"]
    unit = "".join(f"#include <{name}>\n" for name in names)
    command = [compiler, *flags, "-xc++", "-", "-xnone", *arguments]
    run_tool(command, "compiling Verilator's model", stdin=unit.encode())
