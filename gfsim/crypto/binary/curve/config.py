"""The generated headers that fix the curve and its methods."""

from collections.abc import Iterable
from functools import cache

from gfsim.build.c_text import braces, defines, limbs
from gfsim.crypto.binary import field
from gfsim.crypto.binary.curve import tables, tau_config
from gfsim.crypto.binary.curve.options import is_tau_adic, naf_width
from gfsim.crypto.binary.curve.points import Point
from gfsim.crypto.binary.field.methods import is_paired
from gfsim.crypto.binary.field.polynomials import Field
from gfsim.crypto.common.order import order_headers
from gfsim.crypto.parameters import BinaryCurve
from gfsim.model.options import Context, Options


def headers(options: Options, context: Context[BinaryCurve]) -> dict[str, str]:
    """What a unit needs in order to include curve/curve.h."""
    order = order_headers(context.parameters.n, field.word_bits(options))
    return order | field.headers(options, context)


@cache
def trace_of_a(curve: BinaryCurve) -> int:
    return (curve.a & Field(curve.poly).trace_mask).bit_count() % 2


@cache
def _root_of_b(curve: BinaryCurve, times: int) -> int:
    return Field(curve.poly).square(curve.b, curve.m - times)


def small_cofactor(curve: BinaryCurve) -> int:
    """The cofactor where traces can tell the subgroup, else 0."""
    return curve.h if curve.h in (2, 4) else 0


def _point(point: Point, options: Options) -> str:
    return braces(field.initializer(part, options) for part in point)


def _table(points: Iterable[Point], options: Options) -> str:
    return braces(_point(point, options) for point in points)


def coefficients_header(curve: BinaryCurve, options: Options) -> dict[str, str]:
    return {
        "curve_params.h": defines(
            EC_A=field.initializer(curve.a, options),
            EC_A_SQUARED=field.initializer(Field(curve.poly).square(curve.a), options),
            EC_B=field.initializer(curve.b, options),
            EC_SQRT_B=field.initializer(_root_of_b(curve, 1), options),
            EC_FOURTH_ROOT_B=field.initializer(_root_of_b(curve, 2), options),
            EC_G=_point((curve.gx, curve.gy), options),
            EC_A_IS_ZERO=int(curve.a == 0),
            EC_A_IS_ONE=int(curve.a == 1),
            EC_B_IS_ONE=int(curve.b == 1),
            EC_TRACE_A=trace_of_a(curve),
            EC_SMALL_COFACTOR=small_cofactor(curve),
        )
    }


def has_paired_points(options: Options) -> bool:
    return options["coords"] == "xs" and is_paired(options)


def coords_header(options: Options) -> dict[str, str]:
    return {
        "coords_config.h": defines(
            EC_AFFINE=int(options["coords"] == "affine"), EC_PAIRED=int(has_paired_points(options))
        )
    }


def naf_header(curve: BinaryCurve, options: Options) -> dict[str, str]:
    widths = naf_width(options), int(options["base_width"])
    length = curve.n.bit_length() + 1
    if is_tau_adic(options):
        length = max(tau_config.naf_length(curve, width) for width in widths)
    return {
        "naf_params.h": defines(
            NAF_WIDTH=widths[0], NAF_BASE_WIDTH=widths[1], NAF_MAX_LENGTH=length
        )
    }


def naf_base_header(curve: BinaryCurve, options: Options) -> dict[str, str]:
    width = int(options["base_width"])
    digits = tuple((u, 0) for u in range(1, 1 << width - 1, 2))
    if is_tau_adic(options):
        digits = tau_config.naf_digits(curve, width)
    entries = tables.multiple_entries(curve, digits, options["coords"])
    return {"naf_base_table.h": defines(NAF_BASE_TABLE=_table(entries, options))}


def halving_header(curve: BinaryCurve, options: Options) -> dict[str, str]:
    bits, length = field.word_bits(options), curve.n.bit_length()
    scale = limbs(pow(2, length + 1, curve.n), bits, -(-length // bits))
    return {"halving_params.h": defines(HALVING_SCALE=scale)}


def comb_of(curve: BinaryCurve, options: Options) -> tables.Comb:
    return tables.Comb(curve, int(options["base_width"]), int(options["combs"]))


def comb_header(curve: BinaryCurve, options: Options) -> dict[str, str]:
    comb = comb_of(curve, options)
    return {
        "comb_table.h": defines(
            COMB_TEETH=comb.teeth,
            COMB_COUNT=comb.count,
            COMB_COLUMNS=comb.columns,
            COMB_TABLES=_table(tables.comb_entries(comb, options["coords"]), options),
        )
    }
