"""The builtin engine's speed beside that of gem5's Minor on the same ELF file.

The two run in turn, and the least processor time of each counts, start-up included.
"""

import argparse

from simulator import child_seconds

from gfsim.engines.gem5.binary import find_gem5
from gfsim.engines.gem5.launch import simulate
from gfsim.engines.gem5.system import describe
from gfsim.model.point import Point
from gfsim.runs import runner
from gfsim.runs.plan import Plan, resolve

# ISA and machine.
CASES = [("base", "xscale"), ("mlagf", "xscale"), ("mlagf", "xscale-1k")]


def measure(plan: Plan, rounds: int) -> str:
    assert plan.isa and plan.machine
    gem5 = find_gem5()
    gem5.require(plan.isa)
    trial = plan.workload.trial(plan.options, plan.context, plan.point.seed)
    job = runner.job_for(plan, runner.prepare(plan), trial)
    spec = describe(plan.machine, plan.isa, gem5.patched).spec
    instructions = plan.engine.execute(job).instructions
    runs = (lambda: plan.engine.execute(job), lambda: simulate(gem5, spec, job))
    times = [[child_seconds(run) for run in runs] for _ in range(rounds)]
    builtin, minor = map(min, zip(*times, strict=True))
    return f"{instructions:14,}{builtin:11.3f}{minor:10.1f}{minor / builtin:7.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2)
    rounds = parser.parse_args().rounds
    print(f"{'ECDH on B-233':20}{'instructions':>14}{'builtin, s':>11}{'Minor, s':>10}{'ratio':>7}")
    for isa, machine in CASES:
        plan = resolve(Point("ecdh", isa=isa, machine=machine))
        print(f"{isa:8}{machine:12}{measure(plan, rounds)}", flush=True)


if __name__ == "__main__":
    main()
