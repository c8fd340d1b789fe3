"""The figures of an ISA on a machine: its modules alone, and the whole core where that can be."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from gfsim.engines import load_engine
from gfsim.engines.rtl.cores import CORES
from gfsim.model.machine import BASE_UNITS
from gfsim.model.point import Point
from gfsim.runs.plan import Plan, resolve
from gfsim.runs.runner import Run, ready
from gfsim.support.errors import GfsimError, InputError
from gfsim.tools.hardware.core import RESET, CoreEnergy, core_circuit, core_energy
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
from gfsim.tools.hardware.mapping import require_system_verilog
from gfsim.tools.hardware.modules import Module, estimate_modules

MODULE_LEFT_OUT = f"the core around the module, {LEFT_OUT}"
CORE_LEFT_OUT = f"{LEFT_OUT}. No clock is gated"


@dataclass(frozen=True)
class Core:
    area: float
    delay: float
    # None where the workload cannot run on the ISA.
    energy: CoreEnergy | None


@dataclass(frozen=True)
class Estimate:
    plan: Plan
    modules: Sequence[Module]
    core: Core | None


def why_no_core(plan: Plan) -> str | None:
    assert plan.isa is not None
    assert plan.machine is not None
    if plan.machine.rtl not in CORES or CORES[plan.machine.rtl].package != "ibex":
        return f"only Ibex can be synthesised, and the machine is {plan.machine.name}."
    try:
        require_system_verilog()
        load_engine("rtl").version()
        load_engine("rtl").admit(plan.isa, plan.machine)
    except InputError as error:
        return str(error)
    return None


def estimate(plan: Plan, library: Library, cycles: int) -> Estimate:
    assert plan.isa is not None
    reason = why_no_core(plan)
    if reason and not plan.isa.instructions:
        raise InputError(
            f"{plan.isa.name} has no module, so it takes a whole core to estimate, but {reason}"
        )
    run = ready(plan)
    modules = estimate_modules(run, library)
    return Estimate(plan, modules, None if reason else _core(plan, library, run, cycles))


def estimate_base(point: Point, library: Library, cycles: int) -> Estimate:
    """The core without any extension. A program may well need one, and then gives no energy."""
    plan = resolve(replace(point, isa="base"))
    try:
        run = ready(plan)
        run.record()
    except GfsimError:
        return Estimate(plan, (), _core(plan, library, None, cycles))
    return Estimate(plan, (), _core(plan, library, run, cycles))


def _core(plan: Plan, library: Library, run: Run | None, cycles: int) -> Core:
    assert plan.isa is not None
    assert plan.machine is not None
    circuit = core_circuit(plan.isa, plan.machine, library)
    energy = core_energy(circuit, run, cycles) if run else None
    return Core(circuit.area, delay(circuit, [RESET]), energy)


def machine_file(found: Estimate, base: Estimate | None, library: Library) -> MachineFile:
    plan = found.plan
    if not (found.core and base and base.core):
        comments = [
            *(f"{m.name} takes {m.delay:.2f} ns." for m in found.modules),
            f"The operands are those of {workload_of(plan)}.",
            f"Left out: {MODULE_LEFT_OUT}. So the core may need a slower clock.",
            *pipeline_cautions(found.modules),
        ]
        return MachineFile(plan, _module_fields(found), [" ".join([method(library), *comments])])
    energy = found.core.energy
    comments = [
        f"The energy is from {energy.simulated_cycles:,} cycles of {workload_of(plan)}."
        if energy
        else f"There is no energy, as {plan.workload.name} does not run on this ISA.",
        f"Left out: {CORE_LEFT_OUT}.",
    ]
    fields = _core_fields(plan, found.core, base.core)
    return MachineFile(plan, fields, [" ".join([method(library), *comments])])


def pipeline_cautions(modules: Iterable[Module]) -> list[str]:
    return [
        f"The machine pipelines {m.name}, but it was estimated one operation at a time, with no "
        f"registers added. If it is not pipelined, set units.{m.unit}.interval to its latency."
        for m in modules
        if m.overlaps
    ]


def _module_fields(found: Estimate) -> Fields:
    isa, machine = found.plan.isa, found.plan.machine
    assert isa is not None
    assert machine is not None
    fields: Fields = {}
    period = max(module.period for module in found.modules)
    if period and period * 1e-9 * (machine.clock or float("inf")) > 1:
        fields["clock"] = clock_for(period)
    fields |= without_core(machine)
    counts = ready(found.plan).record().mnemonics or {}
    for unit in dict.fromkeys(module.unit for module in found.modules):
        modules = [module for module in found.modules if module.unit == unit]
        rows = {row.mnemonic for row in isa.table(machine.xlen) if row.unit == unit}
        own = {each.mnemonic for each in isa.instructions}
        if unit not in BASE_UNITS and rows - own:
            raise InputError(
                f"{modules[0].name} is only part of the unit {unit}, which also runs "
                f"{min(rows - own)}. Give its instructions a unit of their own."
            )
        # The rest of a base unit is in the machine's figures for it, or else in the core's.
        spent = sum(module.energy * module.operations for module in modules)
        figures = {
            "energy": spent / sum(counts.get(name, 0) for name in rows),
            "area": sum(module.area for module in modules),
        }
        for name, value in figures.items():
            rest = getattr(machine.units[unit], name) if unit in BASE_UNITS else None
            fields[f"units.{unit}.{name}"] = value + (rest or 0)
    return fields


def _core_fields(plan: Plan, core: Core, base: Core) -> Fields:
    assert plan.isa is not None
    assert plan.machine is not None
    added = sorted(set(plan.isa.units.values()) - set(BASE_UNITS))
    # Synthesis cannot tell what each of several units adds, so the core then has all the area.
    area = max(0, core.area - base.area) if len(added) == 1 else 0
    fields: Fields = {"clock": clock_for(core.delay), "core.area": core.area - area}
    fields["core.energy"] = core.energy.per_cycle if core.energy else "none"
    # The core's figures are whole, so none that the machine had may be added to them.
    for name, unit in plan.machine.units.items():
        given = (key for key in ("energy", "area") if getattr(unit, key) is not None)
        fields |= {f"units.{name}.{key}": "none" for key in given}
    fields |= {f"units.{name}.area": area for name in added}
    per_operation = core.energy.per_operation if core.energy else {}
    return fields | {f"units.{name}.energy": energy for name, energy in per_operation.items()}
