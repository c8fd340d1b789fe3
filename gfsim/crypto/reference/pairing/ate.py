"""Vercauteren's optimal ate pairing on a Barreto-Naehrig curve."""

from gfsim.crypto.reference.pairing.bn import BnPairing
from gfsim.crypto.reference.pairing.extension import Element
from gfsim.crypto.reference.pairing.weierstrass import Affine


class AtePairing(BnPairing):
    def pair(self, p: Affine, q: Affine) -> Element:
        """As in section 6.2 of Aranha's thesis."""
        curve = self._curve
        p, q = self._on_one_curve(p, q)
        value, multiple = curve.miller(6 * self._u + 2, q, p)
        image = self._frobenius(q)
        first, multiple = curve.line(multiple, image, p)
        second, _ = curve.line(multiple, curve.negate(self._frobenius(image)), p)
        return (value * first * second) ** ((self._p**12 - 1) // self._n)

    def _frobenius(self, q: Affine) -> Affine:
        return q[0] ** self._p, q[1] ** self._p
