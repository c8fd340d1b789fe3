"""Running a point again on the builtin engine, for more than its record keeps."""

from gfsim.engines.builtin.driver import simulate
from gfsim.engines.builtin.results import Simulation
from gfsim.model.point import Point
from gfsim.model.workload import Trial
from gfsim.runs.plan import resolve
from gfsim.runs.runner import check_output, job_for, prepare


class Observer:
    """A point's program, built once."""

    def __init__(self, point: Point) -> None:
        self.plan = resolve(point)
        self._executable = prepare(self.plan)

    @property
    def title(self) -> str:
        identity = self.plan.identity
        preset = f"{identity['preset']} preset" if self.plan.workload.uses_kernels else None
        axes = (identity["workload"], identity["curve"], identity["isa"], preset)
        settings = (f"{key}={value}" for key, value in identity["settings"].items())
        return ", ".join(filter(None, (*axes, identity["machine"], *settings)))

    def run(self, trial: Trial, *, listing: bool = False, trace: int | None = None) -> Simulation:
        job = job_for(self.plan, self._executable, trial)
        simulation = simulate(job, listing=listing, trace=trace)
        check_output(self.plan, trial, simulation.measurement)
        return simulation
