"""The ladder's field operations are those of Table 2 of Bluhm and Gueron."""

import pytest

from support.curve import plan_for, run_driver

# Products, reductions, squares and additions for each bit of the scalar.
MDOUBLE_KOBLITZ = (1, 4, 3, 1)
MDOUBLE_RANDOM = (2, 5, 3, 1)
MADD_IMPROVED = (4, 4, 1, 3)
MADD_ORIGINAL = (4, 5, 1, 2)


@pytest.mark.parametrize(
    ("curve", "lazy", "double", "add"),
    [
        ("K-233", "on", MDOUBLE_KOBLITZ, MADD_IMPROVED),
        ("B-233", "on", MDOUBLE_RANDOM, MADD_IMPROVED),
        ("B-163", "off", MDOUBLE_RANDOM, MADD_ORIGINAL),
    ],
)
def test_a_bit_costs_one_mdouble_and_one_madd(curve, lazy, double, add):
    settings = {"scalar": "ladder", "fixed_base": "none", "mul_add": "separate", "lazy": lazy}
    plan = plan_for(curve, count_ops="on", cflags="-O0", **settings)
    bits = plan.context.parameters.n.bit_length()
    counted = list(map(int, run_driver(plan, "ladder_counts.c")))
    assert counted == [bits * (first + second) for first, second in zip(double, add, strict=True)]
