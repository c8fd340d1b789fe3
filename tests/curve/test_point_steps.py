"""The workloads of one operation on points. Every run is checked against the reference."""

import pytest

import gfsim
from gfsim.support.errors import Inapplicable
from support.curve import curve_path


@pytest.mark.parametrize(
    ("workload", "coords", "function"),
    [
        ("point-halve", "xs", "gf_half_trace"),
        ("point-halve", "xs", "gf_sqrt"),
        ("point-double", "lambda", "proj_double"),
        ("point-add", "lambda", "gf_sqr"),
        ("point-add-mixed", "lambda", "proj_add_entry"),
    ],
)
def test_a_record_is_the_mean_of_one_call(workload, coords, function):
    settings = {"coords": coords}
    record = gfsim.run(workload, curve=curve_path("random-113"), isa="mlagf", settings=settings)
    assert record.checked
    assert {each.name: each.calls for each in record.functions}[function] == 1


def test_halving_is_refused_where_a_has_trace_0():
    with pytest.raises(Inapplicable, match=r"trace 1.*cofactor 4"):
        gfsim.run("point-halve", curve="curve2251")
