"""The multipliers that are studied, and the stored form of their costs."""

import math
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from gfsim.support.paths import resource

COSTS_FILE = "hardware.json"
# The machine that stands for each width.
MACHINES = {32: "xscale", 64: "rv64"}
# In the order of the module's input `operation`. The first four are the integer ones.
OPERATIONS = ("mul", "mulh", "mulhsu", "mulhu", "clmul", "clmulh", "clmulr", "mulgf", "mlagf")
_MODULES = ("multiplier", "integer_step", "carryless_step", "adder_tree")


class Design(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: Literal["integer", "separate", "dual-field"]
    isa: Literal["base", "zbc", "mulgf", "mlagf"]
    xlen: int
    # The bits of rs2 that one step takes.
    digit: int

    @property
    def steps(self) -> int:
        return self.xlen // self.digit

    @property
    def label(self) -> str:
        """Tells apart the designs of one width and ISA."""
        return self.kind if self.steps == 1 else f"{self.kind}/{self.steps}"

    @property
    def units(self) -> list[str]:
        """Those of a machine that it stands for."""
        return {"integer": ["mul"], "separate": ["gf"], "dual-field": ["mul", "gf"]}[self.kind]

    def __str__(self) -> str:
        return f"{self.label} for {self.isa} at {self.xlen} bits"

    @property
    def parameters(self) -> dict[str, int]:
        """Those of the Verilog module."""
        return {
            "XLEN": self.xlen,
            "DIGIT": self.digit,
            "INTEGER": int(self.kind != "separate"),
            "ZBC": int(self.isa == "zbc"),
            "MULGF": int(self.isa in ("mulgf", "mlagf")),
            "MLAGF": int(self.isa == "mlagf"),
        }


class Netlist(BaseModel):
    gate_equivalents: int
    flip_flops: int
    # The gates on the longest path between registers or ports.
    depth: int


class CellCost(BaseModel):
    """In a cell library, in µm², nanoseconds and picojoules."""

    area: float
    # Of one step.
    delay: float
    # For an operation, by unit. A unit that the workload never used has none.
    energy: dict[str, float]
    # The clock's, and the cycles that an operation then takes.
    period: float
    latency: int


class Cost(BaseModel):
    design: Design
    netlist: Netlist
    # The gates that fit in one clock cycle.
    cycle_depth: int
    # How many vectors it passed in simulation.
    vectors: int
    cells: CellCost | None = None

    @property
    def latency(self) -> int:
        return self.design.steps * math.ceil(self.netlist.depth / self.cycle_depth)

    @property
    def interval(self) -> int:
        """A parallel unit is pipelined; a serial one is busy until it is done."""
        return 1 if self.design.steps == 1 else self.latency


class Costs(BaseModel):
    """The content of COSTS_FILE."""

    yosys: str
    costs: list[Cost]
    # How the costs in a cell library were found, where there are any.
    cell_method: str = ""


def designs(xlen: int) -> list[Design]:
    """The fully parallel integer multiplier comes first: the others are measured against it."""
    isas = ("zbc", "mulgf", "mlagf")
    return [
        *(Design(kind="integer", isa="base", xlen=xlen, digit=xlen // n) for n in (1, 4)),
        *(
            Design(kind="separate", isa=isa, xlen=xlen, digit=xlen // n)
            for n in (1, 2, 4, 8)
            for isa in isas
        ),
        *(
            Design(kind="dual-field", isa=isa, xlen=xlen, digit=xlen // n)
            for n in (1, 4)
            for isa in isas
        ),
    ]


def sources() -> list[Path]:
    return [resource("isa-ext", "rtl", f"{module}.v") for module in _MODULES]
