"""The option `inlined`, and the flags that make the compiler write what it needs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from gfsim.model.options import Choice, Context, Layer, Option, Options
from gfsim.model.sources import TranslationUnit
from gfsim.support.paths import cache_folder, resource

INLINED = Option(
    "inlined",
    "whether a profile shows inlined functions as themselves",
    (Choice("off", "they count in their callers"), Choice("on", "by the program's DWARF")),
)
# In DWARF 5, older Clangs write ranges that the linker does not correct as it shortens the code.
_DEBUG_FLAGS = ("-g", "-gdwarf-4")


class _Profiling(Layer):
    """Only a point that sets the option has this layer, so the records of others lack it."""

    options = (INLINED,)

    def unused(self, options: Options, context: Context) -> Iterable[str]:
        return [INLINED.name] if context.target.native else []

    def units(self, options: Options, context: Context) -> Sequence[TranslationUnit]:
        return ()


PROFILING = _Profiling()


def with_dwarf(units: Sequence[TranslationUnit]) -> list[TranslationUnit]:
    return [replace(unit, flags=(*unit.flags, *_DEBUG_FLAGS)) for unit in units]


def without_folders(units: Sequence[TranslationUnit], folder: Path) -> list[TranslationUnit]:
    """DWARF names folders, which would get into the executable and so into a record's key."""
    shipped = [resource("kernels"), resource("workloads"), cache_folder("headers")]
    searched = (flag[2:] for unit in units for flag in unit.flags if flag.startswith("-I/"))
    own = [*(unit.source.absolute().parent for unit in units), *map(Path, searched)]
    own = [each for each in own if not any(map(each.is_relative_to, shipped))]
    stand_ins = {f"{each}/": f"/{n}/" for n, each in enumerate(dict.fromkeys([*shipped, *own]))}
    # Of the prefixes that fit, GCC takes the last and Clang the longest.
    pairs = sorted([(str(folder), "/."), *stand_ins.items()], key=lambda pair: len(pair[0]))
    flags = [f"-fdebug-prefix-map={real}={stand_in}" for real, stand_in in pairs]
    return [replace(unit, flags=(*unit.flags, *flags)) for unit in units]
