"""A figure is drawn once, by whichever process, and never stands in for another."""

import pytest

from gfsim.analysis.figures import Chart, make_chart
from gfsim.analysis.report import write_report
from gfsim.analysis.results import load_results
from gfsim.model.report_spec import FigureSpec
from support.command import gfsim
from support.records import grid, write_sweep

RECORDS = grid(isa=["base", "mulgf"])
REPORT = {"figure": [{"name": "cycles"}, {"name": "speedup", "metric": "speedup"}]}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GFSIM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def figures_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("figures/*")}


def test_figures_are_the_same_drawn_cached_damaged_or_with_no_cache(tmp_path, cache, monkeypatch):
    def reported(name):
        write_report(write_sweep(tmp_path / name, RECORDS, report=REPORT))
        return figures_in(tmp_path / name)

    assert gfsim("report", write_sweep(tmp_path / "first", RECORDS, report=REPORT)).returncode == 0
    first = figures_in(tmp_path / "first")
    assert len(first) == 8
    with monkeypatch.context() as patch:
        patch.delattr(Chart, "figure")
        assert reported("cached") == first
    next(cache.glob("figures/*.png")).write_bytes(b"")
    assert reported("damaged") == first
    monkeypatch.setenv("GFSIM_CACHE", str(tmp_path / "first/report.html"))
    assert reported("uncached") == first


def test_the_same_numbers_shown_otherwise_are_drawn_anew(tmp_path):
    results = load_results(write_sweep(tmp_path, RECORDS))
    make_chart(results, FigureSpec()).cached_files()
    assert make_chart(results, FigureSpec()).is_drawn()
    for change in ({"log": True}, {"series": "isa"}, {"width": "acm-single"}):
        assert not make_chart(results, FigureSpec(**change)).is_drawn()
