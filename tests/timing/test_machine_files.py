"""Machine files as people write them, and impossible ones."""

import re

import pytest

from gfsim.model.machine import Unit, load_machine, machine_names
from gfsim.support.errors import InputError
from gfsim.support.paths import resource

XSCALE = resource("configs", "machines", "xscale.toml").read_text()


def write(tmp_path, text, name="xscale.toml"):
    (tmp_path / name).write_bytes(text.encode())
    return tmp_path / name


@pytest.mark.parametrize("name", machine_names())
def test_shipped_machines_load_in_any_letter_case(name):
    assert load_machine(name.upper()).name == name


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + XSCALE.replace("\n", "\r\n\r\n"),
        XSCALE.replace("32 KiB", "32kB"),
        XSCALE.replace('"32 KiB"', "0x8000"),
        XSCALE.replace("[dcache]", "[DCache]").replace("gf =", "GF =").replace("_ports", "-Ports"),
    ],
)
def test_other_spellings_give_the_same_machine(tmp_path, text):
    assert load_machine(write(tmp_path, text)) == load_machine("xscale")


def test_a_file_extends_its_neighbour(tmp_path):
    write(tmp_path, 'extends = "rv64"\nunits.sqr.latency = 1', "first.toml")
    path = write(tmp_path, 'extends = "first.toml"\ndcache = "none"\nunits.gf.latency = 5')
    machine = load_machine(path)
    assert (machine.xlen, machine.dcache) == (64, None)
    assert (machine.units["sqr"].latency, machine.units["gf"].latency) == (1, 5)


def test_overrides_reach_every_table():
    machine = load_machine("xscale", {"GF.latency": "5", "dcache.size": "4 KiB", "xlen": "64"})
    assert (machine.units["gf"].latency, machine.dcache.size, machine.xlen) == (5, 4096, 64)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ways = 32", "wyas = 32", r"xscale.toml: icache: unknown key 'wyas'. Did you mean 'ways'"),
        ("ways = 32", "ways = 3", r"xscale.toml: icache.size: .* nearest valid size is 24576"),
        ("latency = 24", "latency = 0", r"xscale.toml: memory.latency: .* equal to 1, not 0"),
        ("counters = 8192", "counters = 8000", r"predictor.counters: .* 4096 and 8192"),
        ("mul = { latency = 3 }", "", r"needs a table \[units.mul\]"),
        ("xlen = 32", 'extends = "xscale.toml"', r"extends itself"),
        ("xlen = 32", 'extends = "xscal"', r"Did you mean 'xscale'"),
    ],
)
def test_faults_are_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        load_machine(write(tmp_path, XSCALE.replace(old, new)))


@pytest.mark.parametrize(
    ("key", "nearest"),
    [("fg.latency", "gf.latency"), ("gf.latncy", "latency"), ("core", "core.kind")],
)
def test_an_unknown_field_gets_the_nearest(key, nearest):
    with pytest.raises(InputError, match=f"Did you mean '{nearest}'"):
        load_machine("xscale", {key: "1"})


def test_an_edited_copy_does_not_pass_for_the_shipped_machine(tmp_path):
    path = write(tmp_path, XSCALE.replace("32 KiB", "4 KiB"))
    assert load_machine(path).name == "xscale-edited"


def test_a_switch_is_no_latency(tmp_path):
    with pytest.raises(InputError, match="latency takes a number, not true"):
        load_machine(write(tmp_path, 'extends = "xscale"\nunits.gf.latency = true'))


def test_a_file_from_before_the_floating_point_units_means_what_it_meant(tmp_path):
    older = re.sub(r"(?m)^(crypto|fpu|fmisc|fdiv) .*\n", "", XSCALE)
    assert load_machine(write(tmp_path, older)).name == "xscale"
    assert load_machine(write(tmp_path, older), {"fpu.latency": "6"}).units["fpu"].latency == 6
    write(tmp_path, 'extends = "dual-issue"', "first.toml")
    units = "alu.count = 8\nmul.count = 8\nmem.count = 5\nfdiv.latency = 3"
    path = write(tmp_path, f'extends = "first.toml"\n[units]\n{units}', "mine.toml")
    assert load_machine(path).units["fdiv"] == Unit(latency=3, interval=1)
