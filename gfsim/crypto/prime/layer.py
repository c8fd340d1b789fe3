"""The arithmetic of a curve over a prime field as a layer of a program."""

from collections.abc import Iterator, Sequence
from itertools import count

from gfsim.build.c_text import defines
from gfsim.crypto.common.interface import group_headers
from gfsim.crypto.common.order import modulus_headers, word_size
from gfsim.crypto.parameters import MontgomeryCurve, PrimeCurve
from gfsim.crypto.prime.comb import comb_header
from gfsim.crypto.prime.elements import FIELD_FILES, P25519, Representation, root_method
from gfsim.model.options import Choice, Conflict, Context, Layer, Option, Options
from gfsim.model.sources import TranslationUnit
from gfsim.model.target import Target
from gfsim.support.paths import resource

_WINDOW_BITS = 5
# The limit of fp_scale, in kernels/prime/fp_25519.h.
_SMALL_B = 1 << 26
# Left alone, GCC starts so many products at once that it runs out of registers.
_RISCV_FLAGS = ("-fsched-pressure", "-fno-tree-reassoc")
_NEEDS = {"adx": {"adx", "bmi2"}, "avx2": {"avx2"}, "portable": set()}

_BACKEND = Option(
    "prime_backend",
    "the arithmetic of a prime field",
    (
        Choice("adx", "x86: four 64-bit words, with mulx and two carry chains"),
        Choice("portable", "plain C on the machine's words"),
        Choice("avx2", "x86, curve13318: four products at a time, in radix 2^25.5"),
    ),
)
_FORMULAS = Option(
    "formulas",
    "the point formulas of kP on curve13318 and P-256",
    (
        Choice("complete", "Renes, Costello and Batina's, with no exceptional case"),
        Choice("incomplete", "Jacobian, with masks for infinity"),
    ),
)


def _has(backend: str, target: Target) -> bool:
    return _NEEDS[backend] <= target.features


def _point_macros(curve: PrimeCurve, field: Representation, options: Options) -> dict[str, object]:
    exponent, correction = root_method(curve.p)
    points = "jacobian" if options["formulas"] == "incomplete" else "complete"
    # The top window, rounded up, must be in the table for every scalar up to n/2.
    largest = 1 << _WINDOW_BITS - 1
    top = next(i for i in count(1) if (curve.n >> _WINDOW_BITS * i) + 1 >> 1 <= largest)
    return {
        "CURVE_B": field.element(curve.b),
        **({"CURVE_SMALL_B": curve.b} if curve.p == P25519 and curve.b < _SMALL_B else {}),
        "FP_ROOT_EXPONENT": field.integer(exponent),
        "FP_ROOT_CORRECTION": field.element(correction),
        "WINDOWS": top + 1,
        "WINDOW_POINT_FILE": f'"prime/mul/{"avx2" if _is_avx2(options) else points}.h"',
    }


def _is_avx2(options: Options) -> bool:
    return options["prime_backend"] == "avx2"


class _PrimeLayer(Layer[PrimeCurve | MontgomeryCurve]):
    def __init__(self, source: str, options: Sequence[Option]) -> None:
        self.source, self.options = source, options

    def preset(self, name: str, context: Context[PrimeCurve | MontgomeryCurve]) -> Options:
        # Curve13318 exists to show the complete formulas.
        complete = context.parameters.name == "curve13318" and name != "fastest"
        chosen = {
            "prime_backend": "adx" if _has("adx", context.target) else "portable",
            "formulas": "complete" if complete else "incomplete",
        }
        return {option.name: chosen[option.name] for option in self.options}

    def conflicts(
        self, options: Options, context: Context[PrimeCurve | MontgomeryCurve]
    ) -> Iterator[Conflict]:
        backend = options["prime_backend"]
        if context.parameters.p not in FIELD_FILES:
            yield Conflict(
                (),
                f"gfsim has no arithmetic modulo the prime of {context.parameters.label}. "
                "A prime curve must be over 2^255 - 19 or over the prime of P-256.",
            )
        elif not _has(backend, context.target):
            available = ", ".join(name for name in _NEEDS if _has(name, context.target))
            yield Conflict(
                ("prime_backend",),
                f"prime_backend={backend} needs x86 instructions that this "
                f"{'host' if context.target.native else 'ISA'} lacks. "
                f"Valid choices here: {available}.",
            )
        elif _is_avx2(options) and context.parameters.name != "curve13318":
            yield Conflict(("prime_backend",), "prime_backend=avx2 is for curve13318 alone.")
        elif _is_avx2(options) and options["formulas"] != "complete":
            yield Conflict(
                ("formulas", "prime_backend"),
                "prime_backend=avx2 batches the products of formulas=complete, and has no other.",
            )

    def units(
        self, options: Options, context: Context[PrimeCurve | MontgomeryCurve]
    ) -> Sequence[TranslationUnit]:
        curve, target = context.parameters, context.target
        field = Representation(curve.p, word_size(options, context))
        macros: dict[str, object] = {"FP_FILE": f'"{field.file}"', "FP_ONE": field.element(1)}
        if isinstance(curve, PrimeCurve):
            macros |= _point_macros(curve, field, options)
        # Beside the lanes, the comb and the last steps take the best that the host has.
        features = set() if options["prime_backend"] == "portable" else {"adx", "bmi2", "avx2"}
        features &= target.features
        if _NEEDS["adx"] <= features:
            macros["MOD_ADX"] = 1
        headers = {
            **group_headers(options, context),
            **modulus_headers(curve.p, field.word_bits),
            **comb_header(curve, field),
            "prime_config.h": defines(**macros),
        }
        flags = tuple(f"-m{feature}" for feature in sorted(features))
        flags += () if target.native else _RISCV_FLAGS
        return [TranslationUnit(resource("kernels", "protocol", self.source), headers, flags)]


PRIME_GROUP = _PrimeLayer("prime_group.c", (_BACKEND, _FORMULAS))
X25519_KERNEL = _PrimeLayer("x25519.c", (_BACKEND,))
