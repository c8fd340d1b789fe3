"""The optimal ate pairing and its tower of fields, as one layer."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from gfsim.build.c_text import braces, defines, limbs
from gfsim.crypto.binary.field import FIELD
from gfsim.crypto.common.order import modulus_headers, word_size
from gfsim.crypto.parameters import BnCurve
from gfsim.model.options import Choice, Conflict, Context, Layer, Option, Options, declared_options
from gfsim.model.sources import TranslationUnit
from gfsim.support.paths import resource

_SOURCES = ("fp", "fp2", "fp6", "fp12", "cyclotomic", "miller", "final_power")

# The real and the imaginary part of an element of GF(p²).
_Complex = tuple[int, int]


def _frobenius_factors(p: int) -> list[_Complex]:
    """w^(k(p - 1)) for k from 1 to 5, where w⁶ = 1 + i."""

    def mul(a: _Complex, b: _Complex) -> _Complex:
        return (a[0] * b[0] - a[1] * b[1]) % p, (a[0] * b[1] + a[1] * b[0]) % p

    factor = 1, 0
    for bit in f"{(p - 1) // 6:b}":
        factor = mul(mul(factor, factor), (1, int(bit)))
    return list(accumulate([factor] * 5, mul))


def _curve_macros(curve: BnCurve, word_bits: int) -> dict[str, str]:
    p, words = curve.p, -(-curve.p.bit_length() // word_bits)

    def integer(value: int) -> str:
        return braces([limbs(value, word_bits, words)])

    def residue(value: int) -> str:
        return integer((value << words * word_bits) % p)

    factors = _frobenius_factors(p)
    return {
        "ATE_MULTIPLES_OF_P": braces(integer(k * p) for k in (1, 2, 3)),
        "ATE_FROBENIUS": braces(braces(map(residue, factor)) for factor in factors),
        "ATE_FROBENIUS2": braces(residue(re * re + im * im) for re, im in factors),
        "ATE_U_BITS": braces(i for i in range(1, curve.u.bit_length()) if -curve.u >> i & 1),
        "ATE_LOOP_BITS": '"' + f"{-(6 * curve.u + 2):b}"[1:] + '"',
    }


class _AteLayer(Layer[BnCurve]):
    options = (
        *(declared_options([FIELD])[shared] for shared in ("word_bits", "lazy")),
        Option(
            "compressed_sqr",
            "Karabina's compressed squares in the ate pairing's final power",
            (Choice("on"), Choice("off", "Granger and Scott's squares")),
        ),
    )

    def preset(self, name: str, context: Context[BnCurve]) -> Options:
        return {"word_bits": str(context.target.word_bits), "lazy": "on", "compressed_sqr": "on"}

    def conflicts(self, options: Options, context: Context[BnCurve]) -> Iterable[Conflict]:
        target = context.target
        if not target.native and word_size(options, context) != target.word_bits:
            yield Conflict(
                ("word_bits",),
                f"on RISC-V word_bits is the machine's, {target.word_bits}. "
                "Choose a machine of the other width.",
            )

    def units(self, options: Options, context: Context[BnCurve]) -> Sequence[TranslationUnit]:
        folder = resource("kernels", "pairing", "ate")
        return [self.unit(folder / f"{name}.c", options, context) for name in _SOURCES]

    def unit(self, source: Path, options: Options, context: Context[BnCurve]) -> TranslationUnit:
        """A unit that includes ate.h."""
        curve, word_bits = context.parameters, word_size(options, context)
        adx = word_bits == 64 and {"adx", "bmi2"} <= context.target.features
        parameters = defines(
            **({"MOD_ADX": 1} if adx else {}),
            **_curve_macros(curve, word_bits),
            ATE_LAZY=int(options["lazy"] == "on"),
            ATE_COMPRESSED=int(options["compressed_sqr"] == "on"),
        )
        headers = modulus_headers(curve.p, word_bits) | {"ate_params.h": parameters}
        return TranslationUnit(source, headers, ("-madx", "-mbmi2") if adx else ())


ATE = _AteLayer()
