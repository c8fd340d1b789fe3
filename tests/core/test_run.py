import dataclasses
import json

import pytest

import gfsim as api
from gfsim.model.point import Point
from gfsim.runs import runner
from gfsim.runs.catalog import WORKLOADS
from gfsim.runs.plan import resolve
from support.cache import cache_without_results
from support.command import gfsim

SMALL = ("--curve", "B-163", "--isa", "mulgf")


@pytest.mark.parametrize("workload", ["point-mul", "point-mul-base", "point-mul-add", "field-mul"])
def test_json_has_the_fixed_keys_and_its_totals_add_up(workload):
    record = json.loads(gfsim("run", workload, *SMALL, "--json").stdout)
    assert (record["checked"], record["exit_code"]) == (True, 0)
    assert record["start"] == ("warm" if workload == "field-mul" else "cold")
    assert record["mix"]["mulgf"] > 0
    assert sum(record["mix"].values()) == record["instructions"]
    assert sum(record["stalls"].values()) == record["cycles"]
    for key in ("cycles", "instructions"):
        assert sum(function[key] for function in record["functions"]) == record[key]


def test_the_summary_gives_the_cycles_and_the_hottest_function():
    record = api.run("point-mul", curve="B-163", isa="mulgf")
    summary = gfsim("run", "point-mul", *SMALL).stdout
    assert f"{record.cycles:,}" in summary
    assert record.functions[0].name in summary


@pytest.mark.parametrize(
    ("arguments", "environment", "message"),
    [
        (["ecdj"], {}, "Did you mean 'ecdh'?"),
        (["ecdh", "--curve", "B-234"], {}, "B-233"),
        (["ecdh", "--isa", "mulgg"], {}, "Did you mean 'mulgf'?"),
        (["ecdh", "--preset", "fast"], {}, "constant-time, fastest, thesis"),
        (["ecdh", "--machine", "xscal"], {}, "Did you mean 'xscale'?"),
        (["ecdh", "--engine", "spike"], {}, "builtin, gem5, rtl, native"),
        (["ecdh", "--set", "mull=comb"], {}, "Did you mean 'mul'?"),
        (["ecdh", "--set", "mul=fft"], {}, "karatsuba"),
        (["ecdh", "--set", "mul"], {}, "KEY=VALUE"),
        (["ecdh", "--set", "machine.gf.latancy=2"], {}, "Did you mean 'latency'?"),
        (["ecdh", "--engine", "native", "--isa", "mulgf"], {}, "takes no ISA"),
        (["ecdh"], {"GFSIM_RISCV_PREFIX": "absent-"}, "gcc-riscv64-unknown-elf"),
    ],
)
def test_bad_input_names_the_cause_and_the_choices(arguments, environment, message):
    done = gfsim("run", *arguments, **environment)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_the_instruction_limit_holds_for_a_cached_point_too():
    assert gfsim("run", "field-mul", *SMALL).returncode == 0
    done = gfsim("run", "field-mul", *SMALL, "--max-instructions", 100)
    assert done.returncode == 1
    assert "100" in done.stderr


def test_a_wrong_output_is_never_a_data_point(tmp_path, monkeypatch):
    monkeypatch.setenv("GFSIM_CACHE", str(cache_without_results(tmp_path / "cache")))
    kind = type(WORKLOADS["field-mul"])
    trial = kind.trial
    monkeypatch.setattr(kind, "trial", lambda *a: dataclasses.replace(trial(*a), expected="00"))
    with pytest.raises(api.RunError, match="wrong result"):
        api.run("field-mul", curve="B-163", isa="mulgf")
    assert not list(tmp_path.glob("cache/records/*.json"))


def test_the_folder_and_the_environment_change_nothing(tmp_path):
    cache = cache_without_results(tmp_path / "mon café" / "cache")
    elsewhere = gfsim(
        "run", "field-mul", *SMALL, "--json", cwd=cache, GFSIM_CACHE=cache, X="y" * 99
    )
    assert json.loads(elsewhere.stdout) == json.loads(
        gfsim("run", "field-mul", *SMALL, "--json").stdout
    )


def test_whatever_decides_a_result_changes_its_key():
    first = Point("field-mul", "B-163", "mulgf")
    others = [
        {"workload": "field-sqr"},
        {"curve": "B-233"},
        {"isa": "mlagf"},
        {"preset": "thesis"},
        {"machine": "rv64"},
        {"seed": 2},
        {"settings": {"cflags": "-O1"}},
        {"settings": {"machine.gf.latency": "5"}},
    ]
    points = [first, *(dataclasses.replace(first, **change) for change in others)]
    assert len({runner.ready(resolve(point)).key for point in points}) == len(points)


def test_machines_and_seeds_share_a_build():
    points = (Point("field-mul", "B-163"), Point("field-mul", "b163", machine="xscale-1k", seed=7))
    assert len({runner.prepare(resolve(point)) for point in points}) == 1


def test_an_edited_header_is_compiled_again(tmp_path):
    folder = tmp_path / "mon café #1 $x"
    folder.mkdir()
    (folder / "main.c").write_text('#include <stdio.h>\n#include "n.h"\nint main() { puts(N); }\n')
    for text in ("one", "two"):
        (folder / "n.h").write_text(f'#define N "{text}"\n')
        assert api.run(folder / "main.c").stdout == f"{text}\n"


def test_an_option_of_another_workload_is_noted():
    record = api.run("field-mul", curve="B-163", isa="mulgf", settings={"scalar": "naf"})
    assert record.settings == {}
    assert "The option scalar has no effect on field-mul." in record.notes


def test_list_and_doctor():
    listing = gfsim("list").stdout
    assert {"ss1223", "bn254n"} <= set(listing.split())
    assert all(name in listing for name in ("ecdsa-sign", "sect571r1", "xscale-1k", "karatsuba"))
    assert gfsim("doctor").returncode == 0
    broken = gfsim("doctor", GFSIM_RISCV_PREFIX="absent-")
    assert (broken.returncode, broken.stderr) == (1, "gfsim: not ready: RISC-V compiler.\n")
