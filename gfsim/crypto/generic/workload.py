"""A shipped workload's inputs and expected output, with the generic library's program."""

from collections.abc import Sequence
from dataclasses import replace

from gfsim.crypto.binary.field_parts import FieldPart
from gfsim.crypto.common.workload import CurveWorkload
from gfsim.crypto.curves import load_curve
from gfsim.crypto.generic.layer import GenericProgram
from gfsim.crypto.parameters import BinaryCurve
from gfsim.model.options import Context, Layer, Options, declared_options
from gfsim.model.workload import Trial, Workload
from gfsim.support.errors import Inapplicable

# These are measured from their first input to their last output, so the host cannot repeat them.
_WHOLE_PROGRAMS = ("ecdsa-sign", "ecdsa-verify", "elgamal-encrypt", "elgamal-decrypt")
SERVED = ("ecdh", *_WHOLE_PROGRAMS, "field-mul")


def _domain_bytes(curve: BinaryCurve) -> bytes:
    """As read_domain takes them."""
    counts = (len(curve.poly), *curve.poly, curve.scalar_bytes)
    elements = (curve.a, curve.b, curve.gx, curve.gy)
    return b"".join(
        [
            *(count.to_bytes(2) for count in counts),
            *(element.to_bytes(curve.field_bytes) for element in elements),
            curve.n.to_bytes(curve.scalar_bytes),
        ]
    )


class OverGenericLibrary(CurveWorkload[BinaryCurve]):
    hosted = True

    def __init__(self, usual: Workload) -> None:
        if usual.name not in SERVED:
            raise Inapplicable(
                f"the generic preset has no {usual.name}. It serves {', '.join(SERVED)}."
            )
        self.name, self.summary, self._usual = usual.name, usual.summary, usual

    def parameters(self, curve: str | None) -> BinaryCurve:
        found = load_curve(curve)
        if not isinstance(found, BinaryCurve):
            raise Inapplicable(
                f"the generic preset needs a binary curve, and {found.label} is over a prime field."
            )
        return found

    def layers(self, parameters: BinaryCurve) -> Sequence[Layer]:
        options = declared_options(self._usual.layers(parameters))
        calls = self._usual.calls if isinstance(self._usual, FieldPart) else 1
        return [GenericProgram(self.name, calls, tuple(options.values()))]

    def trial(self, options: Options, context: Context[BinaryCurve], seed: int) -> Trial:
        return self._after_domain(self._usual.trial(options, context, seed), context.parameters)

    def secret_trials(
        self, options: Options, context: Context[BinaryCurve], seed: int
    ) -> dict[str, Trial]:
        trials = self._usual.secret_trials(options, context, seed)
        return {name: self._after_domain(each, context.parameters) for name, each in trials.items()}

    def _after_domain(self, trial: Trial, curve: BinaryCurve) -> Trial:
        start = "cold" if self.name in _WHOLE_PROGRAMS else trial.start
        return replace(trial, stdin=_domain_bytes(curve) + trial.stdin, start=start)
