"""A missing or an unlike point never passes silently into a figure."""

import pytest

from gfsim.analysis.figures import make_chart
from gfsim.analysis.results import load_results
from gfsim.cli import plot
from gfsim.model.record import MissingPoint
from gfsim.model.report_spec import FigureSpec
from gfsim.support.errors import InputError
from support.records import DEFAULTS, grid, record, write_sweep

OWN_PROGRAM = {"curve": None, "constant_time": None}


@pytest.fixture
def chart(tmp_path):
    def make(records, failed=(), finished=True, **spec):
        axes = ({key: str(value) for key, value in (DEFAULTS | one).items()} for one in failed)
        missing = [MissingPoint(point="", reason="", axes=each) for each in axes]
        write_sweep(tmp_path, records, failed=missing, finished=finished)
        return make_chart(load_results(tmp_path), FigureSpec(**spec))

    return make


def test_no_point_stands_in_for_a_failed_baseline(chart):
    records = [record(600), record(200, isa="zbc"), record(300, isa="zbc", mul="comb")]
    drawn = chart(records, [{"mul": "comb"}], metric="speedup", where={"isa": "zbc"})
    assert list(drawn.data["speedup"]) == [3]
    assert "1 of the sweep's points failed" in drawn.figure().get_supxlabel()


def test_a_baseline_that_leaves_an_option_to_the_preset_says_so(chart):
    drawn = chart([record(600), record(300, isa="zbc", mul="comb")], metric="speedup")
    assert "with all else the same but multiplication." in drawn.caption


def test_a_failure_outside_the_filter_is_no_gap(chart):
    drawn = chart([record()], [{"workload": "ecdsa-sign"}], where={"workload": "ecdh"})
    assert "failed" not in drawn.caption


def test_an_unfinished_sweep_says_so(chart):
    assert "has not finished" in chart([record()], finished=False).caption


def test_equally_many_points_are_not_the_same_points(chart):
    records = grid(curve=["B-163", "B-233"]) + grid(isa="zbc", curve=["B-163", "B-283"])
    assert "do not all cover the same points" in chart(records, mean="curve").caption


def test_bars_over_unlike_curves_get_no_mean(chart):
    records = grid(curve=["B-163", "B-233", "B-283"])
    records += grid(isa="zbc", curve=["B-163", "B-233"]) + grid(
        isa="mulgf", curve=["B-163", "B-283"]
    )
    drawn = chart(records, metric="speedup", where={"isa": ["zbc", "mulgf"]})
    assert "geomean" not in set(drawn.data["curve"])


@pytest.mark.parametrize(
    ("axis", "kind"),
    [("stdin", OWN_PROGRAM), ("files", OWN_PROGRAM), ("nonce", {}), ("count_ops", {})],
)
def test_a_baseline_does_the_same_task(chart, axis, kind):
    records = [record(600), record(200, isa="zbc"), record(10, isa="zbc", **{axis: "other"})]
    records = [each.model_copy(update=kind) for each in records]
    assert list(chart(records, metric="speedup", where={"isa": "zbc"}).data["speedup"]) == [3]


@pytest.mark.parametrize("unit", ["gf", "crc"])
def test_software_serves_for_every_setting_of_an_added_unit(chart, unit):
    axis = f"machine.{unit}.latency"
    records = [record(600, **{axis: "1"})]
    records += [record(100 * latency, isa="zbc", **{axis: str(latency)}) for latency in (1, 3)]
    drawn = chart(records, metric="speedup", where={"isa": "zbc"})
    assert list(drawn.data["speedup"]) == pytest.approx([6, 2])


def test_a_label_names_its_blocks_isa_but_not_another_task(chart):
    records = [record(600, label="software"), record(200, label="ours", isa="zbc", mul="comb")]
    records.append(record(10, label="ours", isa="zbc", mul="comb", curve="B-163"))
    drawn = chart(records, metric="speedup", baseline={"label": "software"})
    assert list(drawn.data["speedup"]) == [1, 3]


def test_a_log_scale_hides_no_value(chart):
    with pytest.raises(InputError, match="zero or less"):
        chart(grid(isa=["base", "zbc"]), metric="saving", log=True)


def test_a_plot_replaces_an_earlier_plot_and_nothing_else(tmp_path):
    write_sweep(tmp_path, [record()])
    (tmp_path / "data.csv").write_text("mine")
    with pytest.raises(InputError, match="would replace"):
        plot.command(tmp_path, output=tmp_path / "data.pdf")
    assert (tmp_path / "data.csv").read_text() == "mine"
    for metric in ("cycles", "cpi"):
        plot.command(tmp_path, metric=metric, output=tmp_path / "figure")
        assert (tmp_path / "figure.csv").read_text().startswith(metric)
