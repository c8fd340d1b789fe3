"""What a layer needs in order to offer the option `threads`, over kernels/threads."""

import os
from collections.abc import Iterator

from gfsim.build.c_text import defines
from gfsim.model.options import Choice, Conflict, Context, Option, Options
from gfsim.model.sources import TranslationUnit
from gfsim.support.paths import resource


def option(*counts: int) -> Option:
    choices = tuple(Choice(str(count)) for count in counts)
    return Option("threads", "native only: those that share a pairing, or 2 for a kP", choices)


def conflicts(options: Options, context: Context) -> Iterator[Conflict]:
    threads = int(options["threads"])
    if threads == 1:
        return
    if not context.target.native:
        yield Conflict(
            ("threads",),
            f"a simulated machine has one core. threads={threads} needs --engine native.",
        )
    elif threads > (processors := len(os.sched_getaffinity(0))):
        yield Conflict(
            ("threads",),
            f"threads={threads} needs as many processors, and gfsim may use {processors} here.",
        )
    if options.get("count_ops") == "on":
        yield Conflict(("threads", "count_ops"), "count_ops=on counts in one thread only.")


def headers(options: Options) -> dict[str, str]:
    """What a unit needs in order to include threads/threads.h."""
    return {"threads_config.h": defines(THREADS=int(options["threads"]))}


def units(options: Options) -> list[TranslationUnit]:
    if options["threads"] == "1":
        return []
    source = resource("kernels", "threads", "threads.c")
    return [TranslationUnit(source, headers(options), ("-pthread",), ("-pthread",))]
