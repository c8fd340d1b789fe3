"""What users wrote for a release, or stored with it, keeps working.

Each folder here is named after a release's commit, which wrote all the records and outputs in it.
They are never edited: where one of these tests fails, gfsim has to change, unless the release
was wrong.
"""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

import gfsim as api
from gfsim.cli import app
from support.command import gfsim
from support.sweeps import records_in, sweep_without_report

RELEASE = Path(__file__).with_name("53ba6a0")
STORED = sorted(RELEASE.glob("**/records/*.json"))
# Counts that a release had wrong, by workload and machine. In 53ba6a0 an instruction's further
# issue slots shifted the fetch groups after it, so that more ports could cost cycles.
CORRECTED = {("loop.S", "whole"): {"cycles": 6466, "stalls": {"icache": 0}}}


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(RELEASE, tmp_path / "project")


def lost(old, new, place=""):
    """The places at which `new` does not hold what `old` does. It may hold more."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = [(key, value, new.get(key, KeyError)) for key, value in old.items()]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = zip(range(len(old)), old, new, strict=True)
    else:
        return [] if old == new else [f"{place}: {old!r} became {new!r}"]
    return [each for key, a, b in pairs for each in lost(a, b, f"{place}/{key}")]


def keys_of(value):
    if isinstance(value, list):
        return keys_of(value[0]) if value else None
    return {key: keys_of(each) for key, each in value.items()} if isinstance(value, dict) else None


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem[:40])
def test_a_record_opens_whole(path):
    stored = json.loads(path.read_text())
    assert lost(stored, api.Record.model_validate(stored).model_dump(mode="json")) == []


def test_stored_records_can_be_compared():
    done = gfsim("compare", RELEASE / "records/builtin.json", RELEASE / "records/native.json")
    assert done.returncode == 0
    assert (
        f"{json.loads((RELEASE / 'records/builtin.json').read_text())['cycles']:,}" in done.stdout
    )


def test_a_sweeps_folder_gives_its_table_and_its_figure_again(project):
    assert gfsim("report", project / "sweep").returncode == 0
    assert (
        lost(rows_of(RELEASE / "sweep/results.csv"), rows_of(project / "sweep/results.csv")) == []
    )
    assert (project / "sweep/figures/speedup.pdf").is_file()


def test_every_kind_of_file_still_runs_and_means_the_same(project):
    old = records_in(project / "sweep")
    assert not sweep_without_report(project / "experiment.toml", project / "sweep").failed
    new = records_in(project / "sweep")
    assert new.keys() == old.keys()
    for name, before in old.items():
        after = new[name]
        for key, right in CORRECTED.get((before["workload"], before["machine"]), {}).items():
            before[key] = before[key] | right if isinstance(right, dict) else right
        kept = ["workload", "curve", "isa", "preset", "machine", "engine", "seed", "label"]
        kept += ["format", "settings", "stdout", "checked", "constant_time", "repetitions"]
        # Elsewhere the compiler has a say in the counts.
        if before["workload"] == "loop.S":
            kept += ["cycles", "instructions", "mix", "mnemonics", "stalls", "dcache", "predictor"]
        assert lost({key: before[key] for key in kept}, after, name) == []
        assert lost(before["provenance"]["machine"], after["provenance"]["machine"], name) == []
        for counts in ("mix", "mnemonics"):
            del before[counts]
        assert lost(keys_of(before | {"notes": []}), keys_of(after | {"notes": []}), name) == []
    superseded = [json.loads(path.read_text()) for path in project.glob("sweep/superseded/*.json")]
    assert sorted(each["key"] for each in superseded) == sorted(r["key"] for r in old.values())


def test_the_python_client(project):
    command = [sys.executable, "clients/client.py", "out"]
    output = subprocess.run(command, cwd=project, stdout=subprocess.PIPE, text=True, check=True)
    assert output.stdout == (RELEASE / "clients/client.py.out").read_text()


@pytest.mark.parametrize(
    ("client", "curve"), [("client.c", "K-163"), ("x25519_client.c", "x25519")]
)
def test_the_c_clients(client, curve, tmp_path):
    assert gfsim("library", "--curve", curve, "-o", tmp_path).returncode == 0
    source = RELEASE / "clients" / client
    subprocess.run(["cc", "-Werror", source, "-I.", "-L.", "-lgfsim"], cwd=tmp_path, check=True)
    output = subprocess.run([tmp_path / "a.out"], stdout=subprocess.PIPE, text=True, check=True)
    assert output.stdout == source.with_suffix(".c.out").read_text()


def test_every_command_keeps_its_flags():
    for name, flags in json.loads((RELEASE / "commands.json").read_text()).items():
        command = typer.main.get_command(app)
        for word in name.split():
            command = command.commands[word]
        assert set(flags) <= {flag for each in command.params for flag in each.opts}, name
