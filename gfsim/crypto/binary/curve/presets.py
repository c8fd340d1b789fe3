"""The curve's side of the presets. benchmarks/curve.py measures the choices made here."""

from gfsim.crypto.binary.curve import fastest
from gfsim.crypto.binary.curve.config import trace_of_a
from gfsim.crypto.binary.field.methods import BACKENDS, preset_backend
from gfsim.crypto.parameters import BinaryCurve
from gfsim.model.options import Context

_THESIS = {
    "coords": "jacobian",
    "scalar": "window",
    "width": "4",
    "fixed_base": "none",
    "base_width": "4",
    "combs": "1",
    "mul_add": "separate",
    "threads": "1",
}


def preset(name: str, context: Context[BinaryCurve]) -> dict[str, str]:
    if name == "thesis":
        return _THESIS
    if name == "fastest":
        return usually_fastest(context) | fastest.measured_options(context)
    return _constant_time(context)


def _has_multiplier(context: Context[BinaryCurve]) -> bool:
    return BACKENDS[preset_backend(context)].multiplier is not None


def _constant_time(context: Context[BinaryCurve]) -> dict[str, str]:
    curve, native = context.parameters, context.target.native
    # A masked table is read whole, so the cheaper a product is, the smaller the best table.
    cheap_products = _has_multiplier(context) and not native
    return {
        "coords": "xs",
        "scalar": "masked-tau" if curve.is_koblitz else "ladder",
        "width": "4" if cheap_products and curve.is_koblitz and curve.m < 256 else "5",
        "fixed_base": "masked-comb",
        "base_width": "5" if cheap_products else "6",
        "combs": "4",
        "mul_add": "interleave" if curve.is_koblitz or not native else "separate",
        "threads": "1",
    }


def usually_fastest(context: Context[BinaryCurve]) -> dict[str, str]:
    """For a curve or target that the table lacks, and where the search for its row starts."""
    curve = context.parameters
    options = _constant_time(context) | {"fixed_base": "comb", "base_width": "7", "width": "5"}
    if curve.is_koblitz:
        # In paired lanes, masks cost less than the inversion that makes the τ-NAF's table affine.
        masks_win = preset_backend(context) == "vpclmul" and curve.m <= 283
        return options if masks_win else options | {"scalar": "tnaf"}
    two_threads = context.asked.get("threads") == "2"
    if trace_of_a(curve) and (two_threads or not _has_multiplier(context)):
        return options | {"scalar": "halving", "coords": "lambda", "width": "4"}
    return options
