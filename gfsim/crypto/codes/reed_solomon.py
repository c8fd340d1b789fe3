"""The matrices of kernels/hqc/reed_solomon.c."""

from gfsim.build.c_text import braces, defines
from gfsim.crypto.parameters import HqcLevel


def _times_x(a: int) -> int:
    return a << 1 ^ (a >> 7) * 0x11D


def _product(a: int, b: int) -> int:
    return _times_x(_product(a, b >> 1)) ^ a * (b & 1) if b else 0


def tables_header(level: HqcLevel) -> dict[str, str]:
    checks, powers = 2 * level.delta, [1]
    while len(powers) < 255:
        powers.append(_times_x(powers[-1]))
    generator = [1]
    for root in powers[1 : checks + 1]:
        pairs = zip([*generator, 0], [0, *generator], strict=True)
        generator = [_product(a, root) ^ below for a, below in pairs]
    # Row j is y^(checks + j) modulo the generator.
    parities = [generator[:-1]]
    while len(parities) < level.k:
        *rest, top = parities[-1]
        parities.append([a ^ _product(g, top) for a, g in zip([0, *rest], generator, strict=False)])

    def rows(factors: range, exponents: range) -> str:
        return braces([powers[i * j % 255] for j in exponents] for i in factors)

    inverse_locators = range(-checks, -level.n1, -1)
    text = defines(
        PARITY_ROWS=braces(parities),
        SYNDROME_ROWS=rows(range(level.n1), range(1, checks + 1)),
        POWER_ROWS=rows(range(level.delta + 1), inverse_locators),
        HIGH_POWER_ROWS=rows(range(checks + 1, checks + 1 + level.delta), inverse_locators),
    )
    return {"reed_solomon_tables.h": text}
