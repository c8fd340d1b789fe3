"""The curve y² + xy = x³ + ax² + b over GF(2^m)."""

from gfsim.crypto.parameters import BinaryCurve
from gfsim.crypto.reference.binary_field import BinaryField
from gfsim.crypto.reference.group import Affine, Group, Point


class BinaryGroup(Group):
    def __init__(self, curve: BinaryCurve) -> None:
        self.field = BinaryField(curve.poly)
        self.a, self.b = curve.a, curve.b
        self.g, self.n, self.h = (curve.gx, curve.gy), curve.n, curve.h

    def contains(self, p: Affine) -> bool:
        f, (x, y) = self.field, p
        if (x | y) >> f.m:
            return False
        return f.mul(y, x ^ y) == f.mul(f.sqr(x), x ^ self.a) ^ self.b

    def negate(self, p: Point) -> Point:
        return p and (p[0], p[0] ^ p[1])

    def add(self, p: Point, q: Point) -> Point:
        if p is None or q is None:
            return p or q
        if q == self.negate(p):
            return None
        f, (x1, y1), (x2, y2) = self.field, p, q
        slope = x1 ^ f.div(y1, x1) if p == q else f.div(y1 ^ y2, x1 ^ x2)
        x3 = f.sqr(slope) ^ slope ^ x1 ^ x2 ^ self.a
        return x3, f.mul(slope, x1 ^ x3) ^ x3 ^ y1

    def mul(self, k: int, p: Point) -> Point:
        if p is None:
            return None
        f, (x, y) = self.field, p
        if x == 0:  # The one point of order 2.
            return p if k & 1 else None
        x1, z1, x2, z2 = self._ladder(k, x)
        if z1 == 0:
            return None
        if z2 == 0:
            return self.negate(p)
        xk, x_next = f.div(x1, z1), f.div(x2, z2)
        return xk, f.div(f.mul(xk ^ x, f.mul(xk ^ x, x_next ^ x) ^ f.sqr(x) ^ y), x) ^ y

    def _ladder(self, k: int, x: int) -> tuple[int, ...]:
        """X and Z of kP, then of (k + 1)P. An inversion a step would be several times slower."""
        f, mul = self.field, self.field.mul_spread
        x, root_b = f.spread(x), f.spread(f.sqrt(self.b))
        pair = [(1, 0), (x, 1)]
        for bit in map(int, f"{k:b}"):
            (x1, z1), (x2, z2) = pair[bit], pair[1 - bit]
            u, v = mul(x1, z2), mul(x2, z1)
            z = mul(w := u ^ v, w)
            pair[1 - bit] = mul(x, z) ^ mul(u, v), z
            xx, zz = mul(x1, x1), mul(z1, z1)
            pair[bit] = mul(w := xx ^ mul(root_b, zz), w), mul(xx, zz)
        return tuple(f.gather(value) for point in pair for value in point)
