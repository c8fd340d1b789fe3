"""The generated headers of gfsim.h and protocol/group.h, on every kind of curve."""

from gfsim.build.c_text import defines, limbs
from gfsim.crypto.common.order import order_headers, word_size
from gfsim.crypto.parameters import Curve, GroupCurve
from gfsim.model.options import Context, Options


def public_headers(curve: Curve) -> dict[str, str]:
    """What gfsim.h needs."""
    name = "".join(c if c.isascii() and c.isalnum() else "_" for c in curve.name)
    return {
        "gfsim_curve.h": defines(
            GFSIM_CURVE=f'"{name}"',
            GFSIM_FIELD_BYTES=curve.field_bytes,
            GFSIM_SCALAR_BYTES=curve.scalar_bytes,
        )
    }


def group_headers(options: Options, context: Context[Curve]) -> dict[str, str]:
    """What protocol/group.h and the protocols need."""
    curve, word_bits = context.parameters, word_size(options, context)
    headers = public_headers(curve) | order_headers(curve.n, word_bits)
    if isinstance(curve, GroupCurve):
        words = -(-curve.n.bit_length() // word_bits)
        headers["cofactor.h"] = defines(COFACTOR=limbs(curve.h % curve.n, word_bits, words))
    return headers
