"""One operation of a binary field, as the warm mean of many calls."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

from gfsim.build.c_text import defines
from gfsim.crypto.binary import field
from gfsim.crypto.common.inputs import hex_lines, seeded_bytes
from gfsim.crypto.common.workload import CurveWorkload
from gfsim.crypto.curves import load_curve
from gfsim.crypto.parameters import BinaryCurve
from gfsim.crypto.reference.binary_field import BinaryField
from gfsim.model.options import Conflict, Context, Layer, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Trial
from gfsim.support.errors import Inapplicable
from gfsim.support.paths import resource

# Powers of two, so that every mean is exact in floating point and the totals still add up.
_CALLS = 256
_INVERSIONS = 16


@dataclass(frozen=True)
class FieldPart(CurveWorkload[BinaryCurve], Layer[BinaryCurve]):
    name: str
    summary: str
    # What selects it in field_part.c.
    macro: str
    calls: int
    operands: int
    results: Callable[[BinaryField, list[int]], list[int]]

    def parameters(self, curve: str | None) -> BinaryCurve:
        found = load_curve(curve)
        if not isinstance(found, BinaryCurve):
            raise Inapplicable(
                f"{self.name} needs a binary curve, and {found.label} is over a prime field."
            )
        return found

    def layers(self, parameters: BinaryCurve) -> Sequence[Layer[BinaryCurve]]:
        return [field.FIELD, self]

    def conflicts(self, options: Options, context: Context[BinaryCurve]) -> Iterable[Conflict]:
        if self.name == "field-reduce" and options["lazy"] == "off":
            yield Conflict(("lazy",), "only with lazy=on is the reduction a call of its own.")

    def unused(self, options: Options, context: Context[BinaryCurve]) -> Iterable[str]:
        others = {
            "field-mul": ("sqr", "inv", "multisqr"),
            "field-sqr": ("mul", "mul_window", "karatsuba_leaf", "inv", "multisqr"),
            "field-reduce": ("mul", "mul_window", "karatsuba_leaf", "sqr", "inv", "multisqr"),
        }
        return ("half_trace", *others.get(self.name, ()))

    def units(self, options: Options, context: Context[BinaryCurve]) -> Sequence[TranslationUnit]:
        parameters = defines(**{self.macro: 1}, CALLS=self.calls, OPERANDS=self.operands)
        source = resource("workloads", "field_part.c")
        return [field.unit(source, options, context, {"part_params.h": parameters})]

    def trial(self, options: Options, context: Context[BinaryCurve], seed: int) -> Trial:
        curve = context.parameters
        size = curve.field_bytes
        operands = [
            1 + int.from_bytes(seeded_bytes(seed, f"operand {i}", size)) % ((1 << curve.m) - 1)
            for i in range(self.operands)
        ]
        results = self.results(BinaryField(curve.poly), operands)
        return Trial(
            b"".join(operand.to_bytes(size) for operand in operands),
            hex_lines(*(result.to_bytes(size) for result in results)),
            start="warm",
            repetitions=self.calls,
        )


def _chained_product(f: BinaryField, operands: list[int]) -> list[int]:
    a, b = map(f.spread, operands)
    return [f.gather(reduce(f.mul_spread, [b] * _CALLS, a))]


FIELD_PARTS = (
    FieldPart(
        "field-mul", "a field product, with its reduction", "PART_MUL", _CALLS, 2, _chained_product
    ),
    FieldPart(
        "field-sqr",
        "a field square, with its reduction",
        "PART_SQR",
        _CALLS,
        1,
        lambda f, operands: [f.frobenius(operands[0], _CALLS)],
    ),
    FieldPart(
        "field-reduce",
        "the reduction of a product",
        "PART_REDUCE",
        _CALLS,
        2,
        lambda f, operands: [f.mul(*operands)],
    ),
    FieldPart(
        "field-inv",
        "a field inversion",
        "PART_INV",
        _INVERSIONS,
        _INVERSIONS,
        lambda f, operands: [f.inv(operand) for operand in operands],
    ),
)
