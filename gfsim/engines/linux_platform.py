"""A static RISC-V program that makes Linux's system calls, for the builtin engine and gem5."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gfsim.build.platform import Platform
from gfsim.build.riscv import implied_isa, riscv_toolchain
from gfsim.build.toolchain import Toolchain
from gfsim.model.isa import Isa, load_isa
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.paths import resource

_FOLDER = resource("workloads", "runtime")


def _unit(name: str, *flags: str, wraps: Sequence[str] = ()) -> TranslationUnit:
    link_flags = tuple(f"-Wl,--wrap={function}" for function in wraps)
    return TranslationUnit(_FOLDER / name, flags=flags, link_flags=link_flags, is_runtime=True)


class _Linux(Platform):
    def toolchain(
        self,
        target: Target,
        isa: Isa | None = None,
        compiler: str = "",
        cflags: Sequence[str] = (),
        folder: Path = Path(),
    ) -> Toolchain:
        found = riscv_toolchain(isa or load_isa("base"), target.word_bits, compiler, cflags, folder)
        if found.is_self_contained:
            return found
        own_start = ("-nostartfiles", "-T", str(_FOLDER / "link.ld"))
        return replace(found, link_flags=(*found.link_flags, *own_start))

    def implied_isa(self, xlen: int, compiler: str, cflags: Sequence[str]) -> Isa:
        return implied_isa(xlen, compiler, cflags)

    def runtime(self, toolchain: Toolchain, hosted: bool = False) -> list[TranslationUnit]:
        if toolchain.is_self_contained:
            return [_unit("guest_io.c")]
        library = [
            *map(_unit, ("hosted.c", "clock.c")),
            _unit("streams.c", wraps=("fdopen", "fclose", "fflush")),
            _unit("formats.c", wraps=("vfprintf", "vfscanf")),
            *map(_unit, ("atomics.c", "cxx.c")),
        ]
        # Otherwise the compiler turns memcpy's own loop into a call to memcpy.
        memory = _unit("memory.c", "-ffreestanding", "-fno-tree-loop-distribute-patterns")
        return [*(library if hosted else ()), _unit("start.S"), _unit("guest_io.c"), memory]


LINUX = _Linux()
