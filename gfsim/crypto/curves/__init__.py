"""Finding a curve, by its name or in a user's file."""

from pathlib import Path

from gfsim.crypto.curves.named import named_curve
from gfsim.crypto.parameters import BN254N, SS1223, Curve
from gfsim.support.errors import InputError, spelling

DEFAULT_CURVE = "B-233"


def load_curve(name_or_path: str | None) -> Curve:
    """A name has no dot and no slash. Anything else is a parameter file."""
    name_or_path = name_or_path or DEFAULT_CURVE
    if "." not in name_or_path and "/" not in name_or_path:
        return named_curve(name_or_path)
    from gfsim.crypto.curves.file_checks import read_curve

    return read_curve(Path(name_or_path))


def curve_label(typed: str) -> str:
    """How records spell a curve. What is no curve stays as it was typed."""
    if spelling(typed) in (SS1223.name, BN254N.name):
        return spelling(typed)
    try:
        return load_curve(typed).label if typed else typed
    except InputError:
        return typed
