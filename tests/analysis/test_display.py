"""Figures show display names, and fill their room."""

import pytest
from matplotlib.text import Text

from gfsim.analysis.defaults import default_figures
from gfsim.analysis.display_names import display_name, metric_title
from gfsim.analysis.figures import make_chart
from gfsim.analysis.results import load_results
from gfsim.model.report_spec import FigureSpec
from gfsim.runs.catalog import WORKLOADS
from support.records import grid, write_sweep

LATENCY = "machine.gf.latency"


def texts_of(chart):
    return {" ".join(text.get_text().split()) for text in chart.figure().findobj(Text)}


def test_a_figure_has_display_names_and_its_data_the_typed_ones(tmp_path):
    records = grid(workload=["ecdh", "ecdsa-sign"], mul=["comb", "karatsuba"], **{LATENCY: "3"})
    results = load_results(write_sweep(tmp_path, records))
    spec = FigureSpec(metric="speedup", x="workload", series="mul", baseline={"mul": "comb"})
    chart = make_chart(results, spec)
    assert texts_of(chart) >= {"ECDH", "ECDSA sign", "multiplication = Karatsuba"}
    assert chart.title == "Speedup over multiplication = comb (×)"
    assert "XScale, builtin, GF latency = 3." in chart.caption
    assert list(chart.data.iloc[0][["workload", "mul"]]) == ["ecdh", "comb"]
    assert texts_of(make_chart(results, FigureSpec(kind="cpi"))) >= {"load-use", "I-cache"}


def test_every_shipped_workload_has_a_display_name_of_its_own():
    names = {display_name("workload", name) for name in WORKLOADS}
    assert len(names - set(WORKLOADS)) == len(WORKLOADS)


@pytest.mark.parametrize(
    ("metric", "of", "title"),
    [
        ("icache.misses", "cycles", "I-cache misses"),
        ("stalls.load_use", "cycles", "Load-use cycles"),
        ("ratio", "mix.my_op", "Ratio in my_op instructions (×)"),
        ("saving", "sizes.code", "Saving in code size (%)"),
    ],
)
def test_a_metric_is_named_in_words(metric, of, title):
    assert metric_title(metric, of, []) == title


@pytest.mark.parametrize(
    "axes",
    [
        {"isa": ["base", "mulgf"]},
        {"isa": ["base", "mulgf"], LATENCY: ["100", "101", "102"]},
        {"isa": ["base", "zbc", "mulgf"], "preset": ["thesis", "fastest", "constant-time"]}
        | {"curve": ["B-163", "B-233"]},
    ],
    ids=["one group", "flat lines", "three panels"],
)
def test_no_default_figure_has_an_empty_half(tmp_path, axes):
    results = load_results(write_sweep(tmp_path, grid(**axes)))
    for spec in default_figures(results):
        if spec.kind not in ("bars", "line"):
            continue
        rows = {}
        for panel in make_chart(results, spec).figure().axes:
            place = panel.get_position()
            rows[round(place.y0, 2)] = rows.get(round(place.y0, 2), 0) + place.width
            marks = panel.dataLim.transformed(panel.transData + panel.transAxes.inverted())
            assert marks.width > 0.5, spec.name
            assert marks.y0 < 0.5 < marks.y1, spec.name
        assert min(rows.values()) > 0.6, spec.name
