"""The start-up code and system calls that are linked into every program."""

from gfsim.paths import resource
from gfsim.program import Unit
from gfsim.target import Target

_FOLDER = resource("workloads", "runtime")

# picolibc's headers and library.
LIBRARY_FLAGS = ("--specs=picolibc.specs",)


def units(target: Target) -> list[Unit]:
    if target.native:
        return [Unit(_FOLDER / "native.c")]
    return [
        Unit(_FOLDER / "start.S"),
        Unit(_FOLDER / "guest_io.c"),
        # Otherwise the compiler turns memcpy's own loop into a call to memcpy.
        Unit(_FOLDER / "memory.c", flags=("-ffreestanding", "-fno-tree-loop-distribute-patterns")),
    ]


def hosted_units(target: Target) -> list[Unit]:
    """What a program needs beyond `units` for stdio, malloc, time, constructors and exit."""
    if target.native:
        return []
    return [
        Unit(_FOLDER / "hosted.c"),
        Unit(_FOLDER / "clock.c"),
        Unit(_FOLDER / "streams.c", link_flags=("-Wl,--wrap=fdopen,--wrap=fclose,--wrap=fflush",)),
        Unit(_FOLDER / "formats.c", link_flags=("-Wl,--wrap=vfprintf,--wrap=vfscanf",)),
    ]


def link_flags(target: Target) -> tuple[str, ...]:
    if target.native:
        return ()
    return (*LIBRARY_FLAGS, "-static", "-nostartfiles", "-T", str(_FOLDER / "link.ld"))
