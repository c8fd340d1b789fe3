"""Binary curves: the options of kernels/curve and kernels/scalar, and their generated headers."""

from gfsim.crypto.binary.curve.config import headers
from gfsim.crypto.binary.curve.layer import CURVE

__all__ = ["CURVE", "headers"]
