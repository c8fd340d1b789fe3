"""What is refused, what is displaced, and what `gfsim list` says of constant time."""

import pytest

from gfsim.crypto.binary.curve import CURVE, fastest
from gfsim.crypto.curves.named import curve_names
from gfsim.model.point import Point
from gfsim.support.errors import Inapplicable
from gfsim.tools.explain.leak import compare_secrets
from gfsim.tools.explain.observe import Observer
from support.command import gfsim
from support.curve import curve_path, plan_for

METHODS = [
    pytest.param(option.name, choice, id=f"{option.name}={choice.value}")
    for option in CURVE.options
    for choice in option.choices
    if option.name in ("coords", "scalar", "fixed_base")
]


@pytest.mark.parametrize(
    ("curve", "settings", "reason"),
    [
        ("B-233", {"scalar": "tnaf"}, "Koblitz curve.*B-233 is not one"),
        ("sect193r1", {"scalar": "masked-tau"}, "Koblitz curve"),
        ("K-233", {"scalar": "halving"}, "trace 1.*cofactor 4"),
        ("B-233", {"scalar": "halving", "half_trace": "squarings"}, "half_trace=table"),
        ("B-233", {"scalar": "ladder", "coords": "jacobian"}, "only X and Z"),
        ("K-233", {"scalar": "masked-tau", "coords": "lambda"}, "complete formulas"),
        ("B-233", {"fixed_base": "masked-comb", "coords": "affine"}, "complete formulas"),
        ("tiny", {"scalar": "window", "width": 6}, "too small for width=6"),
        ("tiny", {"fixed_base": "window", "base_width": 8}, "too small for base_width=8"),
    ],
)
def test_a_senseless_combination_is_refused_with_its_reason(curve, settings, reason):
    with pytest.raises(Inapplicable, match=reason):
        plan_for(curve, **settings)


def test_the_command_refuses_with_status_2():
    done = gfsim("run", "point-mul", "--curve", "B-163", "--set", "scalar=tnaf")
    assert (done.returncode, done.stdout) == (2, "")
    assert "B-163 is not one" in done.stderr


def test_a_setting_displaces_only_what_conflicts_with_it():
    plan = plan_for("K-233", coords="lopez-dahab")
    assert (plan.options["scalar"], plan.options["fixed_base"]) == ("ladder", "none")
    assert plan.constant_time
    assert plan_for("B-233", scalar="halving").options["half_trace"] == "table"


@pytest.mark.parametrize(("name", "choice"), METHODS)
def test_a_value_leaks_exactly_if_it_is_listed_as_variable_time(name, choice):
    settings = {name: choice.value, "mul_add": "separate"}
    observer = Observer(Point("ecdh", curve_path("koblitz-113"), "mlagf", settings=settings))
    plan = observer.plan
    trials = plan.workload.secret_trials(plan.options, plan.context, 1)
    leaks = any(outcome.difference for outcome in compare_secrets(observer, trials))
    assert choice.constant_time == plan.constant_time == (not leaks)


@pytest.mark.parametrize("isa", ["base", "zbc", "mulgf", "mlagf"])
@pytest.mark.parametrize("machine", ["xscale", "rv64"])
def test_the_fastest_preset_is_the_tables_row_for_every_curve(isa, machine):
    table = fastest.read_table()
    for curve in curve_names():
        plan = plan_for(curve, "fastest", isa, machine)
        assert table[fastest.row_key(plan.context)].items() <= plan.options.items()


def test_the_table_does_not_hide_a_users_word_product(tmp_path):
    (tmp_path / "mine.c").write_text("")
    plan = plan_for("B-233", "fastest", "base", word_mul_file=tmp_path / "mine.c")
    assert plan.options["mul"] in ("karatsuba", "schoolbook")


def test_a_curve_outside_the_table_still_gets_a_method_that_suits_it():
    assert plan_for("koblitz-83", "fastest", "base").options["scalar"] == "tnaf"
    assert plan_for("random-113", "fastest", "base").options["scalar"] == "halving"
    assert plan_for("random-113", "fastest", "mlagf").options["scalar"] == "ladder"
