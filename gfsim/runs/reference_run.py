"""The second run of a user's program, whose output the first must equal."""

from dataclasses import replace

from gfsim.model.point import Point
from gfsim.runs.plan import MACHINE_PREFIX, Plan, resolve_for
from gfsim.runs.user_files import UserFiles
from gfsim.runs.user_program import UserProgram
from gfsim.support.errors import spelling

# Any machine gives the same output. With one for each width, all points share the run.
_MACHINES = {32: "xscale", 64: "rv64"}


def reference_plan(plan: Plan) -> Plan | None:
    program, check = plan.workload, plan.options.get("check", "none")
    if not isinstance(program, UserProgram) or check == "none":
        return None
    settings = {
        key: value
        for key, value in plan.point.settings.items()
        if not key.lower().startswith(MACHINE_PREFIX)
        and spelling(key) not in ("compiler", "region", "check")
    }
    point = replace(plan.point, settings=settings | {"region": "", "check": "none"})
    if check == "native":
        point = replace(point, engine="native", isa=Point.isa, machine=Point.machine)
    else:
        machine = _MACHINES[plan.context.target.word_bits]
        point = replace(point, engine="builtin", isa="base", machine=machine)
        # A program that needs glibc is built with it here too, and that is more than the base ISA.
        if plan.engine.simulated and plan.toolchain.is_self_contained:
            settings = {**point.settings, "compiler": plan.options["compiler"]}
            point = replace(point, isa=Point.isa, settings=settings)
    reference = UserProgram(program.project, program.seed, is_reference=True)
    return resolve_for(reference, point, UserFiles(point.folder))
