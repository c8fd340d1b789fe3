"""kP on two threads gives the reference's products, as the serial methods do, without a race."""

import os

import pytest

import gfsim
from gfsim.support.errors import Inapplicable
from support.curve import Cases, build_driver, check, edge_cases, plan_for
from support.races import RACE_FLAGS, run_without_races


@pytest.fixture(autouse=True)
def _two_processors(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(2))


def sanitized(plan, source, stdin):
    return run_without_races(build_driver(plan, source), stdin)[0].split()


def around_the_split(cases):
    """Scalars that leave one thread nothing to do, or give both the same point."""
    bits = cases.n.bit_length()
    powers = [pow(2, exponent, cases.n) for exponent in range(-bits, bits, 7)]
    return [cases.mul(k % cases.n, 5) for power in powers for k in (power, -power, power + 1)]


@pytest.mark.parametrize(
    ("curve", "scalar", "coords"),
    [
        ("random-9", "halving", "lambda"),
        ("koblitz-11", "tnaf", "lopez-dahab"),
        ("koblitz-13", "tnaf-inverse", "xs"),
    ],
)
def test_every_scalar_without_a_race(curve, scalar, coords):
    settings = {"scalar": scalar, "coords": coords, "width": 3, "backend": "portable"}
    plan = plan_for(curve, "thesis", threads=2, cflags=RACE_FLAGS, **settings)
    cases = Cases(curve)
    check(plan, [cases.mul(k, 5) for k in range(cases.n)], sanitized)


@pytest.mark.parametrize("scalar", ["halving", "tnaf", "tnaf-inverse"])
def test_edge_scalars_on_the_hosts_back_end_without_a_race(scalar):
    settings = {"scalar": scalar, "fixed_base": "none", "mul_add": "separate"}
    plan = plan_for("koblitz-113", threads=2, cflags=f"{RACE_FLAGS} -O0", **settings)
    check(plan, edge_cases("koblitz-113") + around_the_split(Cases("koblitz-113")), sanitized)


@pytest.mark.parametrize(("curve", "scalar"), [("B-163", "halving"), ("K-163", "tnaf")])
def test_threads_alone_choose_a_method_that_they_can_share(curve, scalar):
    record = gfsim.run("point-mul", curve=curve, engine="native", settings={"threads": 2})
    assert (record.checked, record.constant_time, record.options["scalar"]) == (True, False, scalar)


@pytest.mark.parametrize(
    ("curve", "settings", "reason"),
    [
        ("B-233", {"isa": "zbc"}, "needs --engine native"),
        ("B-233", {"scalar": "ladder"}, "no form for two threads"),
        ("curve2251", {}, "curve2251 is neither"),
        ("K-233", {"count_ops": "on"}, "one thread only"),
    ],
)
def test_what_two_threads_cannot_do_is_refused(curve, settings, reason):
    with pytest.raises(Inapplicable, match=reason):
        plan_for(curve, threads=2, **settings)
