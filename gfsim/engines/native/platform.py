"""An ordinary program of the host, with markers that read its time-stamp counter."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gfsim.build.platform import Platform
from gfsim.build.toolchain import Toolchain, native_toolchain
from gfsim.model.isa import Isa
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.paths import resource


class _Host(Platform):
    def toolchain(
        self,
        target: Target,
        isa: Isa | None = None,
        compiler: str = "",
        cflags: Sequence[str] = (),
        folder: Path = Path(),
    ) -> Toolchain:
        return replace(native_toolchain(compiler, cflags), folder=folder.absolute())

    def runtime(self, toolchain: Toolchain, hosted: bool = False) -> list[TranslationUnit]:
        return [TranslationUnit(resource("workloads", "runtime", "native.c"), is_runtime=True)]


HOST = _Host()
