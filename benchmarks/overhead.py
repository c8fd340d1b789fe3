"""What gfsim itself costs: answering `gfsim run`, and each point of a growing sweep."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

from simulator import child_seconds

from gfsim.model.point import Point
from gfsim.runs.plan import resolve
from gfsim.runs.runner import job_for, prepare

GFSIM = Path(sys.executable).with_name("gfsim")
SWEEP_SIZES = (200, 2000)
LATENCIES = 20
SIMULATIONS = 200
TINY = Point("field-mul", "B-163", "mulgf")


def timed(*arguments: str | Path) -> tuple[float, float]:
    """The command's seconds, and the megabytes of its largest process."""
    start = time.perf_counter()
    process = subprocess.Popen([GFSIM, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"gfsim {arguments[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def tiny_points(folder: Path, count: int) -> Path:
    path = folder / f"{count}.toml"
    path.write_text(
        f'[sweep]\nworkload = "{TINY.workload}"\ncurve = "{TINY.curve}"\nisa = "{TINY.isa}"\n'
        f'"machine.gf.latency" = {list(range(1, LATENCIES + 1))}\n'
        f"seed = {list(range(count, count + count // LATENCIES))}\n"
    )
    return path


def simulator_seconds() -> float:
    """The processor time of the simulator's own process for one tiny point."""
    plan = resolve(TINY)
    job = job_for(plan, prepare(plan), plan.workload.trial(plan.options, plan.context, TINY.seed))
    return fmean(child_seconds(lambda: plan.engine.execute(job)) for _ in range(SIMULATIONS))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["GFSIM_CACHE"] = str(folder / "cache")
        print(f"set-up (gfsim doctor): {timed('doctor')[0]:.1f} s")
        for isa in ("base", "mlagf"):
            cold, *cached = (timed("run", "ecdh", "--isa", isa)[0] for _ in range(6))
            print(f"run ecdh --isa {isa}: {cold:.2f} s cold, {min(cached):.2f} s cached")
        simulation = simulator_seconds()
        totals = []
        for count in SWEEP_SIZES:
            out = folder / f"out-{count}"
            seconds, megabytes = timed("sweep", tiny_points(folder, count), "-o", out, "-j", "1")
            totals.append(seconds)
            print(f"{count} points and their report, one job: {seconds:.1f} s, {megabytes:.0f} MB")
        added = (totals[-1] - totals[0]) / (SWEEP_SIZES[-1] - SWEEP_SIZES[0])
        print(
            f"each added point: {1000 * added:.1f} ms, of which the simulator takes "
            f"{1000 * simulation:.1f} ms and gfsim {1000 * (added - simulation):.1f} ms"
        )


if __name__ == "__main__":
    main()
