"""What random pairings never meet: the extremes of lazy sums, and decompression's exceptions."""

import random
from pathlib import Path

import pytest

from gfsim.build.compiling import build
from gfsim.crypto.pairing.bn import ATE
from gfsim.crypto.parameters import BN254N
from gfsim.crypto.reference.pairing.ate import AtePairing
from gfsim.crypto.reference.pairing.extension import Extension, PrimeBase
from gfsim.support.process import run_tool
from support.pairings import element, native_plan

P, R = BN254N.p, 1 << 256
REFERENCE = AtePairing(BN254N)
RESULTS = ("product", "square", "line product", "cyclotomic square", "first", "second")
CYCLOTOMIC_ORDER = P**4 - P**2 + 1


@pytest.fixture(scope="module", params=[{}, {"word_bits": "32"}, {"lazy": "off"}], ids=str)
def tower(request):
    plan = native_plan("pairing-ate", **request.param)
    driver = ATE.unit(Path(__file__).with_name("tower_driver.c"), plan.options, plan.context)
    program = build([*ATE.units(plan.options, plan.context), driver], plan.toolchain)

    def results(a, b):
        stdin = b"".join(c.to_bytes(32) for each in (a, b) for c in coordinates(each))
        lines = run_tool([program], "the driver", stdin=stdin).splitlines()
        residues = [[int(word, 16) for word in line.split()] for line in lines]
        assert max(map(max, residues)) < P
        return dict(zip(RESULTS, map(from_residues, residues), strict=True))

    return results


def coordinates(a):
    return REFERENCE.value_coordinates(a)


def from_residues(residues):
    return element(REFERENCE, residues) * REFERENCE.basis[0].of(pow(R, -1, P))


def extreme_residues():
    """All that treat a coefficient's parts alike in each half, and some that do not."""
    rng, top = random.Random(1), P - 1
    parts = [[0, 0], [top, 0], [0, top], [top, top]]
    regular = [(even + odd) * 3 for even in parts for odd in parts]
    yield from ((a, b) for a in regular for b in regular[::5])
    for _ in range(40):
        yield [rng.choices([0, 1, P // 2, top, top], k=12) for _ in range(2)]


def test_products_of_extreme_coefficients(tower):
    for residues in extreme_residues():
        a, b = map(from_residues, residues)
        line = from_residues([c if i // 2 in (0, 1, 3) else 0 for i, c in enumerate(residues[1])])
        found = tower(a, b)
        assert [found[name] for name in RESULTS[:3]] == [a * b, a * a, a * line]


@pytest.fixture(scope="module")
def ordinary():
    rng = random.Random(2)
    a = from_residues([rng.randrange(P) for _ in range(12)])
    return a ** ((P**12 - 1) // CYCLOTOMIC_ORDER)


@pytest.fixture(scope="module")
def exceptional():
    """An element of the cyclotomic subgroup with g2 = 0, from the relations among g0 to g5."""
    f = Extension(PrimeBase(P), [-1, 0])
    xi, one, rest = f(1, 1), f(1), P * P - 1
    while rest % 3 == 0:
        rest //= 3
    for ratio in (f(1, k) for k in range(2, 500)):
        d = xi * ratio * ratio + f(3)
        g0, g1 = (d - f(4)) / d, 4 * ratio / d
        cube = 2 * (2 * g1 * g1 - (g0 - one) / xi) / (3 * d)
        g4 = cube ** pow(3, -1, rest)
        if g4**3 == cube:
            by_power_of_w = g0, f(0), g4, g1, g4 * g4 * d / f(2), ratio * g4
            g = element(REFERENCE, [c for each in by_power_of_w for c in each.coefficients])
            assert g**CYCLOTOMIC_ORDER == g.of(1) != g
            return g
    raise AssertionError("no ratio gives a cube")


def test_cyclotomic_squares_and_decompression(tower, ordinary, exceptional):
    one = ordinary.of(1)
    for a, b in [(ordinary, exceptional), (exceptional, ordinary), (one, one)]:
        found = tower(a, b)
        assert [found[name] for name in RESULTS[3:]] == [a * a, a, b]
