"""Cycles of kP, kG and kG + lQ, for each curve, ISA and variant of a preset.

    python benchmarks/curve.py --curve K-233 --isa zbc "" scalar=ladder "scalar=tnaf coords=lambda"

The ISA `native` gives TSC ticks on this host: variants run in turn, and the least time counts.
"""

import argparse
import random
import shlex
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from gfsim.build.compiling import build
from gfsim.crypto.binary import curve as kernels
from gfsim.crypto.binary import field
from gfsim.crypto.common.order import ORDER
from gfsim.crypto.parameters import BinaryCurve
from gfsim.crypto.reference.binary_curve import BinaryGroup
from gfsim.engines.base import Job
from gfsim.model.point import Point
from gfsim.runs.plan import Plan, resolve
from gfsim.support.errors import RunError

PRODUCTS = {"any_point": "kP", "generator": "kG", "two_points": "kG + lQ"}
NATIVE_ROUNDS = 7


def plan_for(curve: str, isa: str, machine: str, preset: str, settings: Mapping[str, str]) -> Plan:
    if isa == "native":
        return resolve(Point("point-mul", curve, preset=preset, engine="native", settings=settings))
    return resolve(Point("point-mul", curve, isa, preset, machine, settings=settings))


@cache
def exchange(curve: BinaryCurve) -> tuple[bytes, list[int]]:
    """What curve.c reads, and the x-coordinates that the reference expects of it."""
    group, draw = BinaryGroup(curve), random.Random(1).randrange
    k, factor, logarithm = (draw(1, curve.n) for _ in range(3))
    stdin = b"".join(scalar.to_bytes(curve.scalar_bytes) for scalar in (k, factor))
    stdin += b"".join(part.to_bytes(curve.field_bytes) for part in group.public_key(logarithm))
    scalars = (k * logarithm, k, k + factor * logarithm)
    return stdin, [group.public_key(scalar % curve.n)[0] for scalar in scalars]


def build_products(plan: Plan) -> Path:
    options, context = plan.options, plan.context
    source = Path(__file__).with_suffix(".c")
    units = [field.unit(source, options, context, kernels.headers(options, context))]
    for layer in (field.FIELD, kernels.CURVE, ORDER):
        units += layer.units(options, context)
    return build([*units, *plan.engine.platform.runtime(plan.toolchain)], plan.toolchain)


def product_cycles(plan: Plan, program: Path) -> list[int]:
    stdin, expected = exchange(plan.context.parameters)
    measured = plan.engine.execute(Job(program, plan.isa, plan.machine, stdin))
    printed = measured.stdout.split()
    if plan.engine.simulated:
        inclusive = {each.name: each.inclusive_cycles or 0 for each in measured.functions or ()}
        results, cycles = printed, [int(inclusive[name]) for name in PRODUCTS]
    else:
        results, cycles = printed[::2], list(map(int, printed[1::2]))
    if [int(result, 16) for result in results] != expected:
        raise RunError(f"a wrong product on {plan.context.parameters.label} with {plan.options}")
    return cycles


def compare(plans: Sequence[Plan]) -> list[list[int]]:
    """For each plan, the cycles of each product."""
    programs = [(plan, build_products(plan)) for plan in plans]
    rounds = [
        [product_cycles(plan, program) for plan, program in programs]
        for _ in range(1 if plans[0].engine.simulated else NATIVE_ROUNDS)
    ]
    return [list(map(min, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]


def parse_settings(text: str) -> dict[str, str]:
    return dict(setting.split("=", 1) for setting in shlex.split(text))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variants", nargs="*", default=[""], help="each a list of KEY=VALUE")
    parser.add_argument("--curve", default="B-233", help="one or more, between commas")
    parser.add_argument("--isa", default="base,zbc,mulgf,mlagf,native", help="likewise")
    parser.add_argument("--machine", default="xscale")
    parser.add_argument("--preset", default="constant-time")
    arguments = parser.parse_args()
    print(f"{'curve':10}{'isa':8}" + "".join(f"{name:>12}" for name in PRODUCTS.values()))
    for curve in arguments.curve.split(","):
        for isa in arguments.isa.split(","):
            plans = [
                plan_for(curve, isa, arguments.machine, arguments.preset, parse_settings(text))
                for text in arguments.variants
            ]
            for text, cycles in zip(arguments.variants, compare(plans), strict=True):
                columns = "".join(f"{count:12,}" for count in cycles)
                print(f"{curve:10}{isa:8}{columns}  {text}", flush=True)


if __name__ == "__main__":
    main()
