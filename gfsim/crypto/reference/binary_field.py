"""GF(2^m) in a polynomial basis: bit i of an integer is the coefficient of x^i."""

from collections.abc import Sequence


class BinaryField:
    """Polynomials modulo the one whose exponents are `poly`, highest first.

    Long computations use the *spread* form, in which each coefficient has a slot wide enough to
    hold a sum of m bits. An integer product of two spread values then has the carry-less product
    in the lowest bit of each slot, which is far quicker in Python than a loop over bits.
    """

    def __init__(self, poly: Sequence[int]) -> None:
        self.m = poly[0]
        self.modulus = sum(1 << exponent for exponent in poly)
        self._slot = self.m.bit_length()
        self._ones = self.spread((1 << 2 * self.m) - 1)
        self._width = self._slot * self.m
        self._low = (1 << self._width) - 1
        self._taps = [self._slot * exponent for exponent in poly[1:]]

    def spread(self, a: int) -> int:
        return int(("0" * (self._slot - 1)).join(f"{a:b}"), 2)

    def gather(self, spread: int) -> int:
        return int(f"{spread:b}"[:: self._slot], 2)

    def mul_spread(self, a: int, b: int) -> int:
        product = a * b & self._ones
        while high := product >> self._width:
            product &= self._low
            for tap in self._taps:
                product ^= high << tap
        return product

    def mul(self, a: int, b: int) -> int:
        return self.gather(self.mul_spread(self.spread(a), self.spread(b)))

    def sqr(self, a: int) -> int:
        return self.mul(a, a)

    def frobenius(self, a: int, times: int) -> int:
        """a^(2^times)."""
        power = self.spread(a)
        for _ in range(times):
            power = self.mul_spread(power, power)
        return self.gather(power)

    def sqrt(self, a: int) -> int:
        return self.frobenius(a, self.m - 1)

    def inv(self, a: int) -> int:
        """Euclid's algorithm. Raises ZeroDivisionError where a shares a factor with the modulus."""
        u, v, g, h = a, self.modulus, 1, 0
        while u > 1:
            shift = u.bit_length() - v.bit_length()
            if shift < 0:
                u, v, g, h, shift = v, u, h, g, -shift
            u ^= v << shift
            g ^= h << shift
        if u == 0:
            raise ZeroDivisionError(f"{a:#x} has no inverse")
        return g

    def div(self, a: int, b: int) -> int:
        return self.mul(a, self.inv(b))

    def trace(self, a: int) -> int:
        return self._sum_of_powers(a, step=1, terms=self.m)

    def half_trace(self, a: int) -> int:
        """For odd m, a root z of z² + z = a + trace(a)."""
        return self._sum_of_powers(a, step=2, terms=(self.m + 1) // 2)

    def _sum_of_powers(self, a: int, step: int, terms: int) -> int:
        total, power = 0, self.spread(a)
        for _ in range(terms):
            total ^= power
            for _ in range(step):
                power = self.mul_spread(power, power)
        return self.gather(total)

    def is_irreducible(self) -> bool:
        """Rabin's test: x^(2^m) = x, and no factor has a degree that divides m properly."""
        x = 2
        try:
            for degree in range(1, self.m):
                if self.m % degree == 0:
                    self.inv(self.frobenius(x, degree) ^ x)
        except ZeroDivisionError:
            return False
        return self.frobenius(x, self.m) == x
