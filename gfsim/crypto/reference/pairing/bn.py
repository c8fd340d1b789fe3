"""The groups of the pairings on a Barreto-Naehrig curve."""

from gfsim.crypto.parameters import BnCurve
from gfsim.crypto.reference.pairing.base import Pairing
from gfsim.crypto.reference.pairing.extension import Element, Extension, PrimeBase
from gfsim.crypto.reference.pairing.weierstrass import Affine, Weierstrass, finite


class BnPairing(Pairing):
    """The first point lies on the curve over GF(p), and the second on its twist over GF(p²)."""

    def __init__(self, curve: BnCurve) -> None:
        self._u, self._p, self._n = curve.u, curve.p, curve.n
        base = PrimeBase(curve.p)
        self._small = small = Extension(base, [-1, 0])
        # w¹² = 2w⁶ - 2. With i = w⁶ - 1, this is i² = -1.
        self._field = field = Extension(base, [-2, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0])
        self._w = field(0, 1)
        self._i = self._w**6 - field(1)
        self._curve = Weierstrass(a3=field(0), a4=field(0), a6=field(2))
        self.curves = (
            Weierstrass(a3=small(0), a4=small(0), a6=small(2)),
            Weierstrass(a3=small(0), a4=small(0), a6=small(2) / small(1, 1)),
        )
        self.basis = [self._w**k * unit for k in range(6) for unit in (field(1), self._i)]

    def point(self, argument: int, random: int) -> Affine:
        # (-1, 1) lies on the curve, and (-i, 1) on the twist, which has (2p - n)·n points.
        one, i = self._small(1), self._small(0, 1)
        start, cofactor = ((-i, one), 2 * self._p - self._n) if argument else ((-one, one), 1)
        return finite(self.curves[argument].mul(cofactor * (1 + random % (self._n - 1)), start))

    def point_coordinates(self, p: Affine, q: Affine) -> list[int]:
        return [p[0].coefficients[0], p[1].coefficients[0], *q[0].coefficients, *q[1].coefficients]

    def value_coordinates(self, value: Element) -> list[int]:
        # w^(k + 6) = (1 + i)·w^k.
        c = value.coefficients
        return [part for k in range(6) for part in ((c[k] + c[k + 6]) % self._p, c[k + 6])]

    def _on_one_curve(self, p: Affine, q: Affine) -> tuple[Affine, Affine]:
        """Both as points of the curve over GF(p¹²)."""
        px, py, qx, qy = map(self._embed, (*p, *q))
        return (px, py), (qx * self._w**2, qy * self._w**3)

    def _embed(self, a: Element) -> Element:
        real, imaginary = map(self._field, a.coefficients)
        return real + imaginary * self._i
