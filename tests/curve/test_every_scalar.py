"""Curves so small that every scalar and point can be tried, and every exceptional sum occurs."""

import itertools
from functools import cache

import pytest

from support.curve import SANITIZED, Case, Cases, check, edge_cases, plan_for

METHODS = [
    ("koblitz-11", "scalar=masked-tau width=5 base_width=3 combs=2 mul_add=interleave"),
    ("koblitz-13", "scalar=masked-tau width=4 base_width=4 combs=1 mul_add=separate"),
    ("koblitz-13", "scalar=masked-tau width=5 base_width=2 combs=4 backend=portable word_bits=32"),
    ("koblitz-11", "scalar=masked-tau width=3 base_width=5 combs=1 backend=portable"),
    ("koblitz-11", "scalar=tnaf width=4 coords=lambda fixed_base=window base_width=6"),
    ("koblitz-13", "scalar=tnaf width=5 coords=lopez-dahab fixed_base=comb base_width=3"),
    ("koblitz-11", "scalar=tnaf-right width=6 coords=lambda fixed_base=none backend=portable"),
    ("koblitz-13", "scalar=tnaf-right width=5 coords=xs fixed_base=none backend=portable"),
    ("koblitz-13", "scalar=tnaf-inverse width=3 coords=jacobian fixed_base=none backend=portable"),
    ("random-9", "scalar=ladder base_width=3 combs=1 mul_add=interleave"),
    ("random-9", "scalar=ladder base_width=2 combs=2 backend=portable"),
    ("random-9", "scalar=halving width=3 coords=lambda fixed_base=none mul_add=separate"),
    ("random-9", "scalar=window width=4 coords=jacobian fixed_base=window base_width=5"),
    ("even-10", "scalar=naf coords=projective fixed_base=comb base_width=2 combs=1"),
    ("cofactor-6", "scalar=binary coords=affine fixed_base=none mul_add=separate"),
    ("cofactor-6", "scalar=halving width=2 coords=xs fixed_base=none backend=portable"),
    ("tiny", ""),
]


@cache
def every_scalar(name):
    cases = Cases(name)
    n, few = cases.n, range(-3, 4)
    result = [cases.mul(k, 5) for k in range(n)] + [cases.base(k) for k in range(n)]
    result += [cases.mul_add(k, (7 * k + 3) % n, k % 5 + 1) for k in range(n)]
    for p, q in itertools.product(few, few):
        result += cases.sums(p % n, q % n)
    return result


@pytest.mark.parametrize(("curve", "settings"), METHODS)
def test_every_scalar_gives_the_references_product(curve, settings):
    chosen = dict(setting.split("=") for setting in settings.split())
    check(plan_for(curve, cflags=SANITIZED, **chosen), every_scalar(curve))


@pytest.mark.parametrize("curve", ["random-9", "even-10", "cofactor-6", "koblitz-11"])
def test_every_point_is_validated_and_survives_compression(curve):
    cases = Cases(curve)
    group, size = cases.group, 1 << cases.curve.m
    f = group.field
    roots = {f.sqr(z) ^ z: z for z in range(size)}
    points, result = [(0, f.sqrt(group.b))], []
    for x in range(1, size):
        z = roots.get(x ^ group.a ^ f.div(group.b, f.sqr(x)))
        if z is None:
            result += [Case("d", (0, 0), 1, p=(x, 0)), cases.validate((x, x))]
        else:
            points += [(x, f.mul(x, z)), (x, f.mul(x, z ^ 1))]
    assert len(points) + 1 == group.n * group.h
    for point in points:
        result += [cases.validate(point), *cases.compression(point)]
        result += [cases.add(point, point), cases.add(point, points[0])]
    check(plan_for(curve, "thesis", cflags="-O0", backend="portable"), result)


@pytest.mark.parametrize("scalar", ["masked-tau", "tnaf", "tnaf-inverse"])
def test_tau_adic_methods_allow_a_large_cofactor(scalar):
    plan = plan_for("koblitz-47", cflags="-O0", backend="portable", scalar=scalar)
    check(plan, edge_cases("koblitz-47"))
