"""Z[τ], where τ² = μτ − 2 is the Frobenius map of a Koblitz curve: digits and their bounds."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

# (a, b) is a + bτ.
Element = tuple[int, int]
ZERO: Element = (0, 0)


class Recipe(NamedTuple):
    """table[target] = source_sign · τ^shift · table[source] + addend_sign · table[addend]."""

    target: int
    source: int
    source_sign: int
    shift: int
    addend: int
    addend_sign: int


def nearest(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


@dataclass(frozen=True)
class TauRing:
    mu: int

    def mul(self, x: Element, y: Element) -> Element:
        high = x[1] * y[1]
        return x[0] * y[0] - 2 * high, x[0] * y[1] + x[1] * y[0] + self.mu * high

    def conjugate(self, x: Element) -> Element:
        return x[0] + self.mu * x[1], -x[1]

    def norm(self, x: Element) -> int:
        return self.mul(x, self.conjugate(x))[0]

    def tau_power(self, exponent: int) -> Element:
        power = (1, 0)
        for _ in range(exponent):
            power = self.mul(power, (0, 1))
        return power

    def quotient(self, x: Element, y: Element) -> Element:
        """x/y with each coordinate rounded, which is off by a norm of at most 1."""
        a, b = self.mul(x, self.conjugate(y))
        return nearest(a, self.norm(y)), nearest(b, self.norm(y))

    def remainder(self, x: Element, y: Element) -> Element:
        a, b = self.mul(self.quotient(x, y), y)
        return x[0] - a, x[1] - b

    def annihilator(self, m: int, n: int) -> Element:
        """δ = gcd(τ^m − 1, n), which sends every point of order n over GF(2^m) to infinity."""
        a, b = self.tau_power(m)
        x, y = (a - 1, b), (n, 0)
        while y != ZERO:
            a, b = self.remainder(x, y)
            # Rounding may miss the nearest multiple, without which Euclid need not end.
            x, y = y, min((a, b), (a - y[0], b - y[1]), (a + y[0], b + y[1]), key=self.norm)
        return x

    def root(self, width: int) -> int:
        """The integer that τ equals modulo τ^width."""
        return next(t for t in range(0, 1 << width, 2) if (t * t - self.mu * t + 2) % 2**width == 0)

    def digit(self, residue: int, width: int) -> Element:
        """α, the small element that stands for an integer modulo τ^width."""
        return self.remainder((residue, 0), self.tau_power(width))

    def recipes(self, digits: Sequence[Element]) -> list[Recipe]:
        """Cheap steps from digits[0] = 1 to each of the other digits."""
        known = {(1, 0): (0, 1), (-1, 0): (0, -1)}
        steps = []
        for target in sorted(range(1, len(digits)), key=lambda i: self.norm(digits[i])):
            a, b = digits[target]
            ways = (
                Recipe(target, *known[source], shift, *addend)
                for (c, d), addend in [(ZERO, (0, 0)), *known.items()]
                for shift, source in enumerate(self._divisions_by_tau((a - c, b - d)))
                if source in known
            )
            steps.append(min(ways, key=lambda way: (abs(way.addend_sign), way.shift)))
            known |= {(a, b): (target, 1), (-a, -b): (target, -1)}
        return steps

    def regular_length(self, norm: int, width: int) -> int:
        """The most digits in radix τ^width that an element of at most this norm can have."""
        radix = self.tau_power(width)
        radius, digits = math.isqrt(norm) + 1, 0
        while radius > 64:
            radius, digits = math.isqrt(radius**2 >> width) + 2, digits + 1
        # Those roundings up are a small part of 64, so the rest can go in floating point.
        reach = float(radius)
        while reach > 6:
            reach, digits = reach / 2 ** (width / 2) + 1, digits + 1
        return digits + self._longest(reach, lambda x: (self.quotient(x, radix), 1))

    def naf_length(self, norm: int, width: int) -> int:
        """A bound on the length of the width-w τ-NAF of an element of at most this norm."""
        radix = self.tau_power(width)

        def step(x: Element) -> tuple[Element, int]:
            return (self.quotient(x, radix), width) if x[0] % 2 else (self.quotient(x, (0, 1)), 1)

        # Each position divides the radius by √2, and all the digits together add at most 2.
        return norm.bit_length() + width + self._longest(3, step)

    def _divisions_by_tau(self, x: Element) -> Iterator[Element]:
        yield x
        while x != ZERO and x[0] % 2 == 0:
            x = (x[1] + self.mu * x[0] // 2, -x[0] // 2)
            yield x

    def _longest(self, radius: float, step: Callable[[Element], tuple[Element, int]]) -> int:
        """The longest way to zero from any element within `radius`, by trying them all."""
        span = range(-2 * math.ceil(radius), 2 * math.ceil(radius) + 1)
        longest = 0
        for a, b in itertools.product(span, span):
            x, length = (a, b), 0
            if self.norm(x) > radius**2 + 0.5:
                continue
            while x != ZERO:
                x, positions = step(x)
                length += positions
                assert length < 100, "these digits never reach zero"
            longest = max(longest, length)
        return longest
