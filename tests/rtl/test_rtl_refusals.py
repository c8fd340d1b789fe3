"""What the rtl engine says before it builds anything."""

from importlib.metadata import PackageNotFoundError

import pytest

from gfsim.engines import load_engine
from gfsim.engines.rtl import design
from gfsim.model.isa import load_isa
from gfsim.model.machine import load_machine
from gfsim.support.errors import Inapplicable, InputError

RTL = load_engine("rtl")


@pytest.mark.parametrize(
    ("isa", "machine", "fields", "message"),
    [
        ("base", "xscale", {}, "xscale is none. Choose one with --machine: ibex, "),
        ("base", "ibex", {"mul.latency": "9"}, "units.mul.latency = 9: the core has 1"),
        ("base", "ibex", {"latencies.mulh": "1"}, "latencies.mulh = 1: the core has 2"),
        ("base", "ibex", {"units.own.latency": "3", "own.blocks": "nothing"}, "the core has all"),
        ("base", "ibex", {"units.own.latency": "3", "own.interval": "4"}, "the core has 3"),
        ("base", "ibex", {"xlen": "64"}, "xlen = 64"),
        ("base", "ibex", {"gf": "none"}, "units.gf = none"),
        ("base", "cva6", {"dcache": "none"}, "dcache = none: the core has { size = 32768"),
        ("base", "ibex", {"icache.size": "1024", "icache.ways": "1"}, "the core has none"),
        ("base", "mcu", {"rtl": "ibex"}, "cannot honour"),
        ("zbkb", "cv32e40x", {}, "lacks zbkb"),
        ("zicond", "ibex", {}, "lacks zicond"),
        ("mulgf", "cva6", {}, "lacks mulgf"),
        ("rv64im", "ibex", {}, "is RV64"),
    ],
)
def test_what_the_rtl_cannot_honour_is_refused(isa, machine, fields, message):
    with pytest.raises(Inapplicable, match=message):
        RTL.admit(load_isa(isa), load_machine(machine, fields))


def test_a_file_may_rename_and_price_a_core_but_not_misname_it(tmp_path):
    (path := tmp_path / "mine.toml").write_text('extends = "ibex-small"\ndescription = "Mine"')
    prices = {"clock": "50 MHz", "core.energy": "3", "gf.area": "1000"}
    RTL.admit(load_isa("zbc+zbkb"), load_machine(path, prices))
    with pytest.raises(InputError, match="Did you mean 'ibex'"):
        RTL.admit(load_isa("base"), load_machine(path, {"rtl": "ibx"}))


def test_an_edited_copy_is_named_so(tmp_path):
    (path := tmp_path / "ibex.toml").write_text('extends = "ibex"\nunits.mul.latency = 2')
    assert load_machine(path).name == "ibex-edited"


def test_the_doctor_names_all_that_is_missing_and_builds_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("GFSIM_CACHE", str(tmp_path))
    RTL.prepare()
    assert "Verilator 5" in RTL.diagnose()
    assert not list(tmp_path.iterdir())

    def absent(name):
        raise PackageNotFoundError(name)

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(design, "distribution", absent)
    with pytest.raises(InputError, match=r"needs Verilator 5.*make setup-rtl"):
        RTL.diagnose()


@pytest.mark.parametrize("text", ["other", "here here"])
def test_an_insertion_needs_exactly_one_place(tmp_path, text):
    (path := tmp_path / "core.sv").write_text(text)
    with pytest.raises(InputError, match="not the version that gfsim knows"):
        design.with_insertions(path, {"here": "!"})
