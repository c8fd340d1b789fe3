"""Chords and tangents, and the Miller functions that they make up."""

from dataclasses import dataclass

from gfsim.crypto.reference.pairing.extension import Element

Affine = tuple[Element, Element]
Point = Affine | None  # None is the point at infinity.


@dataclass(frozen=True)
class Weierstrass:
    """y² + a3·y = x³ + a4·x + a6."""

    a3: Element
    a4: Element
    a6: Element

    def contains(self, p: Affine) -> bool:
        x, y = p
        return y * (y + self.a3) == x * (x * x + self.a4) + self.a6

    def negate(self, p: Affine) -> Affine:
        return p[0], -p[1] - self.a3

    def add(self, p: Point, q: Point) -> Point:
        if p is None or q is None:
            return p or q
        return None if q == self.negate(p) else self._slope_and_sum(p, q)[1]

    def mul(self, k: int, p: Affine) -> Point:
        product = None
        for bit in f"{k:b}":
            product = self.add(product, product)
            if bit == "1":
                product = self.add(product, p)
        return product

    def line(self, p: Affine, q: Affine, at: Affine) -> tuple[Element, Affine]:
        """The line through p and q, which is not vertical, evaluated at a point; and p + q."""
        slope, total = self._slope_and_sum(p, q)
        return at[1] - p[1] - slope * (at[0] - p[0]), total

    def miller(self, k: int, p: Affine, at: Affine) -> tuple[Element, Affine]:
        """f(at), where f has the divisor k(p) - (kp) - (k - 1)(∞); and kp.

        k may be negative. Its size is below p's order.
        """
        above = below = self.a6.of(1)
        multiple = p
        for bit in f"{abs(k):b}"[1:]:
            above, below = above.squared(), below.squared()
            for term in (multiple, p) if bit == "1" else (multiple,):
                line, multiple = self.line(multiple, term, at)
                above, below = above * line, below * (at[0] - multiple[0])
        if k < 0:
            return below / (above * (at[0] - multiple[0])), self.negate(multiple)
        return above / below, multiple

    def _slope_and_sum(self, p: Affine, q: Affine) -> tuple[Element, Affine]:
        (x1, y1), (x2, y2) = p, q
        if p == q:
            slope = (3 * x1.squared() + self.a4) / (2 * y1 + self.a3)
        else:
            slope = (y2 - y1) / (x2 - x1)
        x3 = slope.squared() - x1 - x2
        return slope, self.negate((x3, y1 + slope * (x3 - x1)))


def finite(p: Point) -> Affine:
    if p is None:
        raise ValueError("the point at infinity has no coordinates")
    return p
