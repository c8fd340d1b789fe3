"""The generated headers of the τ-adic methods."""

from collections.abc import Sequence
from functools import cache

from gfsim.build.c_text import braces, defines
from gfsim.crypto.binary.curve.tau import Element, TauRing, nearest
from gfsim.crypto.parameters import BinaryCurve

# Two limbs, times a small power of τ, must fit 63 bits.
_MOST_LIMB_BITS = 26
# The quotient by δ is off by 2^-9 at most before it is rounded.
_GUARD_BITS = 8


def _ring(curve: BinaryCurve) -> TauRing:
    return TauRing(mu=2 * curve.a - 1)


def _matrix(ring: TauRing, factor: Element) -> list[Element]:
    """The rows that take (a, b) to the coordinates of (a + bτ) factor."""
    return list(zip(factor, ring.mul(factor, (0, 1)), strict=True))


def _division_matrix(ring: TauRing, exponent: int) -> str:
    """That of 2^exponent/τ^exponent."""
    return braces(_matrix(ring, ring.conjugate(ring.tau_power(exponent))))


def _reduced_norm(curve: BinaryCurve) -> int:
    """A bound on the norm of what tau_reduce gives."""
    ring = _ring(curve)
    norm = ring.norm(ring.annihilator(curve.m, curve.n))
    return norm + (norm >> _GUARD_BITS - 2) + 1


def _recipes(ring: TauRing, digits: Sequence[Element]) -> str:
    return braces([*ring.recipes(digits), [0]])


def naf_digits(curve: BinaryCurve, width: int) -> tuple[Element, ...]:
    return tuple(_ring(curve).digit(u, width) for u in range(1, 1 << width - 1, 2))


@cache
def naf_length(curve: BinaryCurve, width: int) -> int:
    return _ring(curve).naf_length(_reduced_norm(curve), width)


@cache
def reduction_header(curve: BinaryCurve, width: int) -> dict[str, str]:
    ring = _ring(curve)
    delta = ring.annihilator(curve.m, curve.n)
    bits = _MOST_LIMB_BITS // width * width
    scalar_limbs = -(-(curve.n.bit_length() + _GUARD_BITS) // bits)
    reciprocal = [
        nearest(part << bits * scalar_limbs, ring.norm(delta)) for part in ring.conjugate(delta)
    ]
    minus_delta = _matrix(ring, (-delta[0], -delta[1]))
    largest = max(abs(number) for number in (*reciprocal, *minus_delta[0], *minus_delta[1]))
    count = max(3, -(-(largest.bit_length() + 3) // bits))

    def limbs(number: int) -> list[int]:
        sign = -1 if number < 0 else 1
        return [sign * (abs(number) >> bits * i & (1 << bits) - 1) for i in range(count)]

    return {
        "tau_params.h": defines(
            TAU_MU=f"({ring.mu})",
            TAU_LIMB_BITS=bits,
            TAU_LIMBS=count,
            TAU_SCALAR_LIMBS=scalar_limbs,
            TAU_RECIPROCAL=braces(map(limbs, reciprocal)),
            TAU_MINUS_DELTA=braces([limbs(a), limbs(b)] for a, b in minus_delta),
            TAU_LIMB_STEP=_division_matrix(ring, bits),
        )
    }


@cache
def naf_header(curve: BinaryCurve, width: int, base_width: int) -> dict[str, str]:
    ring = _ring(curve)
    return {
        "tau_naf_params.h": defines(
            TAU_NAF_ROOT=ring.root(width),
            TAU_NAF_BASE_ROOT=ring.root(base_width),
            TAU_NAF_ALPHAS=braces(naf_digits(curve, width)),
            TAU_NAF_BASE_ALPHAS=braces(naf_digits(curve, base_width)),
            TAU_NAF_RECIPES=_recipes(ring, naf_digits(curve, width)),
        )
    }


@cache
def masked_header(curve: BinaryCurve, width: int) -> dict[str, str]:
    ring = _ring(curve)
    digits = [ring.digit(u, width) for u in range(1, 1 << width - 1)]
    # The residue 2^(w-1) is its own negative, and the recoder calls it -2^(w-1).
    digits.append(ring.mul((-1, 0), ring.digit(1 << width - 1, width)))
    return {
        "masked_tau_params.h": defines(
            MASKED_TAU_WIDTH=width,
            MASKED_TAU_DIGITS=ring.regular_length(_reduced_norm(curve), width),
            MASKED_TAU_ROOT=ring.root(width),
            MASKED_TAU_STEP=_division_matrix(ring, width),
            MASKED_TAU_RECIPES=_recipes(ring, digits),
        )
    }
