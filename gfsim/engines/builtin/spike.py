"""Finding Spike, and compiling ISA extensions and other code against it."""

import os
import platform
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from gfsim.build.inputs import run_compiler
from gfsim.model.isa import Extension, markers
from gfsim.model.isa.definition import MAX_INSTRUCTIONS
from gfsim.model.isa.semantics import HEADERS, refuse_hidden_state, table_source
from gfsim.model.machine import MAX_UNIT_INSTANCES
from gfsim.support.cache import cached_file
from gfsim.support.errors import InputError, RunError
from gfsim.support.paths import at_home, cache_folder, digest, resource
from gfsim.support.process import Command, find_program, run_tool
from gfsim.support.warden import scratch_folder

_CONSTANTS = {
    "GFSIM_MAX_INSTRUCTIONS": MAX_INSTRUCTIONS,
    "GFSIM_MAX_UNIT_INSTANCES": MAX_UNIT_INSTANCES,
    "GFSIM_REGION_BEGIN": markers.BEGIN,
    "GFSIM_REGION_END": markers.END,
}
# Packing the driver's counters into vectors would slow it.
_FLAGS = (
    "-std=c++20",
    "-O2",
    "-fno-tree-slp-vectorize",
    *(f"-D{name}={value}" for name, value in _CONSTANTS.items()),
)
# What the driver needs of an extension. The first includes the second.
_STEPS = tuple(resource("timing", "guest", name) for name in ("custom_steps.h", "step.h"))
# Part of a symbol that only a library with the C++11 string ABI has.
_NEW_ABI_SYMBOL = b"disassembler_t11disassembleB5cxx11"
_SYMBOL_TABLE_BYTES = 16 << 20
# The one in the wheel.
_KNOWN_COMMIT = "591cff16"


@dataclass(frozen=True)
class Spike:
    prefix: Path
    version: str

    @property
    def command(self) -> Path:
        return self.prefix / "bin" / "spike"

    @property
    def library(self) -> Path:
        return self.prefix / "lib" / "libriscv.so"

    def compile_flags(self) -> list[str]:
        """With the other string ABI than the library's, code would build, load and hang."""
        with self.library.open("rb") as file:
            new_abi = _NEW_ABI_SYMBOL in file.read(_SYMBOL_TABLE_BYTES)
        abi = f"-D_GLIBCXX_USE_CXX11_ABI={int(new_abi)}"
        json = distribution("nlohmann-json").locate_file("nlohmann_json/include")
        return [
            *_FLAGS,
            abi,
            "-isystem",
            str(self.prefix / "include"),
            "-isystem",
            str(json),
        ]


def find_spike() -> Spike:
    """The installation under $GFSIM_SPIKE, or else the wheel's."""
    own = os.environ.get("GFSIM_SPIKE")
    return _own_spike(at_home(own).absolute()) if own else _wheel_spike()


def _own_spike(prefix: Path) -> Spike:
    for part in ("lib/libriscv.so", "include/riscv/processor.h"):
        if not (prefix / part).is_file():
            raise InputError(
                f"GFSIM_SPIKE is {prefix}, which has no {part}. "
                "Set it to the prefix under which Spike is installed."
            )
    status = Spike(prefix, "").library.stat()
    return Spike(prefix, f"own {digest(str(status.st_size), str(status.st_mtime_ns))[:12]}")


@cache
def _wheel_spike() -> Spike:
    try:
        wheel = distribution("spike")
    except PackageNotFoundError as error:
        raise InputError(
            "the builtin engine needs Spike. Its wheel exists for Python 3.11 and 3.12 on x86-64 "
            f"Linux, and is not installed in this Python {platform.python_version()} on "
            f"{platform.machine()} {sys.platform}. Install gfsim for a Python that has it (uv tool "
            "install --python 3.12 ...), or set GFSIM_SPIKE to the prefix of your own Spike."
        ) from error
    return Spike(Path(str(wheel.locate_file("riscv/data"))), wheel.version)


def _compiler() -> str:
    remedy = (
        "Install a C++20 compiler (Debian and Ubuntu: build-essential), or name yours with CXX."
    )
    return str(Path(find_program(os.environ.get("CXX") or "c++", remedy)).absolute())


def build_digest(spike: Spike) -> str:
    """Names what `compile_against` adds to a source, wherever it is installed."""
    return digest(spike.version, distribution("nlohmann-json").version, *_FLAGS)


def compile_against(spike: Spike, what: str, arguments: Sequence[str | Path]) -> None:
    try:
        command = [_compiler(), *spike.compile_flags(), *arguments]
        with scratch_folder() as scratch:
            purpose = f"compiling {what} against Spike in {spike.prefix}"
            run_compiler(command, purpose, scratch, scratch)
    except RunError as error:
        raise InputError(
            f"{error}\ngfsim needs a C++20 compiler (name one with CXX), and a Spike with the "
            f"interface of commit {_KNOWN_COMMIT} (name one with GFSIM_SPIKE, or unset that to "
            "use the wheel's)."
        ) from error


def driver_environment(spike: Spike) -> dict[str, str]:
    """The driver holds no path, so that it outlives the environment that compiled it."""
    folders = (str(spike.library.parent), os.environ.get("LD_LIBRARY_PATH"))
    return {"LD_LIBRARY_PATH": os.pathsep.join(filter(None, folders))}


def _adapter(spike: Spike) -> Path:
    """The part of an extension that needs Spike's headers, which are slow to compile."""
    source = resource("isa-ext", "spike_extension.cc")
    key = digest(spike.version, *(each.read_bytes() for each in (source, *HEADERS)), *_FLAGS)
    return cached_file(
        cache_folder("spike") / f"adapter-{key}.o",
        lambda output: compile_against(
            spike, "an extension", ["-fPIC", "-c", source, "-o", output]
        ),
    )


def extension_library(spike: Spike, extension: Extension) -> Path:
    """A library for `spike --extlib=LIBRARY --extension=NAME`, and for the driver."""
    adapter = _adapter(spike)
    source = table_source(extension.name, extension.instructions, located=True)
    source += f'#include "{_STEPS[0].name}"\n'

    def make(output: Path) -> None:
        purpose = f"compiling the semantics in {extension.file}"
        with scratch_folder() as scratch:
            table = scratch / "table.o"
            flags = (*_FLAGS, "-pipe", "-fPIC", "-fdata-sections")
            folders = (f"-I{header.parent}" for header in (HEADERS[0], _STEPS[0]))
            command: Command = [_compiler(), *flags, *folders, "-c", "-x", "c++", "-", "-o", table]
            try:
                run_tool(command, purpose, stdin=source.encode())
            except RunError as error:
                raise InputError(str(error)) from error
            refuse_hidden_state(extension, table)
            run_tool([_compiler(), "-shared", adapter, table, "-o", output], purpose)

    unlocated = table_source(extension.name, extension.instructions, located=False)
    key = digest(adapter.name, unlocated, *(header.read_bytes() for header in _STEPS))
    return cached_file(cache_folder("spike") / f"{extension.name}-{key}.so", make)
