"""The workloads of one field operation, on a field that is typed as its polynomial."""

import pytest

import gfsim
from gfsim.crypto.curves import curve_label
from gfsim.support.errors import InputError


@pytest.mark.parametrize("workload", ["field-sqrt", "field-half-trace"])
def test_a_polynomial_gives_the_same_field_as_its_curve(workload):
    by_curve, by_polynomial = (
        gfsim.run(workload, curve=curve, isa="mlagf") for curve in ("B-233", "1 + Z^74 + z^233")
    )
    assert by_polynomial.checked
    assert (by_polynomial.cycles, by_polynomial.stdout) == (by_curve.cycles, by_curve.stdout)
    assert by_polynomial.curve == curve_label("x^74+x^233+1") == "x^233+x^74+1"


@pytest.mark.parametrize(
    ("workload", "curve", "message"),
    [
        ("field-mul", "x^8+x+1", "reducible"),
        ("field-mul", "x^9+x", "no constant term"),
        ("field-mul", "x^9+x^4+x^4+x+1", "distinct"),
        ("field-mul", "x^9-x+1", "cannot read the term 'x\\^9-x'"),
        ("field-mul", "x^9999+x+1", "above the limit"),
        ("field-half-trace", "x^10+x^3+1", "odd degree"),
        ("point-mul", "x^9+x+1", "a field and no curve"),
    ],
)
def test_each_fault_is_named(workload, curve, message):
    with pytest.raises(InputError, match=message):
        gfsim.run(workload, curve=curve)
