"""The tables of kernels/prime/comb.h."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

from gfsim.build.c_text import braces, defines
from gfsim.crypto.parameters import MontgomeryCurve, PrimeCurve
from gfsim.crypto.prime.elements import Representation, square_root

# 52 additions and 12 doublings, from 4 KiB of tables (6 KiB on the Edwards curve).
COMBS, TEETH, SPACING = 4, 5, 13

Affine = tuple[int, int]


@dataclass(frozen=True)
class _Model:
    """A curve as the comb sees it. No sum here is ever at infinity."""

    generator: Affine
    add: Callable[[Affine, Affine], Affine]
    # The coordinates of a comb_point and of a comb_entry.
    point: Callable[[int, int], Sequence[int]]
    entry: Callable[[int, int], Sequence[int]]

    def times(self, k: int, base: Affine) -> Affine:
        product = base
        for bit in f"{k:b}"[1:]:
            product = self.add(product, product)
            product = self.add(product, base) if bit == "1" else product
        return product


def _weierstrass(curve: PrimeCurve) -> _Model:
    p = curve.p

    def add(first: Affine, second: Affine) -> Affine:
        # One slope for the chord and the tangent, after Brier and Joye.
        (x, y), (u, v) = first, second
        slope = (x * x + x * u + u * u - 3) * pow(y + v, -1, p)
        sum_x = (slope * slope - x - u) % p
        return sum_x, (slope * (u - sum_x) - v) % p

    return _Model((curve.gx, curve.gy), add, lambda x, y: (x, y, 1), lambda x, y: (x, y))


def _edwards(curve: MontgomeryCurve) -> _Model:
    p, half = curve.p, (curve.p + 1) // 2
    d = (2 - curve.a) * pow(curve.a + 2, -1, p) % p
    gy = (curve.gu - 1) * pow(curve.gu + 1, -1, p) % p
    gx = square_root((gy * gy - 1) * pow(d * gy * gy + 1, -1, p), p)

    def add(first: Affine, second: Affine) -> Affine:
        (x, y), (u, v) = first, second
        t = d * x * y * u * v % p
        inverse = pow(1 - t * t, -1, p)
        return (x * v + y * u) * (1 - t) * inverse % p, (y * v + x * u) * (1 + t) * inverse % p

    return _Model(
        (gx, gy),
        add,
        lambda x, y: (x, y, 1, x * y),
        lambda x, y: ((y + x) * half, (y - x) * half, d * x * y),
    )


def comb_header(curve: PrimeCurve | MontgomeryCurve, field: Representation) -> dict[str, str]:
    model = _weierstrass(curve) if isinstance(curve, PrimeCurve) else _edwards(curve)
    n = curve.n
    teeth = [model.times((n + 1) // 2, model.generator)]
    while len(teeth) < COMBS * TEETH:
        teeth.append(model.times(1 << SPACING, teeth[-1]))

    tables = []
    for start in range(0, len(teeth), TEETH):
        *lower, top = teeth[start : start + TEETH]
        # From the entry whose lower teeth are all negative, each bit adds a tooth twice.
        negate = (1, -1) if isinstance(curve, PrimeCurve) else (-1, 1)
        entries = [reduce(model.add, ((x * negate[0], y * negate[1]) for x, y in lower), top)]
        for tooth in lower:
            twice = model.add(tooth, tooth)
            entries += [model.add(entry, twice) for entry in entries]
        tables.append(braces(field.elements(*model.entry(*entry)) for entry in entries))

    # The comb doubles its start once for each column but the first.
    offset = ((1 << COMBS * TEETH * SPACING) - 1) * pow(2, 1 - SPACING, n) % n
    return {
        "prime_comb.h": defines(
            COMBS=COMBS,
            COMB_TEETH=TEETH,
            COMB_SPACING=SPACING,
            COMB_START=field.elements(*model.point(*model.times(offset, teeth[0]))),
            COMB_TABLES=braces(tables),
        )
    }
