"""A damaged cache entry is made again, and a damaged file among the results is named."""

import json
from types import SimpleNamespace

import pytest

import gfsim as api
from gfsim.runs.runner import artifact_folder
from gfsim.support.cache import cached_value
from support.cache import cache_without_results
from support.command import gfsim
from support.records import grid, write_sweep
from support.sweeps import latency_experiment, records_in, sweep_without_report

WRITER = '#include <stdio.h>\nint main(void) { fputs("kept", fopen("made", "w")); puts("1"); }'


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data.replace(b"1", b"2")])
def test_whatever_is_damaged_in_the_cache_the_result_is_the_same(tmp_path, monkeypatch, damage):
    cache = cache_without_results(tmp_path / "cache")
    for kind in ("objects", "headers", "code", "reference"):
        (cache / kind).unlink(missing_ok=True)
    monkeypatch.setenv("GFSIM_CACHE", str(cache))
    (tmp_path / "p.c").write_text(WRITER)

    def results():
        own, shipped = api.run(tmp_path / "p.c"), api.run("field-sqr", curve="B-163", isa="zbc")
        made = (artifact_folder(own.key) / "made").read_text()
        return own, shipped, made, cached_value("reference", "value", lambda: 1)

    expected = results()
    # The engine's folder is a link into the usual cache, which other tests are using.
    owned = [folder for folder in cache.iterdir() if not folder.is_symlink()]
    for path in (path for folder in owned for path in folder.rglob("*") if path.is_file()):
        if path.suffix != ".sum":
            path.write_bytes(damage(path.read_bytes()))
    assert results() == expected
    (artifact_folder(expected[0].key) / "made").write_text("lost")
    assert results() == expected


@pytest.mark.parametrize("content", [b"", b"\xff\0", b"[1]", b'{"cycles": 1}'])
@pytest.mark.parametrize("pattern", ["records/*.json", "sweep.json", ".report-files.json"])
def test_a_damaged_file_among_the_results_is_named(tmp_path, pattern, content):
    from gfsim.analysis.report import write_report

    write_sweep(tmp_path, grid(isa="base"), report={"table": [{}], "study": "sensor"})
    (tmp_path / ".report-files.json").write_text("[]")
    path = next(tmp_path.glob(pattern))
    path.write_bytes(content)
    with pytest.raises(api.InputError, match=str(path)):
        write_report(tmp_path)


def test_a_sweep_names_a_damaged_record_and_makes_it_again(tmp_path, caplog):
    experiment, out = latency_experiment(tmp_path, 2), tmp_path / "out"
    sweep_without_report(experiment, out)
    expected = records_in(out)
    cut, altered = out.glob("records/*.json")
    cut.write_text("{")
    altered.write_text(json.dumps(expected[altered.name] | {"cycles": 1}))
    sweep_without_report(experiment, out)
    assert records_in(out) == expected
    assert f"{cut} was damaged" in caplog.text


def test_a_write_that_fails_names_its_file(tmp_path):
    write_sweep(tmp_path, grid(isa=["base", "zbc"], seed=list(range(40))))
    done = gfsim("report", tmp_path, file_size_limit=4096)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert str(tmp_path / "results.csv") in done.stderr


def test_a_damaged_file_in_the_cache_does_not_replace_the_sweeps_copy(tmp_path, monkeypatch):
    monkeypatch.setenv("GFSIM_CACHE", str(cache_without_results(tmp_path / "cache")))
    (tmp_path / "p.c").write_text(WRITER)
    (tmp_path / "e.toml").write_text('[sweep]\nworkload = "p.c"')
    for _ in range(2):
        sweep_without_report(tmp_path / "e.toml", tmp_path / "out")
        assert [path.read_text() for path in tmp_path.glob("out/records/*/made")] == ["kept"]
        next(tmp_path.glob("cache/records/*/made")).write_text("lost")


def test_a_native_program_does_not_start_on_a_nearly_full_disk(tmp_path, monkeypatch):
    (tmp_path / "p.c").write_text(WRITER)
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1 << 20))
    with pytest.raises(OSError, match=r"No space left.*gfsim-"):
        api.run(tmp_path / "p.c", engine="native")
