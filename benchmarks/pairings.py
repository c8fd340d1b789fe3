"""Native TSC ticks of the pairings, and what each of their options gains.

    python benchmarks/pairings.py pairing-eta --set multisqr=table
    python benchmarks/pairings.py --two-threads

The variants run in turn, each is checked against the reference, and the least time counts. Threads
need processors that nothing else is using.
"""

import argparse
import math
import os
from collections.abc import Mapping, Sequence

from gfsim.analysis.studies.pairing_threads import METHODS, lacked_processors, threads_table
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
    """Not a number for threads that never had a processor each."""
    runs = []
    for plan in map(resolve, points):
        trial = plan.workload.trial(plan.options, plan.context, plan.point.seed)
        runs.append((plan, trial, job_for(plan, prepare(plan), trial)))
    ticks: list[list[float]] = [[] for _ in runs]
    for _ in range(rounds):
        for (plan, trial, job), found in zip(runs, ticks, strict=True):
            measurement = plan.engine.execute(job)
            check_output(plan, trial, measurement)
            if not lacked_processors(measurement.notes):
                found.append(measurement.cycles)
    return [min(found, default=math.nan) for found in ticks]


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


def compare_methods(preset: str, common: Mapping[str, str], rounds: int) -> None:
    """Prints the manual's table: each parallel method with one thread and with two."""
    wanted = {
        method.name: [
            (method.baseline, *method.serial_settings.items()),
            (method.workload, *method.serial_settings.items()),
            (method.workload, *method.settings.items(), ("threads", "2")),
        ]
        for method in METHODS
    }
    runs = list(dict.fromkeys(run for three in wanted.values() for run in three))
    points = [
        Point(workload, preset=preset, engine="native", settings={**common, **dict(settings)})
        for workload, *settings in runs
    ]
    ticks = dict(zip(runs, least_ticks(points, rounds), strict=True))
    table = threads_table({name: [ticks[run] for run in three] for name, three in wanted.items()})
    print(table.markdown(), end="")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workload", nargs="?", choices=VARIANTS, help="both by default")
    parser.add_argument("--preset", default="constant-time")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--two-threads", action="store_true", help="compare the parallel methods")
    arguments = parser.parse_args()
    common = dict(setting.split("=", 1) for setting in arguments.set)
    if arguments.two_threads:
        compare_methods(arguments.preset, common, arguments.rounds)
        return
    for workload in [arguments.workload] if arguments.workload else VARIANTS:
        compare(workload, arguments.preset, common, arguments.rounds)


if __name__ == "__main__":
    main()
