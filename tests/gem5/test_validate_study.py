"""The figures of the validate experiment, from made-up records."""

from collections import Counter

import pytest

from gfsim.analysis.results import load_results
from gfsim.analysis.studies import validate
from gfsim.support.errors import InputError
from gfsim.sweeps.experiment import load_experiment
from support.records import record, write_sweep

# Label, workload, ISA, and the cycles on the builtin engine and in gem5.
POINTS = [
    ("working", "ecdh", "base", 1020, 1000),
    ("working", "ecdh", "mulgf", 240, 250),
    ("held-out", "ecdsa-sign", "base", 2000, 2000),
    ("held-out", "ecdsa-sign", "mulgf", 550, 500),
]


def results(folder, engines):
    records = [
        record(cycles, label=label, workload=workload, isa=isa, engine=engine)
        for label, workload, isa, *both in POINTS
        for engine, cycles in zip(engines, both, strict=False)
    ]
    return load_results(write_sweep(folder, records))


def test_working_and_held_out_points_are_summed_up_apart(tmp_path):
    agreement, _ = validate.sections(results(tmp_path, ("builtin", "gem5")))
    rows = {row[0]: row[1:] for row in agreement.items[1].rows}
    assert rows["working"] == ["2", "3.00%", "4.00%", "1", "6.25%", "6.25%"]
    assert rows["held-out"] == ["2", "5.00%", "10.00%", "1", "9.09%", "9.09%"]
    assert rows["all"][:3] == ["4", "4.00%", "10.00%"]


def test_records_of_one_engine_are_refused(tmp_path):
    with pytest.raises(InputError, match="no point has run on both"):
        validate.sections(results(tmp_path, ("builtin",)))


def test_a_third_of_the_points_is_held_out_with_workloads_of_its_own():
    points = [each for each in load_experiment("validate").points() if each.engine == "gem5"]
    assert Counter(each.label for each in points) == {"working": 48, "held-out": 24}
    labels = {(each.workload, each.label) for each in points}
    assert len(labels) == len({workload for workload, _ in labels})
