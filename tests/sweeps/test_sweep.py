import csv
import errno
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import gfsim as api
from gfsim.sweeps.store import open_store
from support.cache import cache_without_results
from support.command import GFSIM, gfsim
from support.sweeps import latency_experiment, records_in, sweep_without_report, wait_until

POINTS = 40


@pytest.fixture
def experiment(tmp_path):
    return latency_experiment(tmp_path, POINTS)


@pytest.fixture
def expected(tmp_path, experiment, monkeypatch):
    """The records of an undisturbed sweep. What follows starts from a cache without them."""
    sweep_without_report(experiment, tmp_path / "undisturbed")
    monkeypatch.setenv("GFSIM_CACHE", str(cache_without_results(tmp_path / "cache")))
    records = records_in(tmp_path / "undisturbed")
    assert len({record["cycles"] for record in records.values()}) > POINTS // 2
    return records


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_the_same_sweep_finishes_an_interrupted_one(tmp_path, experiment, expected, stop):
    out = tmp_path / "out"
    with subprocess.Popen(
        [GFSIM, "sweep", experiment, "-o", out, "-j", "1"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell's background jobs inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_until(lambda: records_in(out))
        os.killpg(process.pid, stop)
        assert b"Traceback" not in process.stderr.read()
    finished = {path: path.stat().st_ino for path in out.glob("records/*.json")}
    assert 0 < len(finished) < POINTS
    assert not sweep_without_report(experiment, out).failed
    assert records_in(out) == expected
    assert finished == {path: path.stat().st_ino for path in finished}


def test_a_full_disk_stops_the_sweep_and_loses_nothing(tmp_path, experiment, expected):
    out, write_text = tmp_path / "out", Path.write_text

    def write_until_full(path, text, *arguments, **keywords):
        if len(records_in(out)) < 3 or out not in path.parents:
            return write_text(path, text, *arguments, **keywords)
        write_text(path, text[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch, pytest.raises(OSError, match=f"No space.*{out}"):
        patch.setattr(Path, "write_text", write_until_full)
        sweep_without_report(experiment, out)
    assert len(records_in(out)) == 3
    sweep_without_report(experiment, out)
    assert records_in(out) == expected


def test_two_sweeps_share_a_cache(tmp_path, experiment, expected):
    folders = [tmp_path / "one", tmp_path / "two"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda folder: sweep_without_report(experiment, folder), folders))
    assert [records_in(folder) for folder in folders] == [expected, expected]


def test_two_sweeps_do_not_share_a_folder(tmp_path, experiment):
    with open_store(tmp_path / "out"), pytest.raises(api.InputError, match="another sweep"):
        sweep_without_report(experiment, tmp_path / "out")


def test_outdated_records_are_kept_out_of_the_results(tmp_path):
    out, machine = tmp_path / "out", tmp_path / "mine.toml"
    study = '[sweep]\nworkload = "field-mul"\ncurve = "B-163"\nisa = "mulgf"\nmachine = "mine.toml"'
    for latency, seeds in ((3, [1, 2]), (9, [1])):
        machine.write_text(f'extends = "xscale"\nunits.gf.latency = {latency}')
        (tmp_path / "study.toml").write_text(f"{study}\nseed = {seeds}")
        sweep_without_report(tmp_path / "study.toml", out)
    (record,) = records_in(out).values()
    assert record["provenance"]["machine"]["units"]["gf"]["latency"] == 9
    assert len(list(out.glob("superseded/*.json"))) == 2


def test_a_failed_point_stops_no_other(tmp_path):
    folder = tmp_path / "mes études"
    folder.mkdir()
    (folder / "fails.c").write_text("int main(void) { return 3; }\n")
    (folder / "study.toml").write_text(
        '[sweep]\nworkload = ["fails.c", "field-mul"]\ncurve = "B-163"\nisa = "mulgf"'
    )
    done = gfsim("sweep", folder / "study.toml", "-o", folder / "out")
    assert done.returncode == 1
    assert "1 of 2 points failed" in done.stderr
    assert "exited with status 3" in (folder / "out" / "report.html").read_text()
    with (folder / "out" / "results.csv").open() as file:
        assert [row["workload"] for row in csv.DictReader(file)] == ["field-mul"]


def test_the_python_api_goes_from_a_sweep_to_a_figure(tmp_path):
    axes = {"workload": "field-mul", "curve": "B-163", "isa": ["base", "mulgf"]}
    results = api.sweep({"sweep": axes}, tmp_path)
    cycles = [api.run("field-mul", curve="B-163", isa=isa).cycles for isa in axes["isa"]]
    assert list(results["cycles"]) == list(api.load_results(tmp_path)["cycles"]) == cycles
    figure = api.figure(tmp_path, kind="bars", x="isa")
    assert len(figure.axes[0].patches) == 2
