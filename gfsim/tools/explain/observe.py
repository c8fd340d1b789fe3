"""Running a point again on the builtin engine, for more than its record keeps."""

from dataclasses import replace

from gfsim.engines.builtin.driver import Stretch, simulate
from gfsim.engines.builtin.results import Simulation
from gfsim.model.point import Point
from gfsim.model.workload import Trial
from gfsim.runs.plan import resolve
from gfsim.runs.runner import check_output, job_for, prepare


class Observer:
    """A point's program, built once. With `source`, its DWARF says where the sources lie."""

    def __init__(self, point: Point, *, source: bool = False) -> None:
        self.plan = replace(resolve(point), names_sources=source)
        self.executable = prepare(self.plan)

    @property
    def title(self) -> str:
        identity = self.plan.identity
        preset = f"{identity['preset']} preset" if self.plan.workload.uses_kernels else None
        axes = (identity["workload"], identity["curve"], identity["isa"], preset)
        settings = (f"{key}={value}" for key, value in identity["settings"].items())
        return ", ".join(filter(None, (*axes, identity["machine"], *settings)))

    def run(
        self,
        trial: Trial,
        *,
        listing: bool = False,
        trace: int | None = None,
        timeline: Stretch | None = None,
    ) -> Simulation:
        job = job_for(self.plan, self.executable, trial)
        simulation = simulate(job, listing=listing, trace=trace, timeline=timeline)
        check_output(self.plan, trial, simulation.measurement)
        return simulation
