"""The curves that gfsim knows by name."""

import re
import tomllib
from functools import cache

from gfsim.crypto.parameters import X25519, BinaryCurve, Curve, PrimeCurve
from gfsim.support.errors import InputError, unknown
from gfsim.support.paths import resource

_OTHER_NAMES = {"prime256v1": "secp256r1", "curve25519": "x25519"}


@cache
def named_curves() -> tuple[BinaryCurve, ...]:
    """The binary curves of SEC 2, and CURVE2251, smallest field first."""
    curves = []
    for path in sorted((resource("configs") / "curves").glob("*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        poly = tuple(data["poly"])
        a, b, gx, gy, n = (int(data[key], 16) for key in ("a", "b", "gx", "gy", "n"))
        curves.append(
            BinaryCurve(data["name"], data.get("nist"), poly[0], poly, a, b, gx, gy, n, data["h"])
        )
    return tuple(sorted(curves, key=lambda curve: curve.m))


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
    """The binary curves' names, smallest field first."""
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
