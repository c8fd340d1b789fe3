"""The builtin engine's speed beside that of each real core's RTL on the same ELF file.

The two run in turn, and the least processor time of each counts, start-up included.
"""

import argparse

from simulator import child_seconds

from gfsim.engines.rtl.harness import run_core
from gfsim.model.point import Point
from gfsim.runs import runner
from gfsim.runs.plan import Plan, resolve

# Each core with the ISA on which its RTL takes seconds, and not minutes.
CASES = {"ibex": "base", "ibex-small": "base", "cv32e40x": "zbc", "cva6": "zbc"}


def measure(plan: Plan, rounds: int) -> str:
    trial = plan.workload.trial(plan.options, plan.context, plan.point.seed)
    job = runner.job_for(plan, runner.prepare(plan), trial)
    instructions = int(plan.engine.execute(job).instructions or 0)
    # The count only bounds a run that hangs. The first round may also build the core.
    runs = (lambda: plan.engine.execute(job), lambda: run_core(job, 2 * instructions))
    times = [[child_seconds(run) for run in runs] for _ in range(rounds)]
    builtin, rtl = map(min, zip(*times, strict=True))
    return f"{instructions:14,}{builtin:11.3f}{rtl:10.1f}{rtl / builtin:7.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2)
    rounds = parser.parse_args().rounds
    print(f"{'ECDH on B-233':20}{'instructions':>14}{'builtin, s':>11}{'RTL, s':>10}{'ratio':>7}")
    for machine, isa in CASES.items():
        plan = resolve(Point("ecdh", isa=isa, machine=machine))
        print(f"{isa:8}{machine:12}{measure(plan, rounds)}", flush=True)


if __name__ == "__main__":
    main()
