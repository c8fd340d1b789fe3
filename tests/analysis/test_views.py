"""The numbers in figures and tables. support.records gives each axis value a known factor."""

import math

import pytest

from gfsim.analysis.figures import make_chart
from gfsim.analysis.results import load_results
from gfsim.analysis.tables import make_table
from gfsim.model.report_spec import FigureSpec, TableSpec
from gfsim.support.errors import InputError
from support.records import grid, record, write_sweep

PRESETS = ["thesis", "constant-time", "fastest"]


@pytest.fixture
def chart(tmp_path):
    def make(records, **spec):
        return make_chart(load_results(write_sweep(tmp_path, records)), FigureSpec(**spec))

    return make


def values(chart, metric, *axes):
    return chart.data.set_index(list(axes))[metric].to_dict()


def test_a_gain_over_slow_software_stands_beside_the_fair_ones(chart):
    records = grid(isa=["base", "zbc", "mulgf"], preset=PRESETS)
    drawn = chart(records, metric="speedup", where={"preset": "thesis", "isa": "mulgf"})
    assert values(drawn, "speedup", "baseline") == pytest.approx(
        {"base, same preset": 4, "best software": 4 / 5, "Zbc": 4 / 3}
    )


@pytest.mark.parametrize("preset", ["thesis", "generic"])
def test_without_the_fair_baselines_the_picture_itself_warns(chart, preset):
    drawn = chart(grid(isa=["base", "mulgf"], preset=preset), metric="speedup")
    note = " ".join(drawn.figure().get_supxlabel().split())
    assert f"slow software of the {preset} preset" in note
    assert "Not compared with best software" in note
    assert "Not compared with Zbc" in note


def test_constant_time_code_meets_constant_time_software(chart):
    drawn = chart(
        grid(isa=["base", "mulgf"], preset=PRESETS),
        metric="speedup",
        baseline={"isa": "base", "preset": "fastest"},
        where={"preset": "constant-time", "isa": "mulgf"},
    )
    assert values(drawn, "speedup", "baseline") == pytest.approx(
        {"base, fastest": 2, "best software": 4}
    )


def test_a_baseline_must_share_the_memory_but_not_the_multiplier(chart):
    records = [
        record(600, isa="base"),
        record(200, isa="mulgf", **{"machine.gf.latency": "1"}),
        record(300, isa="mulgf", **{"machine.gf.latency": "5"}),
        record(100, isa="mulgf", **{"machine.memory.latency": "1"}),
    ]
    drawn = chart(records, metric="speedup", where={"isa": "mulgf"})
    assert values(drawn, "speedup", "machine.gf.latency") == {"1": 3, "5": 2}
    assert "1 of 3 values lack a baseline" in drawn.caption


def test_a_baseline_with_the_same_option_is_preferred(chart):
    records = [record(600, isa="base"), record(900, isa="base", mul="comb")]
    records += [record(300, isa="mulgf", mul=mul) for mul in ("comb", "karatsuba")]
    drawn = chart(records, metric="speedup", where={"isa": "mulgf"})
    assert values(drawn, "speedup", "mul") == pytest.approx({"comb": 3, "karatsuba": 2})


@pytest.mark.parametrize("kind", ["bars", "line", "heatmap", "mix", "profile", "cpi"])
def test_an_axis_that_was_not_named_is_shown_and_never_averaged(chart, kind):
    records = grid(curve=["B-163", "B-233"], isa=["base", "mulgf"], mul=["comb", "schoolbook"])
    drawn = chart(records, kind=kind, x="curve")
    assert list(drawn.data["points"]) == [1] * 8
    assert {"isa", "mul"} <= set(drawn.data)


def test_means_are_geometric_and_a_saving_follows_the_mean_ratio(chart):
    records = [record(800, isa="base", curve=curve) for curve in ("B-163", "B-233")]
    records += [record(400, isa="zbc", curve="B-163"), record(100, isa="zbc", curve="B-233")]
    assert values(chart(records, metric="speedup"), "speedup", "isa", "curve")[
        "zbc", "geomean"
    ] == pytest.approx(4)
    saving = chart(records, metric="saving", mean="curve")
    assert values(saving, "saving", "isa") == pytest.approx({"base": 0, "zbc": 75})
    assert "Geometric mean over curve (B-163, B-233)" in saving.caption


def test_a_setting_that_only_some_workloads_have_does_not_split_their_mean(chart):
    records = [record(100), record(400, workload="ecdsa-sign", message_bytes="32")]
    assert list(chart(records, mean="workload").data["cycles"]) == pytest.approx([200])


def test_a_mean_that_lacks_a_point_says_so(chart):
    records = grid(curve=["B-163", "B-233"], isa=["base", "zbc"])[1:]
    assert "do not all cover the same points" in chart(records, mean="curve").caption


def test_seeds_give_a_mean_and_a_range(tmp_path):
    records = [record(cycles, seed=seed) for seed, cycles in enumerate((1000, 1100, 1500))]
    table = make_table(load_results(write_sweep(tmp_path, records)), TableSpec())
    assert table.rows == [["1,200 (1,000 to 1,500)"]]


def test_only_constant_time_cells_are_marked(tmp_path):
    records = [record(500, mul="comb"), record(700, mul="karatsuba")]
    records[0].constant_time = False
    table = make_table(load_results(write_sweep(tmp_path, records)), TableSpec())
    assert table.rows == [["comb", "500"], ["karatsuba", "†700"]]


def test_the_presets_name_needs_no_mark_unless_it_misleads(chart):
    records = grid(preset=PRESETS, isa=["base", "zbc"])
    assert "†" not in chart(records).caption
    records[2].constant_time = False
    assert "† constant-time" in chart(records).caption


def test_a_users_program_is_not_called_constant_time(chart):
    records = grid(workload="mine.c", isa=["base", "zbc"])
    for each in records:
        each.constant_time = None
    assert "constant-time" not in chart(records, metric="speedup").caption


@pytest.mark.parametrize(("kind", "total"), [("mix", 100), ("profile", 100), ("cpi", 1.25)])
def test_stacks_add_up(chart, kind, total):
    data = chart(grid(isa=["base", "mulgf"], seed=[1, 2]), kind=kind).data
    parts = data.filter(regex=r"^(mix|functions|stalls)\.")
    assert all(math.isclose(row, total) for row in parts.sum(axis=1))


def test_filters_take_any_spelling(chart):
    records = grid(curve=["B-163", "B-233"], **{"machine.icache.size": ["1024", "2048"]})
    drawn = chart(records, where={"Curve": "sect163r2", "machine.icache.size": "2 KiB"})
    assert "B-163" in drawn.caption
    assert list(drawn.data["cycles"]) == [records[1].cycles]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"x": "curv"}, "Did you mean 'curve'"),
        ({"metric": "cycle"}, "Did you mean 'cycles'"),
        ({"where": {"isa": "mulg"}}, "Did you mean 'mulgf'"),
        ({"x": "isa", "series": "isa"}, "used twice"),
        ({"metric": "speedup", "baseline": {"isa": "zbc"}}, "Valid choices: base, mulgf"),
    ],
)
def test_bad_requests_name_the_choices(chart, spec, message):
    with pytest.raises(InputError, match=message):
        chart(grid(isa=["base", "mulgf"]), **spec)


@pytest.mark.parametrize(
    ("seeded", "seeds", "claim"),
    [(True, [1, 2, 3], "Mean of 3 seeds"), (True, [1], "Mean of 1 to 3 seeds"), (False, [1], None)],
)
def test_a_mean_of_seeds_is_claimed_only_for_as_many_inputs(tmp_path, seeded, seeds, claim):
    records = [*grid(isa="base", seed=[1, 2, 3]), *grid(isa="zbc", seed=seeds)]
    write_sweep(tmp_path, [each.model_copy(update={"seeded": seeded}) for each in records])
    caption = make_chart(load_results(tmp_path), FigureSpec(x=["isa"])).caption
    assert claim in caption if claim else "Mean of" not in caption
    assert ("The seed changes no input of ECDH" in caption) != seeded


def test_a_projects_default_is_no_baseline_for_another_value_of_its_option(chart):
    records = [record(100), record(10, isa="zbc"), record(1, isa="zbc", size="small")]
    own = [each.model_copy(update={"curve": None, "constant_time": None}) for each in records]
    assert sorted(chart(own, metric="speedup").data["speedup"]) == [1, 10]
