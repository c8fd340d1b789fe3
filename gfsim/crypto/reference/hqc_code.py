"""HQC's concatenated code, decoded by search and by Euclid's algorithm."""

from functools import cache, reduce
from itertools import accumulate, zip_longest
from operator import xor

from gfsim.crypto.parameters import HqcLevel

# The powers of x in GF(256).
_POWERS = list(accumulate(range(254), lambda a, _: a << 1 ^ (0x11D if a >> 7 else 0), initial=1))
_LOGARITHMS = {power: exponent for exponent, power in enumerate(_POWERS)}

# Over GF(256), lowest coefficient first, with no zeros at the top.
Polynomial = list[int]


def _times(a: int, b: int, exponent: int = 1) -> int:
    """a b^exponent."""
    return a and b and _POWERS[(_LOGARITHMS[a] + exponent * _LOGARITHMS[b]) % 255]


def _sum(p: Polynomial, q: Polynomial) -> Polynomial:
    return list(bytes(a ^ b for a, b in zip_longest(p, q, fillvalue=0)).rstrip(b"\0"))


def _product(p: Polynomial, q: Polynomial) -> Polynomial:
    return reduce(_sum, ([0] * i + [_times(a, b) for b in q] for i, a in enumerate(p) if a), [])


def _divide(p: Polynomial, q: Polynomial) -> tuple[Polynomial, Polynomial]:
    quotient: Polynomial = []
    p = _sum(p, [])
    while len(p) >= len(q):
        term = [0] * (len(p) - len(q)) + [_times(p[-1], q[-1], -1)]
        quotient, p = _sum(quotient, term), _sum(p, _product(term, q))
    return quotient, p


def _value(p: Polynomial, exponent: int) -> int:
    """At x^exponent."""
    return reduce(xor, (_times(a, 2, i * exponent) for i, a in enumerate(p)), 0)


def reed_solomon_encode(level: HqcLevel, message: bytes) -> bytes:
    checks = 2 * level.delta
    generator = reduce(_product, ([_POWERS[i + 1], 1] for i in range(checks)))
    _, parity = _divide([0] * checks + list(message), generator)
    return bytes(parity).ljust(checks, b"\0") + message


def reed_solomon_decode(level: HqcLevel, symbols: bytes) -> bytes:
    """Sugiyama's method. Beyond `delta` errors the result means nothing."""
    checks = 2 * level.delta
    syndromes = _sum([_value(list(symbols), i + 1) for i in range(checks)], [])
    earlier, evaluator = [0] * checks + [1], syndromes
    before: Polynomial = []
    locator = [1]
    while len(evaluator) > level.delta:
        quotient, remainder = _divide(earlier, evaluator)
        earlier, evaluator = evaluator, remainder
        before, locator = locator, _sum(before, _product(quotient, locator))
    derivative = [a if i % 2 == 0 else 0 for i, a in enumerate(locator[1:])]
    return bytes(
        symbols[i]
        ^ (0 if _value(locator, -i) else _times(_value(evaluator, -i), _value(derivative, -i), -1))
        for i in range(checks, level.n1)
    )


@cache
def _reed_muller_words(bits: int) -> list[int]:
    return [
        sum(((symbol & (j % 128 | 128)).bit_count() & 1) << j for j in range(bits))
        for symbol in range(256)
    ]


def reed_muller_encode(level: HqcLevel, symbols: bytes) -> int:
    words = _reed_muller_words(level.n2)
    return sum(words[symbol] << level.n2 * i for i, symbol in enumerate(symbols))


def reed_muller_decode(level: HqcLevel, noisy: int) -> bytes:
    """Of equally near words, the one whose low seven bits are least."""
    words = _reed_muller_words(level.n2)

    def nearest(block: int) -> int:
        return min(range(256), key=lambda s: ((block ^ words[s]).bit_count(), s % 128))

    return bytes(nearest((noisy >> level.n2 * i) % (1 << level.n2)) for i in range(level.n1))
