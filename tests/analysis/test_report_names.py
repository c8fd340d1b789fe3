"""A fault in an experiment's [report] is found before any point runs."""

from pathlib import Path

import pytest

from gfsim.support.errors import InputError
from gfsim.sweeps.experiment import parse_experiment
from gfsim.sweeps.survey import survey
from support.command import gfsim

SWEEP = {"workload": "field-mul", "isa": ["base", "mulgf"], "machine.icache.size": ["1 KiB", 2048]}


def check(report):
    experiment = parse_experiment({"sweep": SWEEP, "report": report}, "s", "s.toml", Path())
    return survey(experiment, need_tools=False)


@pytest.mark.parametrize(
    ("report", "message"),
    [
        ({"baseline": {"iza": "base"}}, "baseline: unknown axis 'iza'. Did you mean 'isa'"),
        ({"baseline": {"isa": "zbc"}}, "unknown isa 'zbc'.* base, mulgf"),
        ({"figure": [{"serie": "isa"}]}, "Did you mean 'series'"),
        ({"figure": [{}, {"x": "curv"}]}, "figure 2: unknown axis 'curv'"),
        ({"figure": [{"name": "a", "panels": "mul"}]}, "figure a: unknown axis 'mul'"),
        ({"figure": [{"metric": "sped-up"}]}, "Did you mean 'speedup'"),
        ({"figure": [{"metric": "ratio", "of": "size.code"}]}, "Did you mean 'sizes.code'"),
        ({"figure": [{"kind": "pareto", "x": "isa"}]}, "unknown metric 'isa'"),
        ({"figure": [{"where": {"curve": "B-163"}}]}, "unknown curve 'B-163'"),
        ({"figure": [{"where": {"seed": 2}}]}, "unknown seed '2'"),
        ({"table": [{"mean": "workloads"}]}, "table 1: unknown axis 'workloads'"),
        ({"table": [{"columns": "baseline"}]}, "unknown axis 'baseline'"),
        ({"table": [{"rows": "isa", "columns": "ISA"}]}, "used twice"),
    ],
)
def test_a_misspelt_name_is_refused(report, message):
    with pytest.raises(InputError, match=rf"s\.toml: report.*{message}"):
        check(report)


def test_any_spelling_of_a_right_name_passes():
    where = {"Curve": "sect233r1", "machine": {"icache": {"size": "2 kB"}}, "seed": 1, "label": ""}
    table = {"metric": ["Speedup", "stalls.branch"], "columns": "baseline", "where": where}
    assert len(check({"table": [table]}).names) == 4


def test_nothing_runs_before_the_refusal(tmp_path):
    (tmp_path / "s.toml").write_text('[sweep]\nworkload = "ecdh"\n[[report.figure]]\nx = "curv"\n')
    done = gfsim("sweep", "s.toml", "-o", "out", cwd=tmp_path)
    assert (done.returncode, "Did you mean 'curve'" in done.stderr) == (2, True)
    assert not (tmp_path / "out").exists()
