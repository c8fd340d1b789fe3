"""Speedup against area, for the multipliers that `gfsim hardware` has measured."""

import math
from dataclasses import replace
from statistics import geometric_mean

from gfsim.analysis.figures import make_chart
from gfsim.analysis.labels import number, value_label
from gfsim.analysis.report import Item, Section
from gfsim.analysis.results import Results, read_json
from gfsim.analysis.tables import Table
from gfsim.model.multipliers import COSTS_FILE, MACHINES, Cost, Costs
from gfsim.model.report_spec import FigureSpec

_NAMES = (
    "A name with /N is digit-serial, in N steps. The others are fully parallel. "
    "A dual-field design adds its excess over the integer one of as many steps. "
    "These are technology-independent estimates."
)


def sections(results: Results) -> list[Section]:
    costs = read_json(Costs, results.folder / COSTS_FILE)
    method = (
        f"Each design passed its test vectors in Icarus Verilog, and {costs.yosys} mapped it to "
        "generic gates. A gate equivalent (GE) is four transistors, and depth counts every gate as "
        "one. No cell library, wire, fan-out, pipeline register or register port is counted. "
        "The clock is that at which the parallel integer multiplier takes its machine's latency, "
        "and a step takes the whole cycles that its depth needs."
    )
    widths = dict.fromkeys(cost.design.xlen for cost in costs.costs)
    return [
        Section("Method of the estimates", [method]),
        *(_section(results, [c for c in costs.costs if c.design.xlen == xlen]) for xlen in widths),
        *([Section("In a cell library", [_cell_table(costs)])] if costs.cell_method else []),
    ]


def _cell_table(costs: Costs) -> Table:
    rows = [
        [
            *(cost.design.label, value_label("isa", cost.design.isa), str(cost.design.xlen)),
            *(number(cells.area), f"{cells.delay:.2f}", number(cells.latency)),
            *(number(cells.energy.get(unit, math.nan)) for unit in ("mul", "gf")),
        ]
        for cost in costs.costs
        if (cells := cost.cells)
    ]
    header = ["Design", "ISA", "Bits", "Area (µm²)", "Step (ns)", "Latency"]
    header += ["Integer (pJ)", "Carry-less (pJ)"]
    caption = f"The energy is that of one instruction. {costs.cell_method}"
    title = "Multipliers in a cell library"
    return Table("multipliers-cells", title, header, rows, 2, caption, print=True)


def _added_area(cost: Cost, costs: list[Cost]) -> int:
    """A separate unit adds its own area. Any other replaces the integer one of as many steps."""
    if cost.design.kind == "separate":
        return cost.netlist.gate_equivalents
    integer = cost.design.model_copy(update={"kind": "integer", "isa": "base"})
    replaced = next(other for other in costs if other.design == integer)
    return cost.netlist.gate_equivalents - replaced.netlist.gate_equivalents


def _section(results: Results, costs: list[Cost]) -> Section:
    integer, xlen = costs[0], costs[0].design.xlen
    points = results.where(machine=MACHINES[xlen])
    areas = {(c.design.label, c.design.isa): _added_area(c, costs) for c in costs}
    designs = zip(points.frame["label"], points.frame["isa"], strict=True)
    points = points.assign(added_gates=[areas[design] for design in designs])
    # The latencies belong to the designs, so they do not keep a point from its baseline.
    points = replace(points, axes=[a for a in points.axes if not a.startswith("machine.")])

    spec = FigureSpec(
        name=f"area-{xlen}",
        title=f"Speedup against area at {xlen} bits",
        kind="pareto",
        metric="speedup",
        x=["added_gates"],
        series=["isa"],
        where={"isa": [isa for isa in points.values("isa") if isa != "base"]},
        panels=["preset"],
        mean=[axis for axis in ("workload", "curve") if axis in points.varying()],
        baseline={"label": integer.design.label, "isa": "base"},
        width="ieee-double",
    )
    chart = make_chart(points, spec)
    caption = f"{chart.caption} {_NAMES}"
    # Users' scripts read this column of the CSV file as "area".
    data = chart.data.rename(columns=lambda name: name.replace("added_gates", "area"))
    items: list[Item] = [_table(points, costs), replace(chart, caption=caption, data=data)]
    return Section(f"{xlen} bits", items)


def _table(points: Results, costs: list[Cost]) -> Table:
    presets = points.values("preset")

    def cycles(cost: Cost, preset: str) -> float:
        runs = points.where(label=cost.design.label, isa=cost.design.isa, preset=preset).frame
        return geometric_mean(runs["cycles"]) if len(runs) else math.nan

    rows = [
        [
            cost.design.label,
            value_label("isa", cost.design.isa),
            *map(number, (cost.netlist.gate_equivalents, _added_area(cost, costs))),
            *map(number, (cost.netlist.depth, cost.latency, cost.interval, cost.vectors)),
            *(number(cycles(costs[0], p) / cycles(cost, p), "speedup") for p in presets),
        ]
        for cost in costs
    ]
    header = ["Design", "ISA", "GE", "Added GE", "Depth", "Latency", "Interval", "Vectors"]
    xlen = costs[0].design.xlen
    workloads, curves = (", ".join(points.values(axis)) for axis in ("workload", "curve"))
    caption = (
        f"A cycle holds {costs[0].cycle_depth} gates. The last columns are the speedup over "
        f"the first row in each preset, for {workloads} on {curves}. {_NAMES}"
    )
    title = f"Multipliers of {xlen} bits"
    return Table(f"multipliers-{xlen}", title, [*header, *presets], rows, 2, caption, print=True)
