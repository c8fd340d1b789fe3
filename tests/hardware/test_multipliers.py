"""The Verilog against Spike, and its costs."""

import shutil
import tomllib

import pytest

from gfsim.analysis.report import write_report
from gfsim.model.multipliers import COSTS_FILE, Cost, Costs, Design, Netlist, designs, sources
from gfsim.support.errors import RunError
from gfsim.tools.hardware.costs import experiment_text
from gfsim.tools.hardware.synthesis import synthesise
from gfsim.tools.hardware.verification import reference_vectors, simulate
from support.command import GFSIM, gfsim
from support.records import record, write_sweep

needs_icarus = pytest.mark.skipif(not shutil.which("iverilog"), reason="needs Icarus Verilog")
needs_yosys = pytest.mark.skipif(not shutil.which("yosys"), reason="needs Yosys")


def cost(kind, isa, digit, area, depth):
    design = Design(kind=kind, isa=isa, xlen=32, digit=digit)
    netlist = Netlist(gate_equivalents=area, flip_flops=0, depth=depth)
    return Cost(design=design, netlist=netlist, cycle_depth=15, vectors=1)


COSTS = Costs(
    yosys="Yosys 1",
    costs=[
        cost("integer", "base", 32, 1000, 45),
        cost("separate", "mulgf", 8, 200, 16),
        cost("dual-field", "mulgf", 32, 1300, 46),
    ],
)


@needs_icarus
@pytest.mark.parametrize("xlen", [32, 64])
def test_every_design_computes_what_spike_does(xlen):
    vectors = reference_vectors(xlen)
    pairs = len(vectors.splitlines()) // 9
    assert pairs > 100
    for design in designs(xlen):
        integer = 0 if design.kind == "separate" else 4
        carryless = {"base": 0, "zbc": 3, "mulgf": 1, "mlagf": 2}[design.isa]
        assert simulate(design, sources(), vectors) == pairs * (integer + carryless), design


@needs_icarus
def test_a_faulty_design_is_caught(tmp_path):
    faulty = tmp_path / "faulty.v"
    text = "".join(path.read_text() for path in sources())
    faulty.write_text(text.replace("hi ^ addend", "hi | addend"))
    design = Design(kind="separate", isa="mlagf", xlen=32, digit=8)
    with pytest.raises(RunError, match="operation 8 on"):
        simulate(design, [faulty], reference_vectors(32))


@needs_yosys
def test_a_small_carryless_unit_has_the_gates_counted_by_hand():
    parallel = synthesise(Design(kind="separate", isa="mulgf", xlen=8, digit=8), sources())
    # 64 products at 1 or 1.5 each and 49 XORs at 3; a column is a product and three XORs deep.
    assert 64 + 3 * 49 <= parallel.gate_equivalents <= 96 + 3 * 49
    assert (parallel.depth, parallel.flip_flops) == (4, 0)
    serial = synthesise(Design(kind="separate", isa="mulgf", xlen=8, digit=2), sources())
    # Both operands, seven bits of the high half, and the step counter.
    assert serial.flip_flops == 8 + 8 + 7 + 3


def test_each_design_runs_at_its_own_latency():
    keys = [f"machine.{unit}.{key}" for unit in ("mul", "gf") for key in ("latency", "interval")]
    blocks = tomllib.loads(experiment_text(COSTS))["sweep"]
    assert [[block.get(key) for key in keys] for block in blocks] == [
        [3, 1, None, None],
        [None, None, 8, 8],
        [4, 1, 4, 1],
    ]


def test_the_report_weighs_the_area_that_a_design_adds(tmp_path):
    records = [
        record(900, label="integer", **{"machine.mul.latency": "3"}),
        record(300, label="separate/4", isa="mulgf", **{"machine.gf.latency": "8"}),
        record(200, label="dual-field", isa="mulgf", **{"machine.mul.latency": "4"}),
    ]
    write_sweep(tmp_path, records, report={"study": "hardware"})
    (tmp_path / COSTS_FILE).write_text(COSTS.model_dump_json())
    (table,) = write_report(tmp_path)
    assert [(row[3], row[-1]) for row in table.rows] == [
        ("0", "1.00"),
        ("200", "3.00"),
        ("300", "4.50"),
    ]
    assert "separate/4,3,200," in (tmp_path / "figures/area-32.csv").read_text()


def test_a_missing_tool_is_named(tmp_path):
    done = gfsim("hardware", "-o", tmp_path, PATH=GFSIM.parent)
    assert done.returncode == 2
    assert "Debian and Ubuntu: iverilog" in done.stderr
