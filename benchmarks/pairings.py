"""Native TSC ticks of the pairings, and what each of their options gains.

    python benchmarks/pairings.py pairing-eta --set multisqr=table

The variants run in turn, each is checked against the reference, and the least time counts. Threads
need processors that nothing else is using.
"""

import argparse
import os
from collections.abc import Mapping, Sequence

from gfsim.model.point import Point
from gfsim.runs.plan import resolve
from gfsim.runs.runner import check_output, job_for, prepare

PROCESSORS = len(os.sched_getaffinity(0))
VARIANTS = {
    "pairing-eta": [{"threads": str(count)} for count in (1, 2, 4, 8) if count <= PROCESSORS],
    "pairing-ate": [
        {"compressed_sqr": "off", "lazy": "off"},
        {"compressed_sqr": "on", "lazy": "off"},
        {"compressed_sqr": "on", "lazy": "on"},
    ],
}


def least_ticks(points: Sequence[Point], rounds: int) -> list[float]:
    runs = []
    for plan in map(resolve, points):
        trial = plan.workload.trial(plan.options, plan.context, plan.point.seed)
        runs.append((plan, trial, job_for(plan, prepare(plan), trial)))
    ticks: list[list[float]] = [[] for _ in runs]
    for _ in range(rounds):
        for (plan, trial, job), found in zip(runs, ticks, strict=True):
            measurement = plan.engine.execute(job)
            check_output(plan, trial, measurement)
            found.append(measurement.cycles)
    return [min(found) for found in ticks]


def compare(workload: str, preset: str, common: Mapping[str, str], rounds: int) -> None:
    variants = VARIANTS[workload]
    points = [
        Point(workload, preset=preset, engine="native", settings={**common, **variant})
        for variant in variants
    ]
    ticks = least_ticks(points, rounds)
    print(f"{workload:30}{'ticks':>12}{'speedup over first':>20}{'saving on previous':>20}")
    for variant, own, previous in zip(variants, ticks, [ticks[0], *ticks], strict=False):
        name = " ".join(f"{key}={value}" for key, value in variant.items())
        print(f"{name:30}{own:12,.0f}{ticks[0] / own:20.2f}{1 - own / previous:20.1%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workload", nargs="?", choices=VARIANTS, help="both by default")
    parser.add_argument("--preset", default="constant-time")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--rounds", type=int, default=40)
    arguments = parser.parse_args()
    # One thread to a core, which the scheduler alone does not promise.
    os.environ.setdefault("OMP_PLACES", "cores")
    common = dict(setting.split("=", 1) for setting in arguments.set)
    for workload in [arguments.workload] if arguments.workload else VARIANTS:
        compare(workload, arguments.preset, common, arguments.rounds)


if __name__ == "__main__":
    main()
