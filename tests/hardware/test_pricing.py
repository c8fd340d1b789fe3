"""Time, energy and area, from a machine's figures."""

import shutil

import pytest

import gfsim as api
from gfsim.analysis.labels import number, short_number
from gfsim.engines import load_engine
from gfsim.model.isa import load_isa
from gfsim.model.machine import load_machine
from gfsim.model.pricing import priced
from gfsim.model.record import CacheStatistics
from gfsim.support.errors import InputError
from support.cache import cache_without_results
from support.command import gfsim
from support.records import record
from support.sweeps import records_in, sweep_without_report

COUNTS = {
    "instructions": 60,
    "mnemonics": {"add": 30, "lw": 15, "sw": 5, "mulgf": 10},
    "icache": CacheStatistics(accesses=60, misses=2),
    "dcache": CacheStatistics(accesses=20, misses=3),
}
CORE = {"core.energy": "10", "core.area": "1000"}
GF = {"gf.energy": "7", "gf.area": "300"}
MEMORY = {"memory.energy": "100", "memory.area": "0"}


def price(figures, isa="mulgf", machine="xscale", **counts):
    counted = record(100).model_copy(update=COUNTS | counts)
    return priced(counted, load_machine(machine, figures), load_isa(isa))


def test_the_sums_are_those_worked_by_hand():
    caches = {"icache.energy": "2", "dcache.energy": "3", "icache.area": "20", "dcache.area": "40"}
    others = {"clock": "50 MHz", "alu.energy": "0.5", "gf.count": "2", "fpu.area": "9999"}
    result = price(CORE | GF | MEMORY | caches | others)
    assert result.seconds == 2e-6
    assert result.energy * 1e12 == pytest.approx(1000 + 70 + 15 + 120 + 60 + 500)
    assert (result.area, result.notes) == (1000 + 2 * 300 + 20 + 40, [])


def test_without_a_cache_every_access_reaches_memory():
    result = price(CORE | GF | MEMORY, machine="mcu", icache=None, dcache=None)
    assert result.energy * 1e12 == pytest.approx(1000 + 70 + 100 * (60 + 20))


@pytest.mark.parametrize(
    ("semantics", "accesses"),
    [
        ("rd = load<uint8_t>(rs1);", 1),
        ("rd = load<uint8_t>(rs1) * load<uint8_t>(rs1 + 1); store<uint8_t>(rs1, rd);", 3),
        ("for (int i = 0; i < 4; i++) rd += load<uint8_t>(rs1 + i);", None),
        ("rd = rs1 ? load<uint8_t>(rs1) : 0;", None),
    ],
)
def test_each_access_of_a_custom_instruction_is_paid_for(tmp_path, semantics, accesses):
    (path := tmp_path / "own.toml").write_text(
        'name = "xown"\n[[instruction]]\nmnemonic = "own"\nopcode = "custom-1"\nfunct3 = 0\n'
        'funct7 = 0\nreads = ["rs1"]\nwrites = ["rd"]\naccess = "store"\nunit = "mul"\n'
        f'semantics = "{semantics}"\n'
    )
    figures = CORE | MEMORY | {"mul.energy": "2", "mem.energy": "3"}
    counts = {"mnemonics": {"own": 60}, "icache": None, "dcache": None}
    result = price(figures, str(path), "mcu", **counts)
    if accesses:
        assert result.energy * 1e12 == pytest.approx(1000 + 60 * (2 + 3 + 100 * (1 + accesses)))
    else:
        assert result.energy is None
        assert "does not count the uses of memory" in result.notes[0]


def test_a_unit_that_the_isa_lacks_does_not_count():
    assert price(CORE | GF, isa="base", mnemonics={"add": 60}).area == 1000


def test_no_sum_is_partial_in_silence():
    bare = price({})
    assert (bare.seconds, bare.energy, bare.area, bare.notes) == (None, None, None, [])
    for figures, lacking in ((CORE, "units.gf"), (GF, "core")):
        result = price(figures)
        assert (result.energy, result.area) == (None, None)
        assert f"lacks {lacking}.energy" in result.notes[0]
        assert f"lacks {lacking}.area" in result.notes[1]
    partial = price(CORE | GF)
    assert partial.area == 1300
    assert all("leaves out icache, dcache and memory" in note for note in partial.notes)
    alone = price(GF | dict.fromkeys(CORE, "0"))
    assert alone.area == 300
    assert "area leaves out core, " in alone.notes[1]
    uncounted = price(CORE | GF, mnemonics=None)
    assert (uncounted.energy, uncounted.area) == (None, 1300)
    assert "does not count the uses of units.gf" in uncounted.notes[0]


@pytest.mark.parametrize(
    ("field", "value", "spellings"),
    [
        ("clock", 50_000_000, ["50 MHz", "50mhz", " 0.05 GHz ", "50e6", "50_000_000"]),
        ("core.energy", 12.5, ["12.5", "12.5 pJ", "0.0125nJ", "12500 fJ"]),
        ("core.area", 40_000, ["40000.0", "0.04 mm²", "0.04 mm^2", "4e4 µm2", "40000 um2"]),
    ],
)
def test_figures_are_read_as_users_write_them(field, value, spellings):
    for text in spellings:
        machine = load_machine("mcu", {field: text})
        assert (machine.clock or machine.core.energy or machine.core.area) == value
    for text in ("-1", "nan", "inf", "true", "5 ns", "1,5", "", "1e99"):
        with pytest.raises(InputError, match=f"{field}: .* is not a"):
            load_machine("mcu", {field: text})


def test_a_clock_without_its_unit_is_not_taken_for_hertz():
    with pytest.raises(InputError, match="50 MHz"):
        load_machine("mcu", {"clock": "50"})


def test_small_figures_keep_their_digits():
    assert (number(1.234e-5, "energy"), short_number(1.234e-5, "energy")) == ("1.23e-05", "12.3µ")
    assert short_number(0.0009999, "seconds") == "1m"


def test_a_new_price_needs_no_simulation(tmp_path, monkeypatch):
    cache = cache_without_results(tmp_path / "cache")
    monkeypatch.setenv("GFSIM_CACHE", str(cache))
    machine, experiment = tmp_path / "chip.toml", tmp_path / "one.toml"
    experiment.write_text('[sweep]\nworkload = "field-mul"\nisa = "base"\nmachine = "chip.toml"\n')
    for picojoules in (1, 2, 3):
        machine.write_text(f'extends = "mcu"\n[core]\nenergy = {picojoules}\n')
        assert not sweep_without_report(experiment, tmp_path / "out").failed
        (stored,) = records_in(tmp_path / "out").values()
        assert stored["energy"] * 1e12 == pytest.approx(picojoules * stored["cycles"])
        assert stored["provenance"]["machine"]["core"]["energy"] == picojoules
        assert len(stored["notes"]) == 1
        monkeypatch.setattr(type(load_engine("builtin")), "execute", None)
        # The last sweep finds its measurement in the folder alone.
        if picojoules == 2:
            shutil.rmtree(cache / "records")


def test_they_are_printed_and_plotted(tmp_path):
    figures = {f"machine.{key}": value for key, value in (CORE | GF | {"clock": "1 MHz"}).items()}
    point = {"workload": "field-mul", "isa": ["base", "mulgf"], "machine": "mcu"}
    table = {"metric": ["seconds", "saving"], "of": "energy"}
    frame = api.sweep({"sweep": point | figures, "report": {"table": table}}, tmp_path)
    assert list(frame["area"]) == [1000, 1300]
    (axes,) = api.figure(tmp_path, "pareto", metric="energy", x="area").axes
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("Area (µm²)", "Energy (J)")
    settings = (f"--set={key}={value}" for key, value in figures.items())
    printed = gfsim("run", "field-mul", "--machine=mcu", "--isa=mulgf", *settings).stdout
    assert f"time            {frame['cycles'][1]:.4g} µs" in printed
    assert "area            1,300 µm²" in printed
