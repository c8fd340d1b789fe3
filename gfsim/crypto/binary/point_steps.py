"""One operation on the points of a binary curve, as the warm mean of many calls."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from gfsim.build.c_text import defines
from gfsim.crypto.binary import field
from gfsim.crypto.binary.curve import config, presets
from gfsim.crypto.binary.curve.options import OPTIONS
from gfsim.crypto.binary.curve.sources import coords_sources
from gfsim.crypto.common.inputs import Inputs, hex_lines
from gfsim.crypto.common.workload import CurveWorkload, guest_source
from gfsim.crypto.curves import load_binary_curve
from gfsim.crypto.parameters import BinaryCurve
from gfsim.model.options import Conflict, Context, Layer, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Trial
from gfsim.support.paths import resource

# A power of two, so that every mean is exact in floating point and the totals still add up.
_CALLS = 256


@dataclass(frozen=True)
class PointStep(CurveWorkload[BinaryCurve], Layer[BinaryCurve]):
    name: str
    summary: str
    # What selects it in point_step.c.
    macro: str
    # The multiple of the input that the program prints, given the order.
    multiple: Callable[[int], int]

    options = tuple(option for option in OPTIONS if option.name == "coords")

    @property
    def halves(self) -> bool:
        return self.macro == "STEP_HALVE"

    def parameters(self, curve: str | None) -> BinaryCurve:
        return load_binary_curve(curve, self.name)

    def layers(self, parameters: BinaryCurve) -> Sequence[Layer[BinaryCurve]]:
        return [field.FIELD, self]

    def preset(self, name: str, context: Context[BinaryCurve]) -> Options:
        coords = {"coords": presets.preset(name, context)["coords"]}
        # As under scalar=halving.
        return coords | ({"half_trace": "table"} if self.halves else {})

    def conflicts(self, options: Options, context: Context[BinaryCurve]) -> Iterable[Conflict]:
        curve = context.parameters
        if self.halves and not config.trace_of_a(curve):
            yield Conflict(
                (),
                f"{self.name} needs a curve whose a has trace 1, as with cofactor 2, and "
                f"{curve.label} has cofactor {curve.h}.",
            )

    def unused(self, options: Options, context: Context[BinaryCurve]) -> Iterable[str]:
        inverts = options["coords"] == "affine" and not self.halves
        return (
            "coords" if self.halves else "half_trace",
            *(() if inverts else ("inv", "multisqr")),
        )

    def constant_time(self, options: Options, context: Context[BinaryCurve]) -> bool:
        return options["coords"] == "xs" and not self.halves

    def units(self, options: Options, context: Context[BinaryCurve]) -> Sequence[TranslationUnit]:
        headers = (
            config.headers(options, context)
            | config.coefficients_header(context.parameters, options)
            | config.coords_header(options)
            | {"step_params.h": defines(**{self.macro: 1}, CALLS=_CALLS)}
        )
        kernels = ["curve/point.c", *(() if self.halves else coords_sources(options))]
        sources = [*(resource("kernels", path) for path in kernels), guest_source("point_step")]
        return [field.unit(source, options, context, headers) for source in sources]

    def trial(self, options: Options, context: Context[BinaryCurve], seed: int) -> Trial:
        inputs, n = Inputs(context.parameters, seed), context.parameters.n
        p = inputs.point("peer")
        result = inputs.group.mul(self.multiple(n) % n, p) or (0, 0)
        return Trial(
            inputs.field_bytes(*p),
            hex_lines(inputs.field_bytes(*result)),
            start="warm",
            repetitions=_CALLS,
        )


POINT_STEPS = (
    PointStep("point-halve", "a point's half", "STEP_HALVE", lambda n: pow(2, -1 - _CALLS, n)),
    PointStep("point-double", "a point's double", "STEP_DOUBLE", lambda n: 4 << _CALLS),
    PointStep("point-add", "a sum of two projective points", "STEP_ADD", lambda n: 4 + 2 * _CALLS),
    PointStep(
        "point-add-mixed",
        "a sum of a projective and an affine point",
        "STEP_ADD_MIXED",
        lambda n: 4 + 2 * _CALLS,
    ),
)
