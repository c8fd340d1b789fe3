"""Whether a point's branches, addresses and latencies depend on its secrets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from gfsim.engines.builtin.driver import DIGESTS_ONLY
from gfsim.engines.builtin.results import Simulation, TraceEvent
from gfsim.model.workload import Trial
from gfsim.support.errors import InputError
from gfsim.tools.explain.annotate import disassembly
from gfsim.tools.explain.observe import Observer


@dataclass(frozen=True)
class Difference:
    """The first instruction at which two runs part."""

    function: str
    pc: int
    instruction: str
    # What each run did there. None where its trace has ended.
    events: tuple[TraceEvent | None, TraceEvent | None]


@dataclass(frozen=True)
class Outcome:
    secret: str
    # Only the first secret's has its lines.
    run: Simulation
    # From the run with the first secret.
    difference: Difference | None


def compare_secrets(observer: Observer, trials: Mapping[str, Trial]) -> Iterator[Outcome]:
    """Run every trial, and compare the trace of its measured region with the first one's."""
    if len(trials) < 2:
        raise InputError("a leak shows only between two secrets or more.")
    first: tuple[Trial, Simulation] | None = None
    for secret, trial in trials.items():
        run = observer.run(trial, listing=first is None, trace=DIGESTS_ONLY)
        if not run.trace_digests:
            raise InputError("the measured region is empty, so there is nothing to compare.")
        first = first or (trial, run)
        stretch = _first_unequal(first[1].trace_digests, run.trace_digests)
        difference = None if stretch is None else _locate(observer, (first[0], trial), stretch)
        yield Outcome(secret, run, difference)


def _first_unequal(one: Sequence[object], other: Sequence[object]) -> int | None:
    pairs = enumerate(zip_longest(one, other))
    return next((index for index, (a, b) in pairs if a != b), None)


def _locate(observer: Observer, trials: tuple[Trial, Trial], stretch: int) -> Difference:
    runs = [observer.run(trial, listing=True, trace=stretch) for trial in trials]
    index = _first_unequal(runs[0].trace_events, runs[1].trace_events)
    assert index is not None
    # One trace can end early, or resume elsewhere, after a branch outside the measured region.
    events = [run.trace_events[index] if index < len(run.trace_events) else None for run in runs]
    event = events[0] or events[1]
    assert event
    line = next(line for run in runs for line in run.lines if line.pc == event.pc)
    text = disassembly(line, runs[0].program)
    return Difference(line.function, line.pc, text, (events[0], events[1]))
