"""TSC ticks of one point multiplication on each native back end of the prime curves.

    python benchmarks/prime_curves.py

The programs run in turn, each is checked against the reference, and the least time counts.
"""

from dataclasses import replace
from pathlib import Path

from gfsim.build.compiling import build
from gfsim.model.point import Point
from gfsim.model.sources import TranslationUnit
from gfsim.runs.plan import Plan, resolve
from gfsim.runs.runner import check_output, job_for

ROUNDS = 25
FLOATING = "prime_backend=avx2, radix 2^21.25"
VARIANTS = [
    ("x25519", "prime_backend=adx"),
    ("x25519", "prime_backend=portable"),
    ("curve13318", "prime_backend=adx"),
    ("curve13318", "prime_backend=portable"),
    ("curve13318", "prime_backend=avx2"),
    ("curve13318", FLOATING),
    ("curve13318", "formulas=incomplete"),
    ("P-256", "formulas=incomplete"),
    ("P-256", "formulas=complete"),
]


def with_floating_lanes(unit: TranslationUnit) -> TranslationUnit:
    if unit.source.name != "prime_group.c":
        return unit
    lanes = str(Path(__file__).with_name("float_lanes.h"))
    return replace(unit, flags=(*unit.flags, "-mfma", "-ffp-contract=fast", "-include", lanes))


def prepared(curve: str, variant: str) -> tuple[Plan, Path]:
    key, value = variant.partition(",")[0].split("=")
    plan = resolve(Point("point-mul", curve, engine="native", settings={key: value}))
    units = list(map(with_floating_lanes, plan.units)) if variant == FLOATING else plan.units
    return plan, build(units, plan.toolchain)


def ticks(plan: Plan, program: Path, seed: int) -> float:
    trial = plan.workload.trial(plan.options, plan.context, seed)
    measured = plan.engine.execute(job_for(plan, program, trial))
    check_output(plan, trial, measured)
    return measured.cycles


def main() -> None:
    programs = [prepared(*variant) for variant in VARIANTS]
    rounds = [[ticks(*program, seed) for program in programs] for seed in range(ROUNDS)]
    least = [min(times) for times in zip(*rounds, strict=True)]
    for (curve, variant), time in zip(VARIANTS, least, strict=True):
        print(f"{curve:11}{variant:35}{time:9,.0f}{time / least[0]:6.2f}")


if __name__ == "__main__":
    main()
