"""Area, delay and energy in a cell library."""

import shutil
import tomllib

import pytest

import gfsim as api
from gfsim.model.multipliers import CellCost, Cost, Costs, Design, Netlist
from gfsim.model.point import Point
from gfsim.model.quantities import parse_clock
from gfsim.runs.plan import resolve
from gfsim.runs.runner import ready
from gfsim.support.errors import InputError
from gfsim.tools.hardware.cell_costs import machine_files, with_cell_costs
from gfsim.tools.hardware.delay import delay
from gfsim.tools.hardware.liberty import default_liberty, load_library, truth_table
from gfsim.tools.hardware.mapping import Circuit, Instance
from gfsim.tools.hardware.operands import sample_operands
from gfsim.tools.hardware.switching import simulate_gates
from support.command import gfsim

needs_tools = pytest.mark.skipif(
    not (shutil.which("yosys") and shutil.which("sta")), reason="needs Yosys and OpenSTA"
)

# At 2 V, a change of a net costs 2 fJ for each fF that it drives.
TOY_LIBRARY = """
library (toy) { /* A comment with a { in it. */
  delay_model : table_lookup; time_unit : "1ps"; voltage_unit : "1V"; nom_voltage : 2
  capacitive_load_unit (1, ff);
  slew_upper_threshold_pct_rise : 80; slew_lower_threshold_pct_rise : 20;
  slew_upper_threshold_pct_fall : 80; slew_lower_threshold_pct_fall : 20;
  input_threshold_pct_rise : 50; input_threshold_pct_fall : 50;
  output_threshold_pct_rise : 50; output_threshold_pct_fall : 50;
  power_lut_template (load) { variable_1 : total_output_net_capacitance; index_1 ("0, 10"); }
  cell ("NOT") {
    area : 3;
    pin (A) { direction : input; capacitance : 5; }
    pin (Y) {
      direction : output; function : "A'";
      timing () {
        related_pin : "A"; timing_sense : negative_unate;
        cell_rise (scalar) { values ("40"); } rise_transition (scalar) { values ("0"); }
        cell_fall (scalar) { values ("40"); } fall_transition (scalar) { values ("0"); }
      }
      internal_power () {
        related_pin : "A";
        rise_power (load) { values ( \\
          "100, 300"); }
        fall_power (load) { values ("0, 0"); }
      }
    }
  }
  cell (FLOP) {
    area : 20;
    ff (IQ, IQN) { next_state : "D"; clocked_on : "C"; }
    pin (C) { direction : input; capacitance : 1; }
    pin (D) { direction : input; capacitance : 0; }
    pin (Q) { direction : output; function : "IQ"; }
  }
}
"""
EXTENSION = """
name = "xmix"
[[instruction]]
mnemonic = "mix"
opcode = "custom-1"
funct3 = 0
funct7 = 0
reads = ["rs1", "rs2"]
writes = ["rd"]
unit = "mixer"
semantics = "rd = rs1 ^ rs2;"
verilog = "my unit.v"
"""
PORTS = "module unit (input clock, start, input [31:0] rs1, rs2, output [31:0] rd);"
PROGRAM = """
#include "gfsim_guest.h"
#include "gfsim_isa.h"
volatile unsigned long sink, mask = MASK;
int main(void) {
    sink = gfsim_mix(mask, 12345);
    gfsim_region_begin();
    for (unsigned long i = 0; i < 10000; i++) sink = gfsim_mix(i * 0x9E3779B9 & mask, i & mask);
    gfsim_region_end();
    sink = gfsim_mix(mask, 12345);
    return 0;
}
"""
LATENCY = {"machine.units.mixer.latency": "2"}


@pytest.fixture
def toy(tmp_path):
    (tmp_path / "toy.lib").write_text(TOY_LIBRARY)
    return load_library(tmp_path / "toy.lib")


@pytest.fixture
def project(tmp_path):
    (tmp_path / "xmix.toml").write_text(EXTENSION)
    (tmp_path / "my unit.v").write_text(f"{PORTS} assign rd = rs1 ^ rs2; endmodule")
    (tmp_path / "idle.c").write_text("int main(void) { return 0; }")
    for name, mask in (("busy", "~0UL"), ("calm", "15")):
        (tmp_path / f"{name}.c").write_text(PROGRAM.replace("MASK", mask))
    return tmp_path


def estimate(project, *more, workload="busy.c"):
    flags = ("--isa=xmix.toml", "--machine=mcu", "--set=machine.units.mixer.latency=2")
    return gfsim("hardware", *flags, f"--workload={workload}", "-o", "out", *more, cwd=project)


def written(project):
    return tomllib.loads((project / "out/machines/mcu-xmix.toml").read_text())


def inverters(library):
    cells = [Instance("NOT", {"A": 3, "Y": 4}), Instance("NOT", {"A": 2, "Y": 3})]
    return Circuit("two inverters", library, cells, {"a": [2]}, {"y": [4]})


def test_liberty_functions_bind_as_the_format_says():
    tables = {"A B + C": 0xF8, "!(A|B)&C": 0x10, "A ^ B * C": 0x60, "(A+B)' + 0": 0x11}
    assert {text: truth_table(text, "ABC") for text in tables} == tables


def test_energy_is_that_worked_by_hand(toy):
    cycles = list(simulate_gates(inverters(toy), [{"a": a} for a in (0, 1, 1, 0)]))
    assert [cycle.outputs["y"] for cycle in cycles] == [0, 1, 1, 0]
    # Two nets drive 5 fF. The gates' tables give (200 + 0) / 2 at 5 fF, and (100 + 0) / 2 at none.
    change = (10 + 10 + 100 + 50) / 1000
    assert [cycle.picojoules for cycle in cycles] == pytest.approx([0, change, 0, change])
    assert inverters(toy).area == 6


def test_registers_shift_together_and_pay_for_both_edges_of_the_clock(toy):
    cells = [Instance("FLOP", {"C": 2, "D": net, "Q": net + 1}) for net in (3, 4)]
    circuit = Circuit("shift", toy, cells, {"clock": [2], "a": [3]}, {"y": [4, 5]})
    cycles = list(simulate_gates(circuit, [{"a": a} for a in (1, 0, 0, 0)]))
    assert [cycle.outputs["y"] for cycle in cycles] == [0, 1, 2, 0]
    assert [cycle.picojoules for cycle in cycles] == pytest.approx([2 * 2 * 2 / 1000] * 4)


@needs_tools
def test_delay_is_in_nanoseconds_whatever_the_library_counts_in(toy):
    assert delay(inverters(toy)) == pytest.approx(0.08)


@pytest.mark.parametrize("text", ["", "module m; endmodule", TOY_LIBRARY[:900], "} } }"])
def test_a_file_that_is_no_library_is_named(tmp_path, text):
    (tmp_path / "bad.lib").write_text(text)
    with pytest.raises(InputError, match=r"bad\.lib is not a whole Liberty library"):
        load_library(tmp_path / "bad.lib")


def test_the_sample_is_spread_over_the_measured_region_alone(project):
    run = ready(resolve(Point("busy.c", isa="xmix.toml", settings=LATENCY, folder=project)))
    sample = sample_operands(run, ["mix"])
    steps = [each.sources["rs2"] for each in sample]
    assert (steps[0], len(steps) < 5000, 9950 < steps[-1] < 10000) == (0, True, True)
    for before, each in zip([None, *steps], sample, strict=False):
        step = each.sources["rs2"]
        assert each.sources["rs1"] == step * 0x9E3779B9 % 2**32
        assert each.results == {"rd": each.sources["rs1"] ^ step}
        assert each.follows == (before == step - 1)


@needs_tools
def test_a_module_becomes_a_machine_file_whose_energy_follows_the_operands(project):
    assert estimate(project, workload="calm.c").returncode == 0
    calm = written(project)["units"]["mixer"]
    assert "Left out: the core" in estimate(project).stdout
    busy = written(project)["units"]["mixer"]
    # One XOR2X1 for each bit. Of the 64 inputs, 8 change in calm.c, and some 45 in busy.c.
    assert busy["area"] == calm["area"] == 32 * 56
    assert 3 < busy["energy"] / calm["energy"] < 10
    machine = project / "out/machines/mcu-xmix.toml"
    record = api.run(project / "busy.c", isa=project / "xmix.toml", machine=machine)
    assert (record.area, record.provenance.machine["units"]["mixer"]["latency"]) == (32 * 56, 2)
    assert record.energy * 1e12 == pytest.approx(10000 * busy["energy"])
    assert any("area leaves out core" in note for note in record.notes)


@needs_tools
def test_a_module_with_registers_gets_its_latency_and_is_checked(project):
    body = "reg [31:0] r; always @(posedge clock) if (start) r <= rs1 ^ rs2; assign rd = r;"
    (project / "my unit.v").write_text(f"{PORTS} {body} endmodule")
    assert estimate(project).returncode == 0
    (project / "my unit.v").write_text(f"{PORTS} {body.replace('^', '|')} endmodule")
    done = estimate(project)
    assert (done.returncode, "differ from mix: on rs1 = " in done.stderr) == (1, True)


@needs_tools
def test_the_clock_follows_an_instructions_own_latency(project):
    assert "The machine pipelines my unit.v" in estimate(project).stdout
    two_cycles = parse_clock(written(project)["clock"])
    assert "pipelines" not in estimate(project, "--set=machine.latencies.mix=1").stdout
    assert parse_clock(written(project)["clock"]) == pytest.approx(two_cycles / 2, rel=1e-4)


@needs_tools
def test_a_module_adds_to_the_figures_of_a_base_unit(project):
    (project / "xmix.toml").write_text(EXTENSION.replace("mixer", "alu"))
    estimate(project)
    alone = written(project)["units"]["alu"]
    estimate(project, "--set=machine.alu.area=5000", "--set=machine.alu.energy=10")
    both = written(project)["units"]["alu"]
    assert both["area"] == 5000 + 32 * 56
    assert both["energy"] == pytest.approx(10 + alone["energy"], abs=1e-3)


@needs_tools
def test_what_cannot_be_estimated_is_refused(project):
    assert "Name your program with --workload" in estimate(project, workload="idle.c").stderr
    assert "cannot read none.lib" in estimate(project, "--liberty=none.lib").stderr
    assert "needs a port of 64 bits" in estimate(project, "--machine=rv64").stderr
    (project / "out/machines").mkdir()
    (project / "out/machines/mcu-xmix.toml").write_text("# Mine\n")
    assert "this would replace" in estimate(project).stderr
    latch = "reg [31:0] r; always @* if (start) r = rs1 ^ rs2; assign rd = r;"
    (project / "my unit.v").write_text(f"{PORTS} {latch} endmodule")
    assert "A latch" in estimate(project).stderr


def cost(kind, isa, digit, cells=None):
    design = Design(kind=kind, isa=isa, xlen=32, digit=digit)
    netlist = Netlist(gate_equivalents=1, flip_flops=0, depth=1)
    return Cost(design=design, netlist=netlist, cycle_depth=1, vectors=1, cells=cells)


@needs_tools
def test_our_multipliers_run_on_a_workloads_operands():
    costs = Costs(yosys="", costs=[cost("integer", "base", 2), cost("separate", "mlagf", 4)])
    library, point = load_library(default_liberty()), Point("field-mul", "B-163")
    integer, carryless = (c.cells for c in with_cell_costs(costs, library, point, 1, int).costs)
    assert (list(integer.energy), list(carryless.energy)) == (["mul"], ["gf"])
    assert integer.latency == 16 * 3
    assert carryless.delay < integer.delay


def test_a_dual_field_multiplier_counts_once(tmp_path):
    def cells(area, latency, **energy):
        return CellCost(area=area, delay=1, energy=energy, period=2, latency=latency)

    costs = [
        cost("integer", "base", 32, cells(1000, 3, mul=50)),
        cost("separate", "mulgf", 8, cells(200, 4, gf=9)),
        cost("dual-field", "mulgf", 32, cells(1100, 4, mul=55, gf=20)),
    ]
    files = machine_files(Costs(yosys="", costs=costs), Point("field-mul"))
    records = [api.run("field-mul", isa=f.plan.isa.name, machine=f.write(tmp_path)) for f in files]
    assert [record.area for record in records] == [1000, 1200, 1100]
    assert [r.provenance.machine["units"]["gf"]["interval"] for r in records] == [1, 4, 1]
    assert records[0].seconds == pytest.approx(records[0].cycles * 2e-9)
