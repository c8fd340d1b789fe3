"""The ladder's cheaper step for a b of one word."""

import random
from dataclasses import replace

import pytest

from gfsim.crypto.binary.curve.config import has_short_b
from gfsim.crypto.curves.named import named_curves
from gfsim.crypto.reference.binary_curve import BinaryGroup
from gfsim.model.options import Context
from support.curve import SANITIZED, Case, check, curve_named, edge_cases, plan_for, run_driver

LADDER = {"scalar": "ladder", "fixed_base": "none", "mul_add": "separate"}


@pytest.mark.parametrize(
    "where",
    [
        {"isa": "base"},
        {"isa": "mlagf"},
        {"isa": "zbc", "machine": "rv64", "mul": "montgomery"},
        {"lazy": "off"},
        {"fuse": "off"},
    ],
    ids=str,
)
def test_curve2251_on_edge_scalars(where):
    plan = plan_for("curve2251", cflags="-O1", **LADDER, **where)
    check(plan, [case for case in edge_cases("curve2251") if case.command in "mxk"])


@pytest.mark.parametrize(
    ("poly", "b", "settings"),
    [
        ((256, 10, 5, 2, 0), 1 << 63 | 5, {"backend": "portable"}),
        ((193, 15, 0), 1 << 63 | 0x15, {"lazy": "off"}),
        ((239, 158, 0), 1 << 63 | 3, {"fuse": "off"}),
        ((97, 6, 0), 1 << 31 | 9, {"backend": "portable", "word_bits": 32}),
        ((128, 7, 2, 1, 0), 2, {"backend": "portable", "word_bits": 32}),
    ],
)
def test_any_short_b_in_fields_that_end_anywhere_in_a_word(poly, b, settings):
    """The ladder uses neither the order's value nor a, so any x serves."""
    curve = replace(curve_named("random-113"), poly=poly, m=poly[0], b=b)
    plan = plan_for("random-113", cflags=SANITIZED, **LADDER, **settings)
    plan = replace(plan, context=Context(curve, plan.context.target))
    assert has_short_b(curve, plan.options)
    draw = random.Random(b).randrange
    k, p = draw(curve.n), (draw(1 << curve.m), 0)
    check(plan, [Case("x", BinaryGroup(curve).mul(k, p)[:1], k, p=p)])


def test_a_bit_costs_one_product_less_and_one_square_more():
    plan = plan_for("curve2251", count_ops="on", cflags="-O0", **LADDER)
    bits = plan.context.parameters.n.bit_length()
    assert [int(total) / bits for total in run_driver(plan, "ladder_counts.c")] == [5, 9, 5, 4]


def test_no_other_named_curve_takes_the_step():
    options = plan_for("curve2251").options
    assert [curve.name for curve in named_curves() if has_short_b(curve, options)] == ["curve2251"]
