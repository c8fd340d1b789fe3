"""Finding a curve, by its name or in a user's file."""

from pathlib import Path

from gfsim.crypto.curves.moduli import is_polynomial, polynomial_label, read_polynomial
from gfsim.crypto.curves.named import named_curve
from gfsim.crypto.parameters import BN254N, SS1223, BinaryCurve, Curve
from gfsim.support.errors import Inapplicable, InputError, spelling

DEFAULT_CURVE = "B-233"


def load_curve(name_or_path: str | None) -> Curve:
    """A name has no dot and no slash. Anything else is a parameter file."""
    name_or_path = name_or_path or DEFAULT_CURVE
    if is_polynomial(name_or_path):
        raise Inapplicable("a polynomial gives a field and no curve. It serves field-* workloads.")
    if "." not in name_or_path and "/" not in name_or_path:
        return named_curve(name_or_path)
    from gfsim.crypto.curves.file_checks import read_curve

    return read_curve(Path(name_or_path))


def load_binary_curve(name_or_path: str | None, workload: str) -> BinaryCurve:
    found = load_curve(name_or_path)
    if not isinstance(found, BinaryCurve):
        raise Inapplicable(
            f"{workload} needs a binary curve, and {found.label} is over a prime field."
        )
    return found


def curve_label(typed: str) -> str:
    """How records spell a curve. What is no curve stays as it was typed."""
    if spelling(typed) in (SS1223.name, BN254N.name):
        return spelling(typed)
    try:
        if is_polynomial(typed):
            return polynomial_label(read_polynomial(typed))
        return load_curve(typed).label if typed else typed
    except InputError:
        return typed
