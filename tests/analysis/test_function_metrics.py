"""One function's cycles in figures and tables, and the names in a profile's legend."""

import pytest

from gfsim.analysis.figures import make_chart
from gfsim.analysis.functions import shortened
from gfsim.analysis.results import load_results
from gfsim.analysis.tables import make_table
from gfsim.model.function_names import find_function
from gfsim.model.record import FunctionProfile
from gfsim.model.report_spec import FigureSpec, ReportSpec, TableSpec
from gfsim.support.errors import InputError
from gfsim.sweeps.report_names import check_report
from support.records import record, write_sweep


def point(functions, **axes):
    profile = [
        FunctionProfile(name=name, cycles=cycles, instructions=1, inclusive_cycles=cycles + 100)
        for name, cycles in functions.items()
    ]
    return record(sum(functions.values()), **axes).model_copy(update={"functions": profile})


@pytest.fixture
def results(tmp_path):
    points = [
        point({"mul": 900, "Mul": 7, "f(int)": 1, "f(long)": 2}, isa="base"),
        point({"mul": 100, "Mul": 5}, isa="mulgf"),
        point({"main": 50}, isa="mlagf"),
    ]
    return load_results(write_sweep(tmp_path, points))


def test_a_table_has_a_functions_cycles_where_it_ran(results):
    metrics = ["Functions.mul", "functions.Mul", "inclusive.mul", "cycles"]
    table = make_table(results, TableSpec(metric=metrics, rows=["isa"]))
    assert table.header[1:4] == [
        "Self cycles of mul",
        "Self cycles of Mul",
        "Inclusive cycles of mul",
    ]
    assert [row[1:4] for row in table.rows] == [
        ["900", "7", "1,000"],
        ["100", "5", "200"],
        ["–"] * 3,
    ]
    assert not any("mul" in column for column in results.frame)


@pytest.mark.parametrize(("of", "speedup"), [("functions.mul", 9), ("inclusive.mul", 5)])
def test_a_speedup_of_one_function(results, of, speedup):
    spec = FigureSpec(metric="speedup", of=of, where={"isa": ["mulgf", "mlagf"]})
    check_report(ReportSpec(figure=[spec]), {"isa": ["base", "mulgf", "mlagf"]})
    chart = make_chart(results, spec)
    assert list(chart.data["speedup"]) == pytest.approx([speedup])
    assert "cycles of mul over base" in chart.title
    assert "1 of 2 values lack" in chart.caption


def test_a_profile_by_inlined_functions_has_no_baseline_by_symbols(tmp_path):
    points = [point({"mul": 900}, isa="base"), point({"mul": 9}, isa="mulgf", inlined="on")]
    spec = FigureSpec(metric="speedup", of="functions.mul", where={"isa": "mulgf"})
    with pytest.raises(InputError):
        make_chart(load_results(write_sweep(tmp_path, points)), spec)


@pytest.mark.parametrize(
    ("name", "message"),
    [("mian", "inlined = true.*Did you mean 'main'"), ("f", r"f\(int\); f\(lo")],
)
def test_a_function_that_is_not_one_is_refused(results, name, message):
    with pytest.raises(InputError, match=message):
        make_chart(results, FigureSpec(metric=f"functions.{name}"))


@pytest.mark.parametrize("metric", ["function.mul", "functions.", "functions"])
def test_a_misspelt_family_is_refused_before_the_sweep(metric):
    with pytest.raises(InputError, match=r"functions\.NAME"):
        check_report(ReportSpec(figure=[FigureSpec(metric=metric)]), {})


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("mul", "gf::mul(gf::word)"),
        ("gf::mul", "gf::mul(gf::word)"),
        ("sqr", "int sqr<3>(int)"),
        ("step", "step@a.c"),
        ("run", "Box<int>::run() const"),
        ("Box", None),
        ("word", None),
        ("ul", None),
    ],
)
def test_short_names(typed, found):
    names = ["gf::mul(gf::word)", "int sqr<3>(int)", "step@a.c", "Box<int>::run() const", "gf_mul"]
    assert find_function(typed, names) == found


def test_a_long_common_prefix_leaves_the_legend_and_stays_in_the_data(tmp_path):
    cycles = {"LIBRARY_V2_CLEAN_vect_mul": 5, "LIBRARY_V2_CLEAN_vect_add": 4}
    cycles |= {"LIBRARY_V2_CLEAN_fft": 3, "fft": 2}
    results = load_results(write_sweep(tmp_path, [point(cycles)]))
    chart = make_chart(results, FigureSpec(kind="profile"))
    legend = {text.get_text() for text in chart.figure().legends[0].get_texts()}
    assert legend == {"…vect_mul", "…vect_add", "…fft", "fft"}
    assert "… stands for LIBRARY_V2_CLEAN_." in chart.caption
    assert "functions.LIBRARY_V2_CLEAN_fft" in chart.data
    assert shortened(["gf_poly_mul", "gf_poly_sqr"]) == ["gf_poly_mul", "gf_poly_sqr"]
