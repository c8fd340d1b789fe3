"""The studies that set other authors' tables beside ours, here on made-up native records."""

import os

import pytest

import gfsim
from gfsim.analysis.results import load_results
from gfsim.analysis.studies import aranha, binary_vs_prime, native
from gfsim.analysis.tables import Table
from gfsim.model.target import host_target
from gfsim.sweeps.experiment import load_experiment
from gfsim.sweeps.survey import survey
from support.records import record, write_sweep

pytestmark = pytest.mark.skipif(
    "pclmulqdq" not in host_target().features, reason="the experiments name backend=pclmul"
)


def made_up(name, ticks):
    """A record for each native point of a shipped experiment, with the first seed."""
    for _, plan in survey(load_experiment(name), need_tools=False).plans(simulated=False):
        axes = dict(plan.identity)
        axes |= axes.pop("settings")
        if axes["seed"] == 1:
            more = {"options": dict(plan.options), "counters": {"ticks_per_second": 3e9}}
            yield record(ticks(axes), **axes).model_copy(update=more)


def tables(study, folder, records):
    sections = study.sections(load_results(write_sweep(folder, records)))
    return {item.name: item for each in sections for item in each.items if isinstance(item, Table)}


def test_aranhas_experiment_fills_every_cell_unless_the_host_was_busy(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(2))
    records = list(made_up("aranha", lambda axes: 2000 if axes.get("threads") == "2" else 3000))
    found = tables(aranha, tmp_path / "quiet", records)
    assert len(found) == 9
    assert not [row for table in found.values() for row in table.rows if "–" in row]
    assert all(row[1] == row[2] for row in found["table-3-2"].rows)
    assert found["threads-his-methods"].rows[0] == ["B-233", "3", "2", "1.50", "1.57"]

    busy = {"notes": ["Measure again on an idle host."]}
    records = [each.model_copy(update=busy) if each.cycles == 2000 else each for each in records]
    rows = tables(aranha, tmp_path / "busy", records)["threads-fastest"].rows
    assert {tuple(row[2:]) for row in rows} == {("3", "–", "–")}


def test_operations_a_second_are_the_counters_rate_over_the_ticks(tmp_path):
    records = made_up("native", lambda axes: 300_000 if "openssl" in axes["workload"] else 30_000)
    found = tables(native, tmp_path, records)
    # The speedups are those that the paper prints.
    assert found["table-11"].rows[0] == [
        *("K-163", "10,000", "100,000", "10.0"),
        *("6,587", "67,030", "10.2", "4,129", "34,739", "8.41"),
    ]
    assert found["table-8"].rows[1] == [
        "K-283",
        "100,000",
        "10.0",
        "27,586",
        "4.25",
        "9,026",
        "2.32",
    ]


def test_a_native_record_has_the_counters_rate():
    record = gfsim.run("field-mul", curve="K-163", engine="native")
    assert 1e8 < record.counters["ticks_per_second"] < 1e10


def test_sprenkelss_parts_come_from_the_profile(tmp_path):
    run = gfsim.run("point-mul", curve="curve13318")
    table = binary_vs_prime.breakdown(load_results(write_sweep(tmp_path, [run])))
    assert [row[2] for row in table.rows] == ["72.0", "16.2", "5.1", "3.7", "2.6", "0.4"]
    ours = {row[0]: int(row[3].replace(",", "")) for row in table.rows}
    inclusive = {each.name: each.inclusive_cycles for each in run.functions}
    # 250 of the 258 doublings are outside the table.
    assert ours["Point doubling"] == round(inclusive["complete_double"] * 250 / 258)
    assert 0 < ours["Other"] < 0.01 * run.cycles
