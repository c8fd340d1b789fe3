from itertools import combinations

import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.text import Text

from gfsim.analysis.drawing.pareto import front
from gfsim.analysis.drawing.style import looks_by_isa, looks_by_name, looks_by_position
from gfsim.analysis.figures import make_chart
from gfsim.analysis.results import load_results
from gfsim.model.report_spec import FigureSpec
from support.records import grid, write_sweep

CURVES = [f"{kind}-{m}" for m in (163, 193, 233, 239, 283, 409, 571) for kind in "KB"]
LATENCY = "machine.gf.latency"
ONE_LATENCY = {LATENCY: "1"}
FIGURES = {
    "two-series": {"metric": "speedup", "where": {"curve": CURVES[:3], **ONE_LATENCY}},
    "curves-across": {"metric": "speedup", "where": ONE_LATENCY, "width": "acm-single"},
    "curves-as-series": {"x": "isa", "series": "curve", "where": ONE_LATENCY, "log": True},
    "line": {"kind": "line", "series": "curve", "where": {"isa": "mulgf"}},
    "heatmap": {"kind": "heatmap", "x": "curve", "series": LATENCY, "where": {"isa": "zbc"}},
    "profile": {"kind": "profile", "where": {"isa": "base", **ONE_LATENCY}},
    "pareto": {"kind": "pareto", "where": {"curve": CURVES[:4], **ONE_LATENCY}},
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    records = grid(curve=CURVES, isa=["base", "zbc", "mulgf"], **{LATENCY: ["1", "2", "8"]})
    return load_results(write_sweep(tmp_path_factory.mktemp("sweep"), records))


def drawn_texts(figure, monkeypatch):
    """Each text that is really drawn, with its box."""
    boxes = []
    draw = Text.draw

    def recording(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            boxes.append((text.get_text(), Text.get_window_extent(text, renderer).padded(-1)))

    monkeypatch.setattr(Text, "draw", recording)
    FigureCanvasAgg(figure).draw()
    return boxes


@pytest.mark.parametrize("name", FIGURES)
def test_no_label_overlaps_or_is_cut(results, name, monkeypatch):
    figure = make_chart(results, FigureSpec(**FIGURES[name])).figure()
    boxes = drawn_texts(figure, monkeypatch)
    assert len(boxes) > 8
    cut = [text for text, box in boxes if not all(figure.bbox.contains(*c) for c in box.corners())]
    overlaps = [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]
    assert (cut, overlaps) == ([], [])


def test_a_figure_saved_by_its_user_has_the_column_width_and_no_type_3_font(results, tmp_path):
    make_chart(results, FigureSpec(**FIGURES["two-series"])).figure().savefig(tmp_path / "a.pdf")
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf
    # IEEEtran's column is 252 TeX points.
    assert b"/MediaBox [ 0 0 251.05" in pdf


def test_a_name_keeps_its_colour_in_any_company():
    alone = looks_by_name(["mulgf", "my_function"])
    among = looks_by_name(["gf_sqr", "my_function", "other", "clmul", "mulgf"])
    assert [look.colour for look in alone] == [among[4].colour, among[1].colour]


ISAS = ["base", "zbc", "mulgf", "mlagf", "zbkb", "zbc+zbkb", "mine", "mulgf+mine"]


@pytest.fixture(scope="module")
def many_isas(tmp_path_factory):
    records = grid(isa=ISAS, **{LATENCY: ["1", "2"]})
    return load_results(write_sweep(tmp_path_factory.mktemp("isas"), records))


def colours_drawn(results, **keys):
    """Of the bars or the marks, in the order of drawing."""
    panels = make_chart(results, FigureSpec(**keys)).figure().axes
    bars = [bar.get_facecolor() for axes in panels for bar in axes.patches]
    lines = [line for axes in panels for line in axes.lines if line.get_marker() != "None"]
    return [to_hex(colour) for colour in bars or [line.get_markerfacecolor() for line in lines]]


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ({"series": "isa", "where": ONE_LATENCY}, ISAS),
        ({"series": [LATENCY, "isa"]}, ISAS * 2),
        ({"x": "isa", "where": ONE_LATENCY}, ISAS),
        ({"kind": "line", "x": LATENCY, "panels": "isa"}, ISAS),
        ({"kind": "line", "x": LATENCY, "where": {"isa": ISAS[5:]}}, ISAS[5:]),
        ({"kind": "line", "x": LATENCY, "where": {"isa": "MULGF"}}, ["mulgf"]),
        ({"kind": "pareto", "where": {"isa": "zbc+zbkb"}}, ["zbc+zbkb"]),
        ({"x": LATENCY, "where": {"isa": "mine"}}, ["mine"] * 2),
    ],
)
def test_an_isa_has_one_colour_in_every_figure(many_isas, keys, shown):
    alone = [to_hex(looks_by_isa([isa])[0].colour) for isa in shown]
    assert sorted(colours_drawn(many_isas, **keys)) == sorted(alone)


def test_isas_are_told_apart_from_each_other_and_from_other_series():
    looks = looks_by_isa([*ISAS, *(f"mine{number}" for number in range(12))])
    colours = [look.colour for look in looks]
    assert len(set(colours[:6])) == 6
    assert not set(colours[:6]) & set(colours[6:])
    assert len({repr(look.patch()) for look in looks}) == len(looks)
    assert len({repr(look.line()) for look in looks}) == len(looks)
    others = looks_by_position(28)
    assert not set(colours) & {look.colour for look in others}
    assert len({repr(look.patch()) for look in others}) == len(others)


def test_fourteen_series_differ_in_greyscale():
    for one, other in combinations(looks_by_position(14), 2):
        hatches_differ = one.patch()["hatch"] != other.patch()["hatch"]
        assert hatches_differ or abs(one.lightness - other.lightness) >= 0.12


def test_the_front_holds_the_points_that_nothing_beats():
    cells = pd.DataFrame({"area": [1, 2, 2, 3, 4], "speedup": [2, 3, 1, 3, 5]})
    assert list(front(cells, "speedup", "area").index) == [0, 1, 4]
    cells = cells.rename(columns={"speedup": "cycles"})
    assert list(front(cells, "cycles", "area").index) == [0, 2]
