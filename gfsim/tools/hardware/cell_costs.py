"""Our multipliers in a cell library, and a machine file for each."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from gfsim.engines.rtl import design as rtl
from gfsim.model.multipliers import MACHINES, OPERATIONS, CellCost, Cost, Costs, Design, sources
from gfsim.model.point import Point
from gfsim.runs.plan import Plan, resolve
from gfsim.runs.runner import ready
from gfsim.support.workers import workers
from gfsim.tools.hardware.delay import delay
from gfsim.tools.hardware.liberty import Library
from gfsim.tools.hardware.machine_files import (
    LEFT_OUT,
    Fields,
    MachineFile,
    clock_for,
    method,
    without_core,
    workload_of,
)
from gfsim.tools.hardware.mapping import map_to_cells
from gfsim.tools.hardware.modules import energy_per_operation
from gfsim.tools.hardware.operands import Operation, sample_operands

_LEFT_OUT = f"Left out: the core, a parallel unit's pipeline registers, {LEFT_OUT}."

# By width and ISA. The base ISA's are integer products, and the others' are carry-less.
_Samples = Mapping[tuple[int, str], Sequence[Operation]]


def with_cell_costs(
    costs: Costs, library: Library, point: Point, jobs: int, advance: Callable[[], None]
) -> Costs:
    """On the operands of `point`'s workload. `advance` is called after each design."""
    designs = [cost.design for cost in costs.costs]
    samples: _Samples = {
        (xlen, isa): sample_operands(
            ready(_plan(point, xlen, isa)), OPERATIONS[:4] if isa == "base" else OPERATIONS[4:]
        )
        for xlen, isa in dict.fromkeys((design.xlen, design.isa) for design in designs)
    }
    periods: dict[int, float] = {}
    extended = []
    with workers(jobs) as pool:
        examined = pool.map(partial(_examine, library=library, samples=samples), designs)
        for cost, (area, longest, energy) in zip(costs.costs, examined, strict=True):
            # The clock is that at which the first design takes the machine's own latency.
            machine = _plan(point, cost.design.xlen, "base").machine
            assert machine is not None
            period = periods.setdefault(machine.xlen, longest / machine.units["mul"].latency)
            latency = cost.design.steps * math.ceil(round(longest / period, 9))
            cells = CellCost(
                area=area, delay=longest, energy=energy, period=period, latency=latency
            )
            extended.append(cost.model_copy(update={"cells": cells}))
            advance()
    workload = workload_of(_plan(point, designs[0].xlen, "base")).replace(" base ", " ", 1)
    text = f"{method(library)} The operands are those of {workload}. {_LEFT_OUT}"
    return Costs(yosys=costs.yosys, costs=extended, cell_method=text)


def _plan(point: Point, xlen: int, isa: str) -> Plan:
    return resolve(replace(point, isa=isa, machine=MACHINES[xlen]))


def _examine(
    design: Design, library: Library, samples: _Samples
) -> tuple[float, float, dict[str, float]]:
    module = rtl.Design("multiplier", tuple(sources()), (), parameters=design.parameters)
    circuit = map_to_cells(module, library, f"the multiplier {design}")
    energy = {
        unit: energy_per_operation(circuit, operations, lambda _: design.steps, _selection)
        for unit in design.units
        if (operations := samples[design.xlen, "base" if unit == "mul" else design.isa])
    }
    return circuit.area, delay(circuit), energy


def _selection(operation: Operation) -> dict[str, int]:
    return {"operation": OPERATIONS.index(operation.instruction.mnemonic)}


def machine_files(costs: Costs, point: Point) -> Iterator[MachineFile]:
    for cost in costs.costs:
        design = cost.design
        plan = _plan(point, design.xlen, design.isa)
        assert cost.cells is not None
        assert plan.machine is not None
        fields: Fields = {"clock": clock_for(cost.cells.period), **without_core(plan.machine)}
        # A separate unit stands beside the parallel integer one. Any other replaces its like.
        digit = design.xlen if design.kind == "separate" else design.digit
        like = Design(kind="integer", isa="base", xlen=design.xlen, digit=digit)
        integer = next(each for each in costs.costs if each.design == like)
        fields |= _unit_fields(integer) | _unit_fields(cost)
        if design.kind == "dual-field":
            assert integer.cells is not None
            shared = min(integer.cells.area, cost.cells.area)
            fields |= {"units.mul.area": shared, "units.gf.area": cost.cells.area - shared}
        comment = f"The multiplier takes {cost.cells.delay:.2f} ns a step. {costs.cell_method}"
        yield MachineFile(plan, fields, [comment], design.label)


def _unit_fields(cost: Cost) -> Fields:
    cells = cost.cells
    assert cells is not None
    interval = 1 if cost.design.steps == 1 else cells.latency
    shared = {"latency": cells.latency, "interval": interval, "area": cells.area}
    fields: Fields = {f"units.{u}.{k}": v for u in cost.design.units for k, v in shared.items()}
    return fields | {f"units.{unit}.energy": energy for unit, energy in cells.energy.items()}
