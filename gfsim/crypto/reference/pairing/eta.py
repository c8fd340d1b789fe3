"""The η_T pairing of Barreto, Galbraith, Ó hÉigeartaigh and Scott."""

from itertools import count

from gfsim.crypto.parameters import SupersingularCurve
from gfsim.crypto.reference.pairing.base import Pairing
from gfsim.crypto.reference.pairing.extension import BinaryBase, Element, Extension
from gfsim.crypto.reference.pairing.weierstrass import Affine, Weierstrass, finite


class EtaPairing(Pairing):
    def __init__(self, curve: SupersingularCurve) -> None:
        self._m, self._cofactor, self._base = curve.m, curve.h, BinaryBase(curve.poly)
        # t⁴ = t + 1. With s = t² + t, this is s² = s + 1.
        self._field = field = Extension(self._base, [1, 1, 0, 0])
        self._curve = Weierstrass(a3=field(1), a4=field(1), a6=field(0))
        self._t, self._s = field(0, 1), field(0, 1, 1)
        self.curves = self._curve, self._curve
        self.basis = [field(1), self._s, self._t, self._s * self._t]

    def point(self, argument: int, random: int) -> Affine:
        base = self._base
        abscissas = (number % (1 << self._m) for number in count(random))
        candidates = ((x, base.half_trace(base.mul(base.sqr(x) ^ 1, x))) for x in abscissas)
        points = ((self._field(x), self._field(y)) for x, y in candidates)
        return finite(self._curve.mul(self._cofactor, next(filter(self._curve.contains, points))))

    def pair(self, p: Affine, q: Affine) -> Element:
        """f_{T,-p}(ψ(q))^M, as in equation 7.3 of Aranha's thesis."""
        size, root = 1 << self._m, 1 << (self._m + 1) // 2
        s, t, (x, y) = self._s, self._t, q
        distorted = x + s * s, y + s * x + t
        value, _ = self._curve.miller(root + 1, self._curve.negate(p), distorted)
        return value ** ((size**2 - 1) * (size - root + 1))

    def point_coordinates(self, p: Affine, q: Affine) -> list[int]:
        return [each.coefficients[0] for each in (*p, *q)]

    def value_coordinates(self, value: Element) -> list[int]:
        # t² = s + t, and t³ = s + t + st.
        c0, c1, c2, c3 = value.coefficients
        return [c0, c2 ^ c3, c1 ^ c2 ^ c3, c3]
