"""Cycles of the field operations, for each curve, ISA and variant of a preset.

    python benchmarks/field.py --curve B-233 --isa zbc "" mul=schoolbook "reduce=clmul lazy=off"

The ISA `native` gives TSC ticks on this host: variants run in turn, and the least time counts.
"""

import argparse
import random
import shlex
from collections.abc import Sequence
from pathlib import Path

from gfsim.build.compiling import build
from gfsim.crypto.binary import field
from gfsim.crypto.parameters import SS1223
from gfsim.engines.base import Job
from gfsim.model.point import Point
from gfsim.runs.plan import Plan, resolve
from gfsim.support.process import run_tool

OPERATIONS = "mul,sqr,mul_sum,inv,sqrt,half_trace,mul_inline,sqr_inline,pair"
NATIVE_ROUNDS = 7
OPERANDS = random.Random(1).randbytes(400)


def chain_length(plan: Plan) -> int:
    return 32 if plan.engine.simulated else 256


def build_chains(plan: Plan, operations: Sequence[str]) -> Path:
    options, context = plan.options, plan.context
    chains = ",".join(f"chain_{operation}" for operation in operations)
    flags = (f"-DCHAINS={chains}", f"-DCHAIN_LENGTH={chain_length(plan)}")
    units = [
        field.unit(Path(__file__).with_suffix(".c"), options, context, flags=flags),
        *field.FIELD.units(options, context),
        *plan.engine.platform.runtime(plan.toolchain),
    ]
    return build(units, plan.toolchain)


def chain_cycles(plan: Plan, program: Path, operations: Sequence[str]) -> list[float]:
    if not plan.engine.simulated:
        return list(map(float, run_tool([program], "the benchmark", stdin=OPERANDS).split()))
    measured = plan.engine.execute(Job(program, plan.isa, plan.machine, OPERANDS))
    cycles = {each.name: each.inclusive_cycles or 0 for each in measured.functions or ()}
    return [cycles[f"chain_{operation}"] for operation in operations]


def compare(plans: Sequence[Plan], operations: Sequence[str]) -> list[list[float]]:
    """For each plan, the cycles of one call of each operation."""
    programs = [(plan, build_chains(plan, operations)) for plan in plans]
    rounds = [
        [chain_cycles(plan, program, operations) for plan, program in programs]
        for _ in range(1 if plans[0].engine.simulated else NATIVE_ROUNDS)
    ]
    return [
        [min(times) / chain_length(plan) for times in zip(*runs, strict=True)]
        for plan, *runs in zip(plans, *rounds, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variants", nargs="*", default=[""], help="each a list of KEY=VALUE")
    parser.add_argument("--curve", default="B-233", help="one or more, between commas")
    parser.add_argument("--isa", default="base,zbc,mulgf,mlagf,native", help="likewise")
    parser.add_argument("--operation", default="mul,sqr,inv", help=OPERATIONS)
    parser.add_argument("--machine", default="xscale")
    parser.add_argument("--preset", default="constant-time")
    arguments = parser.parse_args()
    operations = arguments.operation.split(",")
    variants = [dict(s.split("=", 1) for s in shlex.split(text)) for text in arguments.variants]
    print(f"{'curve':10}{'isa':10}" + "".join(f"{name:>11}" for name in operations))
    for curve in arguments.curve.split(","):
        for isa in arguments.isa.split(","):
            where = {"isa": isa, "machine": arguments.machine}
            if isa == "native":
                where = {"engine": "native"}
            workload = "pairing-eta" if curve == SS1223.name else "field-mul"
            common = {"workload": workload, "curve": curve, "preset": arguments.preset, **where}
            plans = [resolve(Point(**common, settings=settings)) for settings in variants]
            for text, cycles in zip(arguments.variants, compare(plans, operations), strict=True):
                columns = "".join(f"{count:11.1f}" for count in cycles)
                print(f"{curve:10}{isa:10}{columns}  {text}", flush=True)


if __name__ == "__main__":
    main()
