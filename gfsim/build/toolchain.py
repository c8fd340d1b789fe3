"""The compilers."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gfsim.build import inputs as build_inputs
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.paths import digest
from gfsim.support.process import find_program, run_tool

if TYPE_CHECKING:
    from gfsim.model.isa import Isa

_COMMON_FLAGS = ("-O2", "-ffunction-sections", "-fdata-sections")
_ABIS = {32: "ilp32", 64: "lp64"}


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    compile_flags: tuple[str, ...]
    link_flags: tuple[str, ...]
    # The user's flags, which come after gfsim's and so win.
    cflags: tuple[str, ...] = ()
    # Generated headers that every unit may include.
    headers: Mapping[str, str] = field(default_factory=dict)
    # Where the compiler runs, and so where the paths in `cflags` start.
    folder: Path = field(default_factory=Path.cwd)
    # These come after the user's flags, and give back what those took away.
    final_flags: tuple[str, ...] = ()

    def flags(self, unit: TranslationUnit) -> list[str]:
        return [*self.compile_flags, *unit.flags, *self.cflags, *self.final_flags]

    @cached_property
    def steps(self) -> str:
        command = [self.compiler, *self.compile_flags, *self.cflags]
        return build_inputs.driver_steps(command, self.folder)

    @cached_property
    def tools(self) -> build_inputs.Stamps:
        """The compiler's programs, and the files that their arguments name."""
        files = build_inputs.files_of_steps(self.steps, self.folder)
        return build_inputs.stamps([Path(self.compiler), *files])

    @property
    def identity(self) -> str:
        """Names all that decides how a preprocessed text is compiled."""
        return digest(self.steps, *self.tools.values())


def default_compiler(native: bool) -> str:
    if native:
        return os.environ.get("CC") or "cc"
    return (os.environ.get("GFSIM_RISCV_PREFIX") or "riscv64-unknown-elf-") + "gcc"


@cache
def find_compiler(name: str, native: bool) -> str:
    remedy = (
        "Install a C compiler (Debian and Ubuntu: build-essential), or name yours with CC"
        if native
        else "Install the RISC-V GNU toolchain (Debian and Ubuntu: gcc-riscv64-unknown-elf and "
        "picolibc-riscv64-unknown-elf), or name yours with GFSIM_RISCV_PREFIX"
    )
    return str(Path(find_program(name, f"{remedy} or --set compiler=PATH.")).absolute())


def compiler_version(compiler: str) -> str:
    return _compiler_version(compiler, Path(compiler).stat().st_mtime_ns)


@cache
def _compiler_version(compiler: str, _modified: int) -> str:
    output = run_tool([compiler, "--version"], f"asking {compiler} for its version")
    return os.fsdecode(output).partition("\n")[0]


def native_toolchain(compiler: str = "", cflags: Sequence[str] = ()) -> Toolchain:
    found = find_compiler(compiler or default_compiler(native=True), native=True)
    return Toolchain(found, _COMMON_FLAGS, ("-Wl,--gc-sections",), tuple(cflags))


def riscv_toolchain(
    isa: "Isa", target: Target, compiler: str, cflags: Sequence[str], folder: Path
) -> Toolchain:
    xlen = target.word_bits
    abi, library = f"-mabi={_ABIS[xlen]}", "--specs=picolibc.specs"
    toolchain = Toolchain(
        find_compiler(compiler or default_compiler(native=False), native=False),
        (f"-march={isa.march(xlen)}", abi, library, *_COMMON_FLAGS),
        # GCC 12 picks the wrong multilib for any -march beyond the base.
        (f"-march=rv{xlen}im", abi, "-Wl,--gc-sections", library, "-static"),
        tuple(cflags),
        isa.headers,
        folder.absolute(),
    )
    named = [name for name in isa.ratified if len(name) > 1]
    return _keeping(named, toolchain) if named and cflags else toolchain


def _keeping(extensions: Sequence[str], toolchain: Toolchain) -> Toolchain:
    """A later -march replaces an earlier one whole, and the program would do without Zbc."""
    # GCC reports its options with any response file opened.
    reported = re.findall(r"'-march=(rv\w+)'", toolchain.steps)
    typed = re.findall(r"-march=(rv\w+)", shlex.join(toolchain.cflags))
    if not (chosen := reported or typed):
        return toolchain
    base, *named = chosen[-1].split("_")
    has = {re.sub(r"\d+(p\d+)?$", "", name) for name in named}
    if not (missing := [name for name in extensions if name not in has]):
        return toolchain
    # Single letters come first, and vendors' extensions last.
    ordered = sorted([*named, *missing], key=lambda name: "zsx".find(name[:1]))
    return replace(toolchain, final_flags=(f"-march={'_'.join([base, *ordered])}",))
