"""The system follows what a gem5 offers, and gem5's own record of it is checked."""

import pytest

from gfsim.engines.gem5 import launch as simulation
from gfsim.engines.gem5.assembly import Guest, assemble
from gfsim.engines.gem5.needs import checkout_offer, unmet_needs
from gfsim.engines.gem5.parts import Link, Part, Quantity, differences
from gfsim.engines.gem5.system import describe
from gfsim.model.isa import load_isa
from gfsim.model.machine import load_machine
from gfsim.support.errors import RunError
from support.gem5 import assembly_job, gem5_for
from support.gem5_versions import PROFILES, V24, V25_1, as_source, changed


def cpu(machine, offer, **fields):
    spec = describe(load_machine(machine, fields), load_isa("mlagf"), patched=True).spec
    return assemble(spec, offer, Guest()).children["cpu"]


def at(value, path):
    for step in path.split("."):
        value = value[int(step)] if step.isdigit() else value.members[step]
    return value


@pytest.mark.parametrize("offer", [V24, V25_1, PROFILES], ids=["24.0", "25.1", "profiles"])
def test_each_version_has_all_that_is_asked_of_it(offer, tmp_path):
    assert unmet_needs(offer) == []
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "Objects.py").write_text(as_source(offer))
    (tmp_path / "src" / "broken.py").write_text("class (")
    found = checkout_offer(tmp_path)
    assert all(found[kind] == set(names) for kind, names in offer.items())


def test_a_lost_class_parameter_or_operation_class_is_named():
    offer = changed(V25_1, RiscvMinorCPU="-enableIdling", IQUnit="-fuPool", OpClass="-SimdAes")
    del offer["LRURP"]
    lost = ["IQUnit.fuPool", "LRURP", "OpClass.SimdAes", "RiscvMinorCPU.enableIdling"]
    assert unmet_needs(offer) == lost


@pytest.mark.parametrize("machine", ["xscale", "out-of-order"])
@pytest.mark.parametrize(
    ("offer", "counters"), [(V24, "branchPred"), (V25_1, "branchPred.conditionalBranchPred")]
)
def test_the_predictor_has_its_size_and_is_indexed_by_the_word(machine, offer, counters):
    core = cpu(machine, offer, **{"predictor.counters": "64", "predictor.btb_entries": "32"})
    assert at(core, counters).kind == "LocalBP"
    assert at(core, f"{counters}.localPredictorSize") == 2 * 64
    assert at(core, "branchPred.btb.numEntries") == 32
    for part in ("branchPred", "branchPred.btb", counters):
        assert at(core, f"{part}.instShiftAmt") == 2


def test_the_units_and_the_window_move_into_the_issue_queue():
    old, new = (cpu("out-of-order", offer, **{"core.window": "48"}) for offer in (V24, V25_1))
    assert at(old, "numIQEntries") == at(new, "instQueues.0.numEntries") == 48
    assert at(old, "fuPool.FUList")[1:] == at(new, "instQueues.0.fuPool.FUList")[1:]
    assert at(new, "decoupledFrontEnd") is False


def test_the_alu_serves_the_system_class_where_there_is_one():
    served = "executeFuncUnits.funcUnits.0.opClasses.opClasses"
    for offer, names in ((V24, ["IntAlu"]), (V25_1, ["IntAlu", "System"])):
        assert [at(each, "opClass") for each in at(cpu("xscale", offer), served)] == names


@pytest.mark.parametrize(("machine", "xlen"), [("xscale", 32), ("rv64", 64)])
def test_the_width_is_a_type_or_a_profile(machine, xlen):
    assert at(cpu(machine, V25_1), "isa.0.riscv_type") == f"RV{xlen}"
    isa = at(cpu(machine, PROFILES), "isa.0")
    assert at(isa, "riscv_profile") == f"RVI20U{xlen}"
    assert {"M", "C", "Zicntr", "Zbc"} <= set(at(isa, "extra_extensions"))


MEANT = Part(
    "RiscvO3CPU",
    {
        "width": 2,
        "ras": None,
        "pace": Quantity("3B/s", 33.3),
        "port": Link("top.bus.ports"),
        "queues": [Part("Queue", {"size": Quantity("1KiB", 1024)})],
    },
    {"clock": Part("Clock")},
)
OFFER = {"RiscvO3CPU": [*MEANT.parameters, "tracer"], "Queue": ["size"], "Clock": []}
RECORDED = {
    "type": "BaseO3CPU",
    "width": 2,
    "ras": None,
    "pace": "33.000000",
    "port": {"role": "requestor", "peer": "top.bus.ports[1]"},
    "queues": [{"type": "Queue", "size": 1024}],
    "clock": {"type": "Clock"},
    "tracer": {"type": "Tracer"},
}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, None),
        ({"width": 8}, "cpu.width is 8, not 2"),
        ({"width": ...}, "cpu.width is missing"),
        ({"type": "BaseMinorCPU"}, "cpu is BaseMinorCPU, not RiscvO3CPU"),
        ({"ras": {"type": "Stack"}}, "cpu.ras is Stack, not None"),
        ({"pace": "34.000000"}, "cpu.pace is '34.000000', not 33.3"),
        ({"port": {"peer": "top.cache.side"}}, "cpu.port is top.cache.side, not top.bus.ports"),
        ({"queues": []}, "cpu.queues has 0 entries, not 1"),
        ({"queues": [{"type": "Queue", "size": 1000}]}, "cpu.queues[0].size is 1000, not 1024"),
        ({"clock": None}, "cpu.clock is None, not Clock"),
        ({"pool": {"type": "Pool"}}, "cpu.pool is no parameter of RiscvO3CPU, so it had no effect"),
    ],
)
def test_each_difference_from_the_record_is_named(change, expected):
    recorded = {name: value for name, value in (RECORDED | change).items() if value is not ...}
    assert list(differences(MEANT, recorded, OFFER, "cpu")) == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("cache_line_size", Quantity("32", 64), "system.cache_line_size is 32, not 64"),
        ("pool", Part("VoltageDomain"), "system.pool is no parameter of System"),
    ],
)
def test_a_real_gem5_that_takes_a_setting_otherwise_fails(monkeypatch, name, value, message):
    gem5, job = gem5_for("base", patched=False), assembly_job("nop", "base")

    def misassemble(*arguments):
        system = assemble(*arguments)
        return Part(system.kind, {**system.parameters, name: value}, system.children)

    monkeypatch.setattr(simulation, "assemble", misassemble)
    monkeypatch.setattr(simulation, "lacking", lambda *_: set())
    with pytest.raises(RunError, match=message):
        simulation.simulate(gem5, describe(job.machine, job.isa, gem5.patched).spec, job)
