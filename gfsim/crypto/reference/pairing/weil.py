"""The α and β Weil pairings of Aranha's thesis, from Hess's extended Miller functions.

Every multiple of a point comes from doubling and adding, and none from an endomorphism.
"""

from collections.abc import Sequence

from gfsim.crypto.reference.pairing.bn import BnPairing
from gfsim.crypto.reference.pairing.extension import Element
from gfsim.crypto.reference.pairing.weierstrass import Affine, finite


class _WeilPairing(BnPairing):
    def _ratio(self, s: int, h: Sequence[int], p: Affine, q: Affine) -> Element:
        """f_{s,h,p}(q) / f_{s,h,q}(p), for the coefficients h of a polynomial with root s."""
        first, second = self.curves
        multiples = [
            self._on_one_curve(finite(first.mul(k, p)), finite(second.mul(k, q)))
            for k in (pow(s, i, self._n) for i in range(len(h)))
        ]
        ps, qs = zip(*multiples, strict=True)
        return self._extended(h, ps, qs[0]) / self._extended(h, qs, ps[0])

    def _extended(self, h: Sequence[int], points: Sequence[Affine], at: Affine) -> Element:
        """f(at), where f has the divisor Σ h[i]·((points[i]) - (∞)): equation 7.6."""
        curve = self._curve
        value, total = curve.miller(h[-1], points[-1], at)
        for i in reversed(range(1, len(h) - 1)):
            function, term = curve.miller(h[i], points[i], at)
            line, total = curve.line(total, term, at)
            value *= function * line / (at[0] - total[0])
        # The last term brings the sum to infinity, so its line is vertical.
        function, term = curve.miller(h[0], points[0], at)
        return value * function * (at[0] - term[0])

    def _easy_power(self, value: Element) -> Element:
        return value ** ((self._p**6 - 1) * (self._p**2 + 1))


class AlphaPairing(_WeilPairing):
    def pair(self, p: Affine, q: Affine) -> Element:
        """Equations 7.9 and 7.10."""
        u = self._u
        return self._easy_power(self._ratio(self._p**2, [2 * u + 1, 6 * u * u + 2 * u], p, q))


class BetaPairing(_WeilPairing):
    def pair(self, p: Affine, q: Affine) -> Element:
        """Equation 7.19."""
        s, h = self._p, [6 * self._u + 2, 1, -1, 1]
        image = finite(self.curves[0].mul(s % self._n, p))
        return self._easy_power(self._ratio(s, h, p, q) ** s * self._ratio(s, h, image, q))
