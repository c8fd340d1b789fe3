"""Affine points, for the generator's tables. This shares no code with gfsim.reference."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from gfsim.crypto.binary.curve.tau import Element
from gfsim.crypto.binary.field.polynomials import Field
from gfsim.crypto.parameters import BinaryCurve

# As in curve.h, (0, 0) is the point at infinity.
Point = tuple[int, int]
INFINITY: Point = (0, 0)


@dataclass(frozen=True)
class Points:
    curve: BinaryCurve

    @cached_property
    def field(self) -> Field:
        return Field(self.curve.poly)

    def product(self, a: int, b: int) -> int:
        multiples = [0]
        for shift in range(4):
            multiples += [multiple ^ a << shift for multiple in multiples]
        by_digit = dict(zip("0123456789abcdef", multiples, strict=True))
        total = 0
        for digit in f"{b:x}":
            total = total << 4 ^ by_digit[digit]
        return self.field.reduce(total)

    def quotient(self, a: int, b: int) -> int:
        """a/b by Euclid's algorithm, which keeps a u = b g and a v = b h."""
        u, v, g, h = b, self.field.modulus, a, 0
        while u != 1:
            gap = u.bit_length() - v.bit_length()
            if gap < 0:
                u, v, g, h, gap = v, u, h, g, -gap
            u ^= v << gap
            g ^= h << gap
        return self.field.reduce(g)

    def signed(self, point: Point, sign: int) -> Point:
        return (point[0], point[0] ^ point[1]) if sign < 0 else point

    def add(self, p: Point, q: Point) -> Point:
        if INFINITY in (p, q):
            return q if p == INFINITY else p
        if p == self.signed(q, -1):
            return INFINITY
        x, y = p
        slope = x ^ self.quotient(y, x) if p == q else self.quotient(y ^ q[1], x ^ q[0])
        x3 = self.field.square(slope) ^ slope ^ x ^ q[0] ^ self.curve.a
        return x3, self.product(slope, x ^ x3) ^ x3 ^ y

    def doubled(self, point: Point, times: int) -> Point:
        for _ in range(times):
            point = self.add(point, point)
        return point

    def multiples(self, elements: Iterable[Element]) -> list[Point]:
        """(a + bτ)G for small a and b."""
        rows = [[INFINITY, (self.curve.gx, self.curve.gy)]]
        rows.append(
            [INFINITY, (self.field.square(self.curve.gx), self.field.square(self.curve.gy))]
        )

        def multiple(row: list[Point], factor: int) -> Point:
            while len(row) <= abs(factor):
                row.append(self.add(row[-1], row[1]))
            return self.signed(row[abs(factor)], factor)

        return [self.add(multiple(rows[0], a), multiple(rows[1], b)) for a, b in elements]

    def entry(self, point: Point, coords: str) -> Point:
        """The point as an ec_entry of these coordinates."""
        x, y = point
        if coords == "lambda":
            return x, x ^ self.quotient(y, x)
        if coords == "xs":
            return x, y ^ self.product(x, x ^ self.curve.a ^ 1)
        return point
