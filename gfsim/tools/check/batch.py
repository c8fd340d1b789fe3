"""What became of a case, and the run of a batch of them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from gfsim.engines.base import Job
from gfsim.model.point import DEFAULT_MAX_INSTRUCTIONS
from gfsim.runs.plan import Plan
from gfsim.support.errors import RunError

# Small enough to spread over the cores and to show progress, large enough to hide a run's start.
BATCH = 16


@dataclass(frozen=True)
class Outcome:
    place: str
    verdict: Literal["passed", "failed", "skipped"]
    reason: str = ""


def answers_to(
    plan: Plan[Any], program: Path, stdin: bytes, places: list[str], lines: int = 1
) -> list[list[str]]:
    """The guest's `lines` lines for the case at each place."""
    limit = len(places) * DEFAULT_MAX_INSTRUCTIONS
    run = plan.engine.execute(Job(program, plan.isa, plan.machine, stdin, max_instructions=limit))
    answers = run.stdout.split()
    if run.exit_code or len(answers) != lines * len(places):
        raise RunError(
            f"the kernels ended with status {run.exit_code} after {len(answers) // lines} of the "
            f"{len(places)} cases from {places[0]} on. {' '.join(run.notes)}"
        )
    return [answers[at : at + lines] for at in range(0, len(answers), lines)]
