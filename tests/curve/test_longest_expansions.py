"""The τ-adic methods allow a fixed number of digits, which the worst scalars must not exceed."""

import itertools

import pytest

from gfsim.crypto.binary.curve.tau import TauRing
from gfsim.crypto.curves.named import named_curves
from support.curve import Cases, check, plan_for

KOBLITZ = [curve.name for curve in named_curves() if curve.is_koblitz]


def worst_scalars(curve):
    """Those that reduce to (±1 ± τ) δ/2, the corners of what rounding k/δ can leave."""
    ring = TauRing(mu=2 * curve.a - 1)
    delta = ring.annihilator(curve.m, curve.n)
    assert ring.norm(delta) == curve.n
    tau = -delta[0] * pow(delta[1], -1, curve.n)
    for signs in itertools.product((-1, 1), repeat=2):
        a, b = ring.mul(delta, signs)
        # On the corner, and far enough inside that the rounding is sure to stay there.
        for share in (512, 509):
            yield ((a * share >> 10) + (b * share >> 10) * tau) % curve.n


@pytest.mark.parametrize(("curve", "width"), list(zip(KOBLITZ, [5, 4, 6, 3, 2, 5], strict=True)))
def test_the_longest_expansions_fit(curve, width):
    cases = Cases(curve)
    scalars = list(worst_scalars(cases.curve))
    settings = {"fixed_base": "window", "base_width": 7 - width // 2, "mul_add": "separate"}
    plan = plan_for(curve, scalar="masked-tau", width=width, cflags="-O0", **settings)
    check(plan, [case for k in scalars for case in (cases.mul(k, 1), cases.base(k))])
