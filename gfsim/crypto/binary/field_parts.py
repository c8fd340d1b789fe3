"""One operation of a binary field, as the warm mean of many calls."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

from gfsim.build.c_text import defines
from gfsim.crypto.binary import field
from gfsim.crypto.common.inputs import hex_lines, seeded_bytes
from gfsim.crypto.curves import load_binary_curve
from gfsim.crypto.curves.moduli import is_polynomial, polynomial_label, read_polynomial
from gfsim.crypto.parameters import BinaryCurve
from gfsim.crypto.reference.binary_field import BinaryField
from gfsim.model.options import Conflict, Context, Layer, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.workload import Trial, Workload
from gfsim.support.paths import resource

# Powers of two, so that every mean is exact in floating point and the totals still add up.
_CALLS = 256
_INVERSIONS = 16
_HALF_TRACES = 32

Subject = BinaryCurve | field.Field

_PRODUCT = ("mul", "mul_window", "karatsuba_leaf")
_INVERSION = ("inv", "multisqr")


@dataclass(frozen=True)
class FieldPart(Workload[Subject], Layer[Subject]):
    name: str
    summary: str
    # What selects it in field_part.c: a macro, or else the function that PART_MAP stands for.
    selector: str
    calls: int
    operands: int
    results: Callable[[BinaryField, list[int]], list[int]]
    unused_options: tuple[str, ...]

    def parameters(self, curve: str | None) -> Subject:
        if curve and is_polynomial(curve):
            return field.Field(read_polynomial(curve))
        return load_binary_curve(curve, self.name)

    def curve_label(self, parameters: Subject) -> str:
        if isinstance(parameters, BinaryCurve):
            return parameters.label
        return polynomial_label(parameters.poly)

    def layers(self, parameters: Subject) -> Sequence[Layer[Subject]]:
        return [field.FIELD, self]

    def conflicts(self, options: Options, context: Context[Subject]) -> Iterable[Conflict]:
        if self.name == "field-reduce" and options["lazy"] == "off":
            yield Conflict(("lazy",), "only with lazy=on is the reduction a call of its own.")
        if self.name == "field-half-trace" and context.parameters.m % 2 == 0:
            yield Conflict((), "only a field of odd degree has a half-trace.")

    def unused(self, options: Options, context: Context[Subject]) -> Iterable[str]:
        return self.unused_options

    def units(self, options: Options, context: Context[Subject]) -> Sequence[TranslationUnit]:
        is_macro = self.selector.isupper()
        selection = {self.selector: "1"} if is_macro else {"PART_MAP": self.selector}
        parameters = defines(**selection, CALLS=self.calls, OPERANDS=self.operands)
        source = resource("workloads", "field_part.c")
        return [field.unit(source, options, context, {"part_params.h": parameters})]

    def trial(self, options: Options, context: Context[Subject], seed: int) -> Trial:
        reference = BinaryField(context.parameters.poly)
        m, size = reference.m, (reference.m + 7) // 8
        operands = [
            1 + int.from_bytes(seeded_bytes(seed, f"operand {i}", size)) % ((1 << m) - 1)
            for i in range(self.operands)
        ]
        results = self.results(reference, operands)
        return Trial(
            b"".join(operand.to_bytes(size) for operand in operands),
            hex_lines(*(result.to_bytes(size) for result in results)),
            start="warm",
            repetitions=self.calls,
        )


def _chained_product(f: BinaryField, operands: list[int]) -> list[int]:
    a, b = map(f.spread, operands)
    return [f.gather(reduce(f.mul_spread, [b] * _CALLS, a))]


def _chained_half_trace(f: BinaryField, operands: list[int]) -> list[int]:
    return [reduce(lambda a, _: f.half_trace(a), range(_HALF_TRACES), operands[0])]


FIELD_PARTS = (
    FieldPart(
        "field-mul",
        "a field product, with its reduction",
        "PART_MUL",
        _CALLS,
        2,
        _chained_product,
        ("half_trace", "sqr", *_INVERSION),
    ),
    FieldPart(
        "field-sqr",
        "a field square, with its reduction",
        "gf_sqr",
        _CALLS,
        1,
        lambda f, operands: [f.frobenius(operands[0], _CALLS)],
        ("half_trace", *_PRODUCT, *_INVERSION),
    ),
    FieldPart(
        "field-reduce",
        "the reduction of a product",
        "PART_REDUCE",
        _CALLS,
        2,
        lambda f, operands: [f.mul(*operands)],
        ("half_trace", "sqr", *_PRODUCT, *_INVERSION),
    ),
    FieldPart(
        "field-inv",
        "a field inversion",
        "PART_INV",
        _INVERSIONS,
        _INVERSIONS,
        lambda f, operands: [f.inv(operand) for operand in operands],
        ("half_trace",),
    ),
    FieldPart(
        "field-sqrt",
        "a square root in the field",
        "gf_sqrt",
        _CALLS,
        1,
        lambda f, operands: [f.frobenius(operands[0], -_CALLS % f.m)],
        ("half_trace", "sqr", *_INVERSION),
    ),
    FieldPart(
        "field-half-trace",
        "a half-trace, which solves z² + z = c",
        "gf_half_trace",
        _HALF_TRACES,
        1,
        _chained_half_trace,
        (*_PRODUCT, *_INVERSION),
    ),
)
