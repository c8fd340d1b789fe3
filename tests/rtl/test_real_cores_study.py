"""The figures of the real-cores experiment, from made-up records."""

from collections import Counter

from gfsim.analysis.results import load_results
from gfsim.analysis.studies import real_cores
from gfsim.sweeps.experiment import load_experiment
from support.records import record, write_sweep


def priced(cycles, isa, engine, area=None, energy=None, core="ibex"):
    made = record(cycles, label="instructions", isa=isa, engine=engine, machine=f"{core}-{isa}")
    made.provenance.machine = {"rtl": core}
    return made.model_copy(update={"area": area, "energy": energy})


def test_each_core_has_its_own_baseline_and_the_rtls_cycles_where_it_ran(tmp_path):
    records = [
        record(1010, label="working", engine="builtin"),
        record(1000, label="working", engine="rtl"),
        priced(8000, "base", "rtl", 100, 8e-6),
        priced(1000, "zbc", "rtl", 110, 2e-6),
        priced(2000, "zbc", "builtin", 110, 4e-6),
        priced(3000, "base", "builtin", core="cva6"),
        priced(1000, "zbc", "builtin", core="cva6"),
    ]
    agreement, instructions, _ = real_cores.sections(load_results(write_sweep(tmp_path, records)))
    assert agreement.items[1].rows[-1][:3] == ["all", "1", "1.00%"]
    table, chart = instructions.items
    assert [(row[0], row[3], *row[5:]) for row in table.rows] == [
        ("ibex", "8,000", "0.0%", "0.0%"),
        ("ibex", "1,000", "10.0%", "75.0%"),
        ("cva6", "3,000", "–", "–"),
        ("cva6", "1,000", "–", "–"),
    ]
    bars = [[bar.get_height() for bar in axes.patches] for axes in chart.figure().axes]
    assert [[round(height) for height in panel] for panel in bars] == [[8, 3], [10], [75]]


def test_a_third_of_the_points_is_held_out_with_workloads_of_its_own():
    points = load_experiment("real-cores").points()
    points = [each for each in points if each.engine == "rtl" and each.label != "instructions"]
    assert Counter(each.label for each in points) == {"working": 48, "held-out": 24}
    labels = {(each.workload, each.label) for each in points}
    assert len(labels) == len({workload for workload, _ in labels})
