"""From a file's parameters to a curve, refusing each fault by name."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import isqrt
from pathlib import Path

from gfsim.crypto.curves.named import is_curve_name, named_curves
from gfsim.crypto.curves.parameter_files import Parameters, read_parameters
from gfsim.crypto.parameters import BinaryCurve
from gfsim.crypto.reference.binary_curve import BinaryGroup
from gfsim.crypto.reference.binary_field import BinaryField
from gfsim.support.errors import InputError

MAX_DEGREE = 1223
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def read_curve(path: Path) -> BinaryCurve:
    parameters = read_parameters(path)
    try:
        curve = _checked(parameters)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    # A standard name in a record always means the standard curve.
    own_name = parameters.name and not is_curve_name(parameters.name)
    for known in named_curves():
        if not own_name and replace(curve, name=known.name, nist=known.nist) == known:
            return known
    names = (parameters.name, path.stem, f"{path.stem} (file)")
    return replace(curve, name=next(name for name in names if name and not is_curve_name(name)))


@lru_cache(maxsize=64)
def _checked(given: Parameters) -> BinaryCurve:
    poly = checked_polynomial(given.poly, given.m)
    m = poly[0]
    for key in ("a", "b", "gx", "gy"):
        if (getattr(given, key) or 0) >> m:
            raise InputError(f"{key} is no element of the field: it has more than {m} bits.")
    if given.b == 0:
        raise InputError("b is 0, which makes the curve singular.")

    candidates = [
        BinaryCurve("", None, m, poly, a, given.b, given.gx, given.gy, given.n, h=0)
        for a in ((1, 0) if given.a is None else (given.a,))
    ]
    curve = next((c for c in candidates if BinaryGroup(c).contains((c.gx, c.gy))), None)
    if curve is None:
        assumed = " for a = 0 or a = 1, and the file gives no a" if given.a is None else ""
        raise InputError(f"the generator (base point) is not on the curve{assumed}.")

    if not 0 < curve.n < 4 << m or BinaryGroup(curve).mul(curve.n, (curve.gx, curve.gy)):
        raise InputError(
            f"wrong order: n, read as a number of {curve.n.bit_length()} bits, does not take the "
            "generator to infinity."
        )
    if not is_odd_prime(curve.n):
        raise InputError("wrong order: n is not an odd prime.")
    return replace(curve, h=_checked_cofactor(m, curve.n, given.h))


def checked_polynomial(degrees: Iterable[int], m: int | None = None) -> tuple[int, ...]:
    poly = tuple(sorted(degrees, reverse=True))
    if not poly or poly[-1] < 0 or len(set(poly)) < len(poly):
        raise InputError("the polynomial's degrees must be distinct, and none negative.")
    if poly[-1] != 0:
        raise InputError("the polynomial has no constant term. End its degrees with 0.")
    if len(poly) not in (3, 5):
        reducible = ", so it is reducible" if len(poly) % 2 == 0 else ""
        raise InputError(
            f"the polynomial has {len(poly)} terms{reducible}. Give a trinomial or a pentanomial."
        )
    if poly[0] > MAX_DEGREE:
        raise InputError(f"the polynomial's degree {poly[0]} is above the limit of {MAX_DEGREE}.")
    if m not in (None, poly[0]):
        raise InputError(f"m is {m}, but the polynomial has degree {poly[0]}.")
    if not BinaryField(poly).is_irreducible():
        raise InputError("the polynomial is reducible, so it is the modulus of no field.")
    return poly


def _checked_cofactor(m: int, n: int, given: int | None) -> int:
    """The number of points is even, and by Hasse's theorem within 2√(2^m) of 2^m + 1."""
    middle, reach = (1 << m) + 1, isqrt(4 << m)
    least, most = -(-(middle - reach) // (2 * n)), (middle + reach) // (2 * n)
    if given is None and least != most:
        raise InputError("the order is too small to imply the cofactor. Give the cofactor h.")
    if given is not None and (given % 2 or not least <= given // 2 <= most):
        hint = f" It must be {2 * least}." if least == most else ""
        raise InputError(f"wrong cofactor: no curve over this field has h·n points.{hint}")
    return given or 2 * least


def is_odd_prime(n: int) -> bool:
    """Miller and Rabin's test."""
    if n <= _WITNESSES[-1]:
        return n in _WITNESSES[1:]
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for witness in _WITNESSES:
        powers = [pow(witness, n - 1 >> twos, n)]
        for _ in range(twos - 1):
            powers.append(powers[-1] ** 2 % n)
        if powers[0] != 1 and n - 1 not in powers:
            return False
    return n % 2 == 1
