"""The options of the point arithmetic and the scalar multiplication."""

from collections.abc import Iterable
from typing import Literal

from gfsim.crypto.common import threads
from gfsim.model.options import Choice, Option, Options

Product = Literal["kP", "kG", "kG + lQ"]

_TAU_NAFS = ("tnaf", "tnaf-right", "tnaf-inverse")
# The values of `scalar` that two threads can share.
SHARED_METHODS = ("tnaf", "tnaf-inverse", "halving")


def _variable(value: str, summary: str) -> Choice:
    return Choice(value, summary, constant_time=False)


def _numbers(*values: int) -> tuple[Choice, ...]:
    return tuple(Choice(str(value)) for value in values)


OPTIONS = (
    Option(
        "coords",
        "the coordinates of a point",
        (
            Choice("xs", "Pornin's complete formulas, with no exceptional case"),
            Choice("lopez-dahab", "(X/Z, Y/Z²); constant-time under the ladder only"),
            _variable("lambda", "(X/Z, L/Z), where L/Z = x + y/x"),
            _variable("jacobian", "(X/Z², Y/Z³)"),
            _variable("projective", "(X/Z, Y/Z)"),
            _variable("affine", "(x, y), with an inversion at every step"),
        ),
    ),
    Option(
        "scalar",
        "the method for kP",
        (
            Choice("ladder", "López and Dahab's Montgomery ladder, masked"),
            Choice("masked-tau", "Koblitz curves: a fixed number of τ-adic digits, masked"),
            _variable("window", "signed window: the non-adjacent form of the given width"),
            _variable("tnaf", "Koblitz curves: the τ-adic non-adjacent form of the given width"),
            _variable("halving", "halve and add, where a has trace 1"),
            _variable("naf", "the plain non-adjacent form"),
            _variable("binary", "double and add"),
            _variable("tnaf-right", "Koblitz curves: tnaf from right to left, with no table"),
            _variable("tnaf-inverse", "Koblitz curves: tnaf by τ and its inverse, for two threads"),
        ),
    ),
    Option("width", "the window of a scalar that multiplies any point", _numbers(4, 5, 3, 6, 2)),
    Option(
        "fixed_base",
        "the method for kG",
        (
            Choice("masked-comb", "the comb, with masked tables"),
            Choice("none", "the method for kP"),
            _variable("comb", "the fixed-base comb of Lim and Lee"),
            _variable("window", "a non-adjacent form with a stored table"),
        ),
    ),
    Option(
        "base_width",
        "the teeth of a comb, and the window of a scalar that multiplies G",
        _numbers(5, 4, 6, 3, 7, 2, 8),
    ),
    Option("combs", "the number of combs, each with a table of its own", _numbers(4, 2, 1, 8, 16)),
    Option(
        "mul_add",
        "the method for kG + lQ in verification, which takes variable time on public values",
        (
            Choice("separate", "two products and a sum"),
            Choice("interleave", "two non-adjacent forms that share their doublings"),
        ),
    ),
    threads.option(1, 2),
)


def is_tau_adic(options: Options) -> bool:
    """Whether scalars are written in radix τ, rather than 2."""
    return options["scalar"] in (*_TAU_NAFS, "masked-tau")


def has_comb(options: Options) -> bool:
    return options["fixed_base"] in ("comb", "masked-comb")


def has_base_naf(options: Options) -> bool:
    return options["fixed_base"] == "window" or options["mul_add"] == "interleave"


def has_naf(options: Options) -> bool:
    return options["scalar"] in ("naf", "window", "halving", *_TAU_NAFS) or has_base_naf(options)


def unused(options: Options, products: Iterable[Product]) -> set[str]:
    """The options that matter to none of these products."""
    windowed = options["scalar"] not in ("ladder", "binary", "naf")
    recoding = {"scalar", "width"} if windowed else {"scalar"}
    any_point = recoding | {"threads"}
    table = {"base_width", "combs"} if has_comb(options) else {"base_width"}
    generator = {"fixed_base", *(any_point if options["fixed_base"] == "none" else table)}
    # The method of kP decides how every non-adjacent form is recoded.
    if options["fixed_base"] == "window":
        generator |= recoding
    both = any_point | generator
    if options["mul_add"] == "interleave":
        both = {"scalar", "base_width", *(() if options["scalar"] == "naf" else ("width",))}
    used = {"kP": any_point, "kG": generator, "kG + lQ": {"mul_add", *both}}
    return {option.name for option in OPTIONS}.difference(
        {"coords"}, *map(used.__getitem__, products)
    )


def naf_width(options: Options) -> int:
    return 2 if options["scalar"] == "naf" else int(options["width"])
