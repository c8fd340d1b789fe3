"""What an engine puts around a program: start-up, input and output, and a place in memory."""

import re
import shlex
from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path

from gfsim.build.toolchain import Toolchain, default_compiler
from gfsim.model.isa import Isa, load_isa
from gfsim.model.options import Context, Layer, Option, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.errors import InputError


def _parse_flags(flags: str) -> str:
    try:
        words = shlex.split(flags)
    except ValueError as error:
        raise InputError(f"cannot split cflags {flags!r} into words: {error}.") from error
    for flag in ("-c", "-S", "-E", "-M", "-MM", "-fsyntax-only"):
        if flag in words:
            raise InputError(
                f"{flag} in cflags stops the compiler before it makes a program. Leave it out. "
                "To see the code, use gfsim annotate."
            )
    return shlex.join(words)


class Platform(Layer):
    """The last layer of every compiled program. It also has the compiler's options."""

    options = (
        Option("compiler", "the C compiler's name or path"),
        Option("cflags", "extra compiler flags, after -O2", parse=_parse_flags),
    )

    def preset(self, name: str, context: Context) -> Options:
        return {"compiler": default_compiler(context.target.native), "cflags": ""}

    def constant_time(self, options: Options, context: Context) -> bool:
        """Without an integer multiplier the compiler calls libgcc, which loops over the bits."""
        chosen = re.findall(r"-march=rv\d+([a-y\d]*)(\S*)", options["cflags"])
        letters, named = chosen[-1] if chosen else ("m", "")
        in_isa = context.target.native or bool({"m", "zmmul"} & context.target.features)
        return in_isa and ("m" in letters or "g" in letters or "zmmul" in named)

    def units(self, options: Options, context: Context) -> Sequence[TranslationUnit]:
        """None: the runtime depends on the toolchain, and comes from `runtime`."""
        return ()

    def implied_isa(self, xlen: int, compiler: str, cflags: Sequence[str]) -> Isa:
        """For a point that names no ISA."""
        return load_isa("base")

    @abstractmethod
    def toolchain(
        self,
        target: Target,
        isa: Isa | None = None,
        compiler: str = "",
        cflags: Sequence[str] = (),
        folder: Path = Path(),
    ) -> Toolchain: ...

    @abstractmethod
    def runtime(self, toolchain: Toolchain, hosted: bool = False) -> list[TranslationUnit]:
        """A `hosted` program also gets the C library's files, heap, clock and exit."""
