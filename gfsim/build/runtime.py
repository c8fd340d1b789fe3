"""The start-up code and system calls that are linked into every program."""

from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.paths import resource

_FOLDER = resource("workloads", "runtime")

# picolibc's headers and library.
LIBRARY_FLAGS = ("--specs=picolibc.specs",)


def units(target: Target) -> list[TranslationUnit]:
    if target.native:
        return [TranslationUnit(_FOLDER / "native.c")]
    return [
        TranslationUnit(_FOLDER / "start.S"),
        TranslationUnit(_FOLDER / "guest_io.c"),
        # Otherwise the compiler turns memcpy's own loop into a call to memcpy.
        TranslationUnit(
            _FOLDER / "memory.c", flags=("-ffreestanding", "-fno-tree-loop-distribute-patterns")
        ),
    ]


def hosted_units(target: Target) -> list[TranslationUnit]:
    """What a program needs beyond `units` for stdio, malloc, time, constructors and exit."""
    if target.native:
        return []
    return [
        TranslationUnit(_FOLDER / "hosted.c"),
        TranslationUnit(_FOLDER / "clock.c"),
        TranslationUnit(
            _FOLDER / "streams.c", link_flags=("-Wl,--wrap=fdopen,--wrap=fclose,--wrap=fflush",)
        ),
        TranslationUnit(_FOLDER / "formats.c", link_flags=("-Wl,--wrap=vfprintf,--wrap=vfscanf",)),
    ]


def link_flags(target: Target) -> tuple[str, ...]:
    if target.native:
        return ()
    return (*LIBRARY_FLAGS, "-static", "-nostartfiles", "-T", str(_FOLDER / "link.ld"))
