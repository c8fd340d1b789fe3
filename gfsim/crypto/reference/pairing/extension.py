"""Finite fields as polynomials over a base field, whose own elements are integers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gfsim.crypto.reference.binary_field import BinaryField


class PrimeBase:
    def __init__(self, p: int) -> None:
        self.characteristic = p

    def add(self, a: int, b: int) -> int:
        return (a + b) % self.characteristic

    def sub(self, a: int, b: int) -> int:
        return (a - b) % self.characteristic

    def mul(self, a: int, b: int) -> int:
        return a * b % self.characteristic

    def sqr(self, a: int) -> int:
        return self.mul(a, a)

    def inv(self, a: int) -> int:
        return pow(a, -1, self.characteristic)


class BinaryBase(BinaryField):
    characteristic = 2

    def __init__(self, poly: Sequence[int]) -> None:
        super().__init__(poly)
        self._poly = poly

    def add(self, a: int, b: int) -> int:
        return a ^ b

    sub = add

    def mul(self, a: int, b: int) -> int:
        return a * b if min(a, b) < 2 else super().mul(a, b)

    def sqr(self, a: int) -> int:
        """The coefficients move apart, which is far quicker than a product."""
        square = int("0".join(f"{a:b}"), 2)
        while excess := square >> self.m:
            for exponent in self._poly:
                square ^= excess << exponent
        return square


class Extension:
    """base[z] modulo the relation z^k = Σ top[i]·z^i, where k is the length of `top`."""

    def __init__(self, base: PrimeBase | BinaryBase, top: Sequence[int]) -> None:
        self.base, self.degree = base, len(top)
        self._top = [(i, c % base.characteristic) for i, c in enumerate(top) if c]

    def __call__(self, *coefficients: int) -> "Element":
        """The element Σ coefficients[i]·z^i."""
        base, terms = self.base, [*coefficients, *[0] * (self.degree - len(coefficients))]
        while len(terms) > self.degree:
            leading = terms.pop()
            for i, c in self._top:
                terms[i - self.degree] = base.add(terms[i - self.degree], base.mul(leading, c))
        return Element(tuple(terms), self)

    def integer(self, n: int) -> "Element":
        return self(n % self.base.characteristic)


@dataclass(frozen=True)
class Element:
    coefficients: tuple[int, ...]
    of: Extension = field(compare=False, repr=False)

    def __add__(self, other: "Element") -> "Element":
        return self.of(*map(self.of.base.add, self.coefficients, other.coefficients))

    def __sub__(self, other: "Element") -> "Element":
        return self.of(*map(self.of.base.sub, self.coefficients, other.coefficients))

    def __neg__(self) -> "Element":
        return self.of() - self

    def __rmul__(self, n: int) -> "Element":
        return self.of.integer(n) * self

    def __mul__(self, other: "Element") -> "Element":
        base, terms = self.of.base, [0] * (2 * self.of.degree - 1)
        for i, a in self._terms():
            for j, b in other._terms():
                terms[i + j] = base.add(terms[i + j], base.mul(a, b))
        return self.of(*terms)

    def squared(self) -> "Element":
        if self.of.base.characteristic != 2:
            return self * self
        return self.of(*(term for a in self.coefficients for term in (self.of.base.sqr(a), 0)))

    def __truediv__(self, divisor: "Element") -> "Element":
        """Solves divisor · x = self, a linear system over the base, by Gaussian elimination."""
        base, size = self.of.base, self.of.degree
        columns = [self.of(*[0] * i, *divisor.coefficients).coefficients for i in range(size)]
        rows = [list(row) for row in zip(*columns, self.coefficients, strict=True)]
        for i in range(size):
            rows[i:] = sorted(rows[i:], key=lambda row: row[i] == 0)
            scale = base.inv(rows[i][i])
            rows[i] = pivot = [base.mul(scale, a) for a in rows[i]]
            for row in rows:
                if row is not pivot and (factor := row[i]):
                    row[:] = map(base.sub, row, [base.mul(factor, a) for a in pivot])
        return self.of(*(row[size] for row in rows))

    def __pow__(self, exponent: int) -> "Element":
        """Square and multiply, for an exponent ≥ 0 in non-adjacent form."""
        power = self.of(1)
        inverse, triple = power / self, 3 * exponent
        for bit in range(triple.bit_length() - 1, 0, -1):
            power = power.squared()
            if digit := (triple >> bit & 1) - (exponent >> bit & 1):
                power *= self if digit > 0 else inverse
        return power

    def _terms(self) -> Iterable[tuple[int, int]]:
        return [(i, a) for i, a in enumerate(self.coefficients) if a]
