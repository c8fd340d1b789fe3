"""A static RISC-V program that makes Linux's system calls, for the builtin engine and gem5."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gfsim.build.platform import Platform
from gfsim.build.toolchain import Toolchain, riscv_toolchain
from gfsim.model.isa import Isa, load_isa
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.paths import resource

_FOLDER = resource("workloads", "runtime")


def _unit(name: str, *flags: str, wraps: Sequence[str] = ()) -> TranslationUnit:
    link_flags = tuple(f"-Wl,--wrap={function}" for function in wraps)
    return TranslationUnit(_FOLDER / name, flags=flags, link_flags=link_flags)


class _Linux(Platform):
    def toolchain(
        self,
        target: Target,
        isa: Isa | None = None,
        compiler: str = "",
        cflags: Sequence[str] = (),
        folder: Path = Path(),
    ) -> Toolchain:
        found = riscv_toolchain(isa or load_isa("base"), target, compiler, cflags, folder)
        own_start = ("-nostartfiles", "-T", str(_FOLDER / "link.ld"))
        return replace(found, link_flags=(*found.link_flags, *own_start))

    def runtime(self, toolchain: Toolchain, hosted: bool = False) -> list[TranslationUnit]:
        library = [
            _unit("hosted.c"),
            _unit("clock.c"),
            _unit("streams.c", wraps=("fdopen", "fclose", "fflush")),
            _unit("formats.c", wraps=("vfprintf", "vfscanf")),
        ]
        # Otherwise the compiler turns memcpy's own loop into a call to memcpy.
        memory = _unit("memory.c", "-ffreestanding", "-fno-tree-loop-distribute-patterns")
        return [*(library if hosted else ()), _unit("start.S"), _unit("guest_io.c"), memory]


LINUX = _Linux()
