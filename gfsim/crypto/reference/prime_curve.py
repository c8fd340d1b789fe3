"""The curve y² = x³ - 3x + b modulo a prime."""

from gfsim.crypto.parameters import PrimeCurve
from gfsim.crypto.reference.group import Affine, Group, Point


class PrimeGroup(Group):
    def __init__(self, curve: PrimeCurve) -> None:
        self.p, self.b = curve.p, curve.b
        self.g, self.n, self.h = (curve.gx, curve.gy), curve.n, curve.h

    def contains(self, p: Affine) -> bool:
        x, y = p
        return max(x, y) < self.p and (x**3 - 3 * x + self.b - y**2) % self.p == 0

    def negate(self, p: Point) -> Point:
        return p and (p[0], -p[1] % self.p)

    def add(self, p: Point, q: Point) -> Point:
        if p is None or q is None:
            return p or q
        if q == self.negate(p):
            return None
        (x1, y1), (x2, y2) = p, q
        rise, run = (3 * x1**2 - 3, 2 * y1) if p == q else (y2 - y1, x2 - x1)
        slope = rise * pow(run, -1, self.p)
        x3 = (slope**2 - x1 - x2) % self.p
        return x3, (slope * (x1 - x3) - y1) % self.p

    def mul(self, k: int, p: Point) -> Point:
        product = None
        for bit in f"{k:b}":
            product = self.add(product, product)
            if bit == "1":
                product = self.add(product, p)
        return product
