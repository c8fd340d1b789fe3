"""The η_T pairing as a layer over the binary field."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gfsim.build.c_text import defines
from gfsim.crypto.binary import field
from gfsim.crypto.binary.field import methods
from gfsim.crypto.parameters import SupersingularCurve
from gfsim.model.options import Choice, Conflict, Context, Layer, Option, Options
from gfsim.model.sources import TranslationUnit
from gfsim.support.paths import resource

# The share of a step's time that goes to moving the points, by two squares and two roots.
_MOVING_SHARE = 0.06


def thread_starts(steps: int, threads: int) -> list[int]:
    """Each thread's first step, and then `steps`.

    A thread first moves the points past the steps of those before it. For all to end together,
    each takes fewer steps than the one before, by the same ratio.
    """
    ratio = 1 - _MOVING_SHARE
    return [round(steps * (1 - ratio**i) / (1 - ratio**threads)) for i in range(threads + 1)]


class _EtaLayer(Layer[SupersingularCurve]):
    options = (
        Option(
            "threads",
            "native only: the threads that share the η_T pairing",
            tuple(Choice(str(count)) for count in (1, 2, 4, 8)),
        ),
    )

    def preset(self, name: str, context: Context[SupersingularCurve]) -> Options:
        """The field's presets suit the curves' fields, which are at most half as wide."""
        options = {"threads": "1", "half_trace": "squarings"}
        if name == "thesis":
            return options
        usual = field.FIELD.preset(name, context)
        if methods.has_multiplier(usual):
            options |= {"karatsuba_leaf": "9"}
        elif name == "fastest" and methods.word_bits(usual) == 32:
            options |= {"sqr": methods.fastest_plain_square(context.target)}
        if name == "fastest" and not methods.has_vectors(usual):
            # The tables serve both the inversion and the final power's runs of squares.
            options |= {"inv": "itoh-tsujii", "multisqr": "table"}
        return options

    def conflicts(
        self, options: Options, context: Context[SupersingularCurve]
    ) -> Iterator[Conflict]:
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
        if options["count_ops"] == "on":
            yield Conflict(("threads", "count_ops"), "count_ops=on counts in one thread only.")

    def units(
        self, options: Options, context: Context[SupersingularCurve]
    ) -> Sequence[TranslationUnit]:
        folder = resource("kernels", "pairing", "eta")
        return [
            field.unit(folder / "tower.c", options, context),
            self.unit(folder / "eta.c", options, context),
        ]

    def unit(
        self, source: Path, options: Options, context: Context[SupersingularCurve]
    ) -> TranslationUnit:
        """A unit that includes eta.h, and knows of the threads."""
        threads = int(options["threads"])
        starts = ", ".join(map(str, thread_starts(context.parameters.m // 2, threads)))
        parameters = {"eta_params.h": defines(ETA_THREADS=threads, ETA_STARTS=f"{{{starts}}}")}
        openmp = ("-fopenmp",) if threads > 1 else ()
        return replace(field.unit(source, options, context, parameters, openmp), link_flags=openmp)


ETA = _EtaLayer()
