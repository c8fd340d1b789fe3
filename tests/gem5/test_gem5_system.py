"""A machine file in gem5's terms: every field has an effect, or a note that says why not."""

import pytest

from gfsim.engines.gem5.system import describe
from gfsim.model.isa import load_isa
from gfsim.model.machine import load_machine

# Each is a value that neither machine has, and that is valid for both.
CHANGES = {
    "xlen": "64",
    "core.width": "3",
    "core.read_ports": "4",
    "core.write_ports": "2",
    "core.mispredict_penalty": "12",
    **{
        f"{unit}.{field}": value
        for unit in ("alu", "mul", "div", "mem", "gf")
        for field, value in (("latency", "6"), ("interval", "2"), ("count", "5"))
    },
    **{f"{cache}.size": "16 KiB" for cache in ("icache", "dcache")},
    **{f"{cache}.ways": "16" for cache in ("icache", "dcache")},
    "memory.latency": "50",
    "memory.bus_width": "16",
    "memory.line": "64",
    "predictor.counters": "64",
    "predictor.btb_entries": "64",
    "predictor.btb_ways": "2",
    "predictor.return_stack": "3",
    "core.jump_penalty": "2",
    "core.early_jumps": "true",
    "core.blocks": "all",
    "core.retire_delay": "0",
    "core.access_width": "4",
    "mul.blocks": "others",
    "latencies.mulh": "4",
    "division.skips": "divisor",
    "division.by_zero": "2",
    "fetch.width": "4",
    "dcache.write_allocate": "false",
    "predictor.decodes_targets": "true",
    "predictor.granule": "2",
    "predictor": "none",
    "icache": "none",
    "dcache": "none",
}


def system(machine, patched=True, **fields):
    return describe(load_machine(machine, fields), load_isa("mlagf+zbc"), patched)


@pytest.mark.parametrize("machine", ["dual-issue", "out-of-order"])
def test_no_field_is_dropped_silently(machine):
    plain = system(machine)
    for field, value in CHANGES.items():
        changed = system(machine, **{field: value})
        noted = any(note.startswith(field) for note in changed.notes if note not in plain.notes)
        # More ALUs than issue slots can have no effect on an in-order core.
        spare = (machine, field) == ("dual-issue", "alu.count")
        assert changed.spec != plain.spec or noted or spare, field


@pytest.mark.parametrize(
    ("machine", "fields", "note"),
    [
        ("mcu", {}, "core.mispredict_penalty: Minor's pipeline cannot be that short"),
        ("out-of-order", {"core.mispredict_penalty": "500"}, "core.mispredict_penalty: O3's"),
        ("xscale", {}, "predictor.btb_ways: gem5's BTB was direct-mapped"),
        ("xscale", {"mem.latency": "1"}, "mem.latency: gem5 used 2 for a load, not 1"),
        ("xscale", {"core.read_ports": "1"}, "core.read_ports"),
        ("xscale", {"dcache.ways": "2"}, "dcache.ways: a way is larger than a page"),
        ("out-of-order", {"gf.interval": "2"}, "gf.interval: O3's units are fully pipelined"),
    ],
)
def test_what_gem5_cannot_honour_is_noted(machine, fields, note):
    assert any(each.startswith(note) for each in system(machine, **fields).notes)


def test_each_field_of_the_second_level_has_an_effect():
    fields = {"l2.size": "64 KiB", "l2.ways": "16", "l2.latency": "6"}
    plain = system("xscale", **fields)
    assert plain.notes == system("xscale").notes
    for change in ({"l2.size": "32 KiB"}, {"l2.ways": "32"}, {"l2.latency": "7"}):
        assert system("xscale", **fields | change).spec != plain.spec


def test_a_machine_that_gem5_honours_has_no_notes():
    assert system("xscale", **{"predictor.btb_ways": "1"}).notes == []


@pytest.mark.parametrize("machine", ["xscale", "out-of-order"])
def test_zbc_and_mulgf_share_a_unit_that_nothing_else_uses(machine):
    spec = system(machine, **{"gf.latency": "7"}).spec
    clmul = 0x0AB51533
    classes = {spec["placements"][name][0] for name in ("mulgf", "mlagf")}
    classes.update(next(names for match, mask, names in spec["standard"] if clmul & mask == match))
    (unit,) = (each for each in spec["units"] if classes & set(each["classes"]))
    assert set(unit["classes"]) == classes
    assert unit["latency"] == 7
