"""The pairings on the BN curve, each with its tower of fields, as one layer."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from gfsim.build.c_text import braces, defines, limbs
from gfsim.crypto.binary.field import FIELD
from gfsim.crypto.common import threads
from gfsim.crypto.common.order import modulus_headers, word_size
from gfsim.crypto.pairing import loops, parts
from gfsim.crypto.parameters import BnCurve
from gfsim.model.options import Choice, Conflict, Context, Layer, Option, Options, declared_options
from gfsim.model.sources import TranslationUnit
from gfsim.support.paths import resource

_TOWER = ("fp", "fp2", "fp6", "fp12", "cyclotomic", "miller", "final_power")
_LOOPS = ("loop", "curve", "twist")
_WEIL_FUNCTIONS = 4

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
        "ATE_LOOP_BITS": f'"{loops.loop_bits(6 * curve.u + 2)}"',
        "ATE_U_LOOP_BITS": f'"{loops.loop_bits(curve.u)}"',
    }


class _BnLayer(Layer[BnCurve]):
    options: Sequence[Option] = (
        *(declared_options([FIELD])[shared] for shared in ("word_bits", "lazy")),
        Option(
            "compressed_sqr",
            "Karabina's compressed squares in the pairings on the BN curve",
            (Choice("on"), Choice("off", "Granger and Scott's squares")),
        ),
        *parts.OPTIONS,
    )

    def preset(self, name: str, context: Context[BnCurve]) -> Options:
        own = {"word_bits": str(context.target.word_bits), "lazy": "on", "compressed_sqr": "on"}
        return own | parts.preset(context)

    def conflicts(self, options: Options, context: Context[BnCurve]) -> Iterable[Conflict]:
        yield from parts.conflicts(options, context)
        target = context.target
        if not target.native and word_size(options, context) != target.word_bits:
            yield Conflict(
                ("word_bits",),
                f"on RISC-V word_bits is the machine's, {target.word_bits}. "
                "Choose a machine of the other width.",
            )

    @abstractmethod
    def function(self, options: Options) -> str:
        """The pairing's name in ate.h."""

    def unit(self, source: Path, options: Options, context: Context[BnCurve]) -> TranslationUnit:
        """A unit that includes ate.h, and can call the pairing as BN_PAIRING."""
        chosen = {"bn_pairing.h": defines(BN_PAIRING=self.function(options))}
        return self._unit(source, options, context, chosen)

    def _tower(self, options: Options, context: Context[BnCurve]) -> list[TranslationUnit]:
        folder = resource("kernels", "pairing", "ate")
        return [self._unit(folder / f"{name}.c", options, context, {}) for name in _TOWER]

    def _in_parts(
        self,
        method: str,
        starts: list[int] | list[list[int]],
        options: Options,
        context: Context[BnCurve],
    ) -> list[TranslationUnit]:
        folder, headers = resource("kernels", "pairing"), parts.headers(options, starts)
        names = (*(f"ate/loop/{name}" for name in _LOOPS), method)
        own = [self._unit(folder / f"{name}.c", options, context, headers) for name in names]
        return [*self._tower(options, context), *own, *threads.units(options)]

    def _unit(
        self, source: Path, options: Options, context: Context[BnCurve], more: dict[str, str]
    ) -> TranslationUnit:
        curve, word_bits = context.parameters, word_size(options, context)
        adx = word_bits == 64 and {"adx", "bmi2"} <= context.target.features
        parameters = defines(
            **({"MOD_ADX": 1} if adx else {}),
            **_curve_macros(curve, word_bits),
            ATE_LAZY=int(options["lazy"] == "on"),
            ATE_COMPRESSED=int(options["compressed_sqr"] == "on"),
        )
        headers = modulus_headers(curve.p, word_bits) | {"ate_params.h": parameters} | more
        return TranslationUnit(source, headers, ("-madx", "-mbmi2") if adx else ())


def _delayed_squares(options: Options) -> str:
    return "compressed" if options["compressed_sqr"] == "on" else "cyclotomic"


class _AteLayer(_BnLayer):
    options = (
        *_BnLayer.options,
        Option(
            "delayed_sqr",
            "the ate pairing's parts square their values only after the easy power",
            (Choice("on"), Choice("off")),
        ),
    )

    def preset(self, name: str, context: Context[BnCurve]) -> Options:
        return {**super().preset(name, context), "delayed_sqr": "on"}

    def unused(self, options: Options, context: Context[BnCurve]) -> Iterable[str]:
        return ["delayed_sqr"] if parts.count(options) == 1 else []

    def function(self, options: Options) -> str:
        return "ate_pairing" if parts.count(options) == 1 else "ate_split_pairing"

    def units(self, options: Options, context: Context[BnCurve]) -> Sequence[TranslationUnit]:
        if parts.count(options) == 1:
            return self._tower(options, context)
        delayed = options["delayed_sqr"] == "on"
        method, squares = ("delayed", _delayed_squares(options)) if delayed else ("plain", "plain")
        starts = loops.ate_starts(context.parameters.u, parts.count(options), squares)
        return self._in_parts(f"ate/split/{method}", starts, options, context)


class _WeilLayer(_BnLayer):
    def __init__(self, method: str, starts: Callable[[int, int, str], list[list[int]]]) -> None:
        self._method, self._starts = method, starts

    def function(self, options: Options) -> str:
        return "weil_pairing"

    def units(self, options: Options, context: Context[BnCurve]) -> Sequence[TranslationUnit]:
        pieces = max(1, parts.count(options) // _WEIL_FUNCTIONS)
        starts = self._starts(context.parameters.u, pieces, _delayed_squares(options))
        return self._in_parts(f"weil/{self._method}", starts, options, context)


ATE = _AteLayer()
ALPHA = _WeilLayer("alpha", loops.alpha_starts)
BETA = _WeilLayer("beta", loops.beta_starts)
