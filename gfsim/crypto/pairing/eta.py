"""The η_T pairing as a layer over the binary field."""

from collections.abc import Iterable, Iterator, Sequence

from gfsim.crypto.binary import field
from gfsim.crypto.binary.field import maps, methods
from gfsim.crypto.binary.field.polynomials import Field
from gfsim.crypto.common import threads
from gfsim.crypto.pairing import parts
from gfsim.crypto.parameters import SupersingularCurve
from gfsim.model.options import Choice, Conflict, Context, Layer, Option, Options
from gfsim.model.sources import TranslationUnit
from gfsim.support.paths import resource


def part_starts(steps: int, count: int, moving_share: float) -> list[int]:
    """Each part's first step, and then `steps`.

    A part first moves the points past the steps of those before it, each of which costs it
    `moving_share` of a whole step. For all to end together, each takes fewer steps than the one
    before, by the same ratio.
    """
    shares = [(1 - moving_share) ** i for i in range(count)]
    return [round(steps * sum(shares[:i]) / sum(shares)) for i in range(count + 1)]


def _moving_share(options: Options, context: Context[SupersingularCurve]) -> float:
    """Two squares and two roots, against those and seven products."""
    if options["partition"] != "walk":
        return 0
    if context.target.native:
        return 0.06
    return 0.14 if methods.has_multiplier(options) else 0.02


def _jumps_header(curve: SupersingularCurve, starts: Sequence[int], options: Options) -> str:
    """The powers 2^w and 2^-w for each start w, stored as the field stores its own maps."""
    images = Field(curve.poly).multisquare_images
    tables = {
        "eta_square_images": [images(start) for start in starts],
        "eta_root_images": [images(curve.m - start) for start in starts],
    }
    return maps.stored_maps("ETA_MAP", tables, options)


class _EtaLayer(Layer[SupersingularCurve]):
    options = (
        *parts.OPTIONS,
        Option(
            "partition",
            "how each part of the η_T pairing comes by its first step's points",
            (
                Choice("walk", "it moves them there, step by step"),
                Choice("store", "one thread first stores those of every step"),
                Choice("store-shared", "up to four threads store them"),
                Choice("jump", "by stored maps, of the kind that multisqr names"),
            ),
        ),
    )

    def preset(self, name: str, context: Context[SupersingularCurve]) -> Options:
        """The field's presets suit the curves' fields, which are at most half as wide."""
        options = parts.preset(context) | {"partition": "walk", "half_trace": "squarings"}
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
        yield from parts.conflicts(options, context)
        if options["partition"] != "jump" or parts.count(options) == 1:
            return
        if options["multisqr"] == "squarings":
            yield Conflict(
                ("multisqr", "partition"),
                "partition=jump needs stored maps: set multisqr to masked or table.",
            )
        if "multisqr" in methods.unused(options):
            yield Conflict(
                ("inv", "partition"),
                "partition=jump needs the stored maps of multisqr, and so inv=itoh-tsujii.",
            )

    def unused(self, options: Options, context: Context[SupersingularCurve]) -> Iterable[str]:
        return ["partition"] if parts.count(options) == 1 else []

    def units(
        self, options: Options, context: Context[SupersingularCurve]
    ) -> Sequence[TranslationUnit]:
        folder, curve = resource("kernels", "pairing", "eta"), context.parameters
        shared = [field.unit(folder / name, options, context) for name in ("tower.c", "steps.c")]
        if parts.count(options) == 1:
            return [*shared, field.unit(folder / "eta.c", options, context)]
        starts = part_starts(curve.m // 2, parts.count(options), _moving_share(options, context))
        common = own = parts.headers(options, starts)
        if options["partition"] == "jump":
            own = common | {"eta_jumps.h": _jumps_header(curve, starts[1:-1], options)}
        method = folder / "partition" / f"{options['partition'].replace('-', '_')}.c"
        return [
            *shared,
            field.unit(folder / "split.c", options, context, common),
            field.unit(method, options, context, own),
            *threads.units(options),
        ]


ETA = _EtaLayer()
