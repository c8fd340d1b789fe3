"""The curves that gfsim knows by name, and those of users' parameter files."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gfsim.crypto.curves.pairing_friendly import BnCurve, SupersingularCurve
from gfsim.support.errors import Inapplicable, InputError, unknown
from gfsim.support.paths import resource

DEFAULT_CURVE = "B-233"
_OTHER_NAMES = {"prime256v1": "secp256r1", "curve25519": "x25519"}


@dataclass(frozen=True)
class BinaryCurve:
    """y² + xy = x³ + ax² + b over GF(2^m), with a generator of prime order n and cofactor h.

    `poly` holds the exponents of the field's polynomial, from m down to 0.
    """

    name: str
    nist: str | None
    m: int
    poly: tuple[int, ...]
    a: int
    b: int
    gx: int
    gy: int
    n: int
    h: int

    @property
    def label(self) -> str:
        return self.nist or self.name

    @property
    def is_koblitz(self) -> bool:
        return self.a in (0, 1) and self.b == 1

    @property
    def field_bytes(self) -> int:
        return (self.m + 7) // 8

    @property
    def scalar_bytes(self) -> int:
        return (self.n.bit_length() + 7) // 8


@dataclass(frozen=True)
class _OverPrimeField:
    """A curve modulo p, of 255 or 256 bits, with a generator of prime order n."""

    name: str
    nist: str | None
    p: int
    n: int

    field_bytes = scalar_bytes = 32

    @property
    def label(self) -> str:
        return self.nist or self.name


@dataclass(frozen=True)
class PrimeCurve(_OverPrimeField):
    """y² = x³ - 3x + b, with n points."""

    b: int
    gx: int
    gy: int

    h = 1


@dataclass(frozen=True)
class MontgomeryCurve(_OverPrimeField):
    """v² = u³ + au² + u, of which RFC 7748 uses the u-coordinates alone."""

    a: int
    gu: int


X25519 = MontgomeryCurve(
    "x25519", None, 2**255 - 19, 2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED, a=486662, gu=9
)

# The curves with whole points, on which every protocol works.
GroupCurve = BinaryCurve | PrimeCurve
Curve = GroupCurve | MontgomeryCurve | SupersingularCurve | BnCurve


@cache
def named_curves() -> tuple[BinaryCurve, ...]:
    """The binary curves of SEC 2."""
    curves = []
    for path in sorted((resource("configs") / "curves").glob("sect*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        poly = tuple(data["poly"])
        a, b, gx, gy, n = (int(data[key], 16) for key in ("a", "b", "gx", "gy", "n"))
        curves.append(
            BinaryCurve(data["name"], data.get("nist"), poly[0], poly, a, b, gx, gy, n, data["h"])
        )
    return tuple(curves)


@cache
def all_curves() -> tuple[Curve, ...]:
    """The binary curves, and then their rivals over prime fields."""
    rivals = []
    for path in sorted(resource("configs", "curves", "prime").glob("*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        numbers = {key: int(data[key], 16) for key in ("p", "n", "b", "gx", "gy")}
        rivals.append(PrimeCurve(data["name"], data.get("nist"), **numbers))
    return (*named_curves(), *rivals, X25519)


def curve_names() -> list[str]:
    """The binary curves' SEC 2 names, smallest field first."""
    return [curve.name for curve in named_curves()]


def _plain(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).lower()


@cache
def _by_plain_name() -> dict[str, Curve]:
    curves = {_plain(name): curve for curve in all_curves() for name in (curve.name, curve.label)}
    return curves | {other: curves[name] for other, name in _OTHER_NAMES.items()}


def is_curve_name(name: str) -> bool:
    return _plain(name) in _by_plain_name()


def named_curve(name: str) -> Curve:
    """The curve with this SEC 2 or NIST name, in any letter case."""
    if not is_curve_name(name):
        names = (each for curve in all_curves() for each in (curve.label, curve.name))
        raise InputError(unknown("curve", name, names))
    return _by_plain_name()[_plain(name)]


def load_curve(name_or_path: str) -> Curve:
    """A name has no dot and no slash. Anything else is a parameter file."""
    if "." not in name_or_path and "/" not in name_or_path:
        return named_curve(name_or_path)
    from gfsim.crypto.curves.file_checks import read_curve

    return read_curve(Path(name_or_path))


def binary(curve: object) -> BinaryCurve:
    """For code that only a binary curve can reach."""
    assert isinstance(curve, BinaryCurve)
    return curve


def load_binary_curve(name_or_path: str | None, user: str) -> BinaryCurve:
    curve = load_curve(name_or_path or DEFAULT_CURVE)
    if not isinstance(curve, BinaryCurve):
        raise Inapplicable(f"{user} needs a binary curve, and {curve.label} is over a prime field.")
    return curve
