"""A gem5 that is missing, stock, out of date or broken. A shell script stands in for it."""

import json
import shlex
from pathlib import Path

import pytest

from gfsim.engines import load_engine
from gfsim.engines.gem5.binary import find_gem5
from gfsim.engines.gem5.launch import simulate
from gfsim.engines.gem5.overlay import overlay_digest
from gfsim.engines.gem5.system import describe
from gfsim.model.isa import load_isa
from gfsim.model.isa.semantics import instruction_digest
from gfsim.support.errors import InputError, RunError
from support.command import gfsim
from support.gem5 import DEMO, assembly_job
from support.gem5_versions import V24, changed

ENGINE = load_engine("gem5")
STOCK = {"overlay": None, "instructions": {}}
ENDS = """echo '{"cause": "exiting with last active thread context"}' > result.json"""


def digests(isa):
    return {each.mnemonic: instruction_digest(each) for each in load_isa(isa).instructions}


def run(**more):
    job = assembly_job("nop", **more)
    return simulate(find_gem5(), describe(job.machine, job.isa, patched=True).spec, job)


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    def install(simulation="exit 1", **differences):
        identity = {"version": "24.0.0.1", "riscv": True, "overlay": overlay_digest()}
        identity |= {"instructions": digests("mlagf"), "offer": V24, **differences}
        answer = shlex.quote(f"gfsim-identity {json.dumps(identity)}")
        path = tmp_path / "gem5.opt"
        path.write_text(
            f'#!/bin/sh\ncase "$*" in *identify.py) echo {answer}; exit;; esac\n{simulation}\n'
        )
        path.chmod(0o755)
        monkeypatch.setenv("GEM5", str(path))
        return path

    return install


def test_gem5_is_found_on_the_path_unless_the_variable_names_another(stand_in, monkeypatch):
    path = stand_in()
    monkeypatch.setenv("PATH", str(path.parent))
    monkeypatch.delenv("GEM5")
    assert find_gem5().path == path
    monkeypatch.setenv("GEM5", str(path.parent))
    with pytest.raises(InputError, match=r"\$GEM5 is .* which is not a program"):
        find_gem5()


def test_a_missing_gem5_is_bad_input_with_a_remedy(tmp_path):
    done = gfsim("run", "field-mul", "--engine", "gem5", GEM5=tmp_path / "nothing")
    assert done.returncode == 2
    assert "Set $GEM5 to your own gem5 binary" in " ".join(done.stderr.split())


def test_the_diagnosis_tells_missing_stock_patched_and_out_of_date_apart(stand_in, monkeypatch):
    stand_in()
    assert "patched for Zbc, mulgf, mlagf" in ENGINE.diagnose()
    stand_in(**STOCK)
    assert ", stock" in ENGINE.diagnose()
    stand_in(overlay="older")
    with pytest.raises(InputError, match="out of date: another version of gfsim"):
        ENGINE.diagnose()
    monkeypatch.delenv("GEM5")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="gem5 is missing"):
        ENGINE.diagnose()


@pytest.mark.parametrize(
    ("identity", "isa", "message"),
    [
        (STOCK, "mulgf", "stock gem5, so it lacks mulgf. Run `gfsim gem5 patch DIR`"),
        (STOCK, "zbc", "one-cycle ALU operations"),
        (STOCK, "zkne", "aes32esi and its like as one-cycle ALU operations"),
        ({}, "rv64gc_zacas_zfa", "gem5 24.0.0.1 is not known to have zacas, zfa"),
        ({}, "zfinx", "is not known to have zfinx"),
        ({"overlay": "older"}, "base", "out of date"),
        ({}, DEMO, r"patched without xorsh. Run `gfsim gem5 patch DIR --isa .*xdemo.toml"),
        ({"instructions": {"mulgf": "older"}}, "mulgf", "mulgf has changed since it was patched"),
        ({"riscv": False}, "base", "built without RISC-V"),
    ],
)
def test_a_gem5_that_would_run_the_isa_wrongly_is_refused(stand_in, identity, isa, message):
    stand_in(**identity)
    with pytest.raises(InputError, match=message):
        find_gem5().require(load_isa(isa))


def test_a_gem5_without_a_parameter_is_refused_before_it_runs(stand_in):
    stand_in(offer=changed(V24, SimpleBTB="-tagBits"))
    for attempt in (run, ENGINE.diagnose):
        with pytest.raises(InputError, match=r"lacks SimpleBTB\.tagBits, which gfsim must set"):
            attempt()


def test_changed_semantics_need_a_new_build_and_a_changed_unit_does_not(stand_in, tmp_path):
    stand_in(instructions=digests(DEMO))
    edited = tmp_path / "edited.toml"
    edited.write_text(Path(DEMO).read_text().replace('unit = "alu"', 'unit = "gf"'))
    find_gem5().require(load_isa(str(edited)))
    edited.write_text(Path(DEMO).read_text().replace("<< 1", "<< 2"))
    with pytest.raises(InputError, match="xorsh has changed"):
        find_gem5().require(load_isa(str(edited)))


@pytest.mark.parametrize(("program", "message"), [("true", "not gem5"), ("false", "not a working")])
def test_another_program_is_refused(monkeypatch, program, message):
    monkeypatch.setenv("GEM5", program)
    with pytest.raises(InputError, match=message):
        find_gem5()


def test_a_rebuilt_gem5_has_another_version_and_so_shares_no_cached_result(stand_in):
    stand_in("exit 1")
    before = ENGINE.version()
    stand_in("exit 22")
    assert ENGINE.version() != before


@pytest.mark.parametrize(
    ("simulation", "message"),
    [
        (
            "echo 'warn: noise'; echo 'x.cc:9: panic: no such page'; echo frames; kill -ABRT $$",
            "gem5 failed with signal 6: panic: no such page$",
        ),
        ("kill -KILL $$", "gem5 failed with signal 9: it gave no message"),
        ("echo 'AttributeError: no such field'; exit 1", "status 1: AttributeError: no such field"),
        ("""echo '{"cause": "interrupt"}' > result.json""", "before the program had ended"),
        (ENDS, "left no whole config.json"),
        (
            f"""{ENDS}; echo '{{"system": {{"type": "System", "mem_mode": "x"}}}}' > config.json""",
            r"system.mem_mode is 'x', not 'timing'; .* more values differ",
        ),
        ("exec sleep 60", r"did not finish in 1 seconds.*GFSIM_GEM5_TIMEOUT"),
    ],
)
def test_a_failed_run_names_its_cause_and_keeps_the_log(
    stand_in, monkeypatch, tmp_path, simulation, message
):
    stand_in(simulation)
    monkeypatch.setenv("GFSIM_GEM5_TIMEOUT", "1" if "sleep" in simulation else "")
    with pytest.raises(RunError, match=message):
        run(artifacts=tmp_path / "kept")
    assert (tmp_path / "kept" / "gem5.log").is_file()


@pytest.mark.parametrize("seconds", ["0", "-5", "1h", "1.5"])
def test_a_bad_time_limit_is_refused(stand_in, monkeypatch, seconds):
    stand_in()
    monkeypatch.setenv("GFSIM_GEM5_TIMEOUT", seconds)
    with pytest.raises(InputError, match="Give whole seconds"):
        run()
