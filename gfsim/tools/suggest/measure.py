"""From points to suggestions, each of which has been built, run and checked."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gfsim.build.elf import read_labels, read_program
from gfsim.build.folder import require_room, write_folder
from gfsim.build.substitution import REPLACED
from gfsim.model.machine import machine_files
from gfsim.model.point import Point
from gfsim.model.record import Record
from gfsim.runs.plan import Plan, resolve
from gfsim.runs.runner import ready
from gfsim.support.errors import InputError, RunError
from gfsim.support.warden import scratch_folder
from gfsim.tools.suggest.candidates import find_candidates
from gfsim.tools.suggest.choice import WORTHWHILE, choose, estimate
from gfsim.tools.suggest.costs import Costs
from gfsim.tools.suggest.profile import HotBlock, hot_blocks
from gfsim.tools.suggest.project import FILE_NAME, Project, Proposal, proposals_of
from gfsim.tools.suggest.search import Limits


@dataclass(frozen=True)
class Outcome:
    """Of some instructions on one workload."""

    record: Record
    estimated: float
    measured: float
    # The places by function, hottest first.
    places: dict[str, int]


@dataclass(frozen=True)
class Trial:
    proposals: Sequence[Proposal]
    # One for each workload.
    outcomes: Sequence[Outcome]

    @property
    def gain(self) -> float:
        """The mean share of the cycles that it saves."""
        return sum(1 - 1 / each.measured for each in self.outcomes) / len(self.outcomes)


@dataclass(frozen=True)
class Suggestions:
    baselines: Sequence[Record]
    alone: Sequence[Trial]
    # None where nothing is worth adding, and no project was written.
    chosen: Trial | None
    project: Project


def plans_of(points: Sequence[Point]) -> list[Plan]:
    plans = [resolve(point) for point in points]
    for plan in plans:
        if not plan.engine.simulated:
            raise InputError("an instruction cannot be added to this host. Choose another engine.")
        if plan.workload.executable:
            raise InputError(f"{plan.workload.name} is already linked. Give its sources.")
    if len(isas := sorted({plan.identity["isa"] for plan in plans})) > 1:
        raise InputError(f"the workloads need {' and '.join(isas)}. Choose one with --isa.")
    return plans


def suggest(
    plans: Sequence[Plan], limits: Limits, folder: Path, report: Callable[[str], object]
) -> Suggestions:
    """Write the project to `folder`. `report` is told of each step before it begins."""
    isa, machine = plans[0].isa, plans[0].machine
    assert isa is not None
    assert machine is not None
    costs = Costs(isa, machine, limits.depth)
    project = Project(plans, costs, (), folder)
    _require_apart(project)
    require_room(folder, project.possible_files(limits.instructions), "suggest")

    baselines, blocks = [], []
    for number, plan in enumerate(plans):
        report(f"Profiling {plan.workload.name}")
        baselines.append(ready(plan).record())
        blocks += hot_blocks(plan, number)
    report(f"Searching {len(blocks):,} blocks")
    candidates = find_candidates(blocks, isa, costs, limits)
    proposals = proposals_of(choose(candidates, limits.instructions, costs, len(plans)), isa, costs)

    def tried(members: Sequence[Proposal]) -> Trial:
        report(f"Measuring {', '.join(each.mnemonic for each in members)}")
        with scratch_folder() as scratch:
            return _measure(replace(project, proposals=members, folder=scratch), baselines, blocks)

    alone = [tried([each]) for each in proposals]
    trials = [each for each in alone if each.gain >= WORTHWHILE]
    if len(trials) > 1:
        trials.append(tried([each.proposals[0] for each in trials]))
    # Of equals, the first has the fewest instructions.
    chosen = max(trials, key=lambda each: each.gain, default=None)
    if chosen:
        project = replace(project, proposals=chosen.proposals)
        write_folder(folder, project.files(), "suggest")
    return Suggestions(baselines, alone, chosen, project)


def _require_apart(project: Project) -> None:
    """An earlier project goes whole, so the new one can rest on none of its files."""
    for plan in project.plans:
        assert plan.isa is not None
        modules = (each.verilog.path for each in plan.isa.instructions if each.verilog)
        machines = machine_files(plan.point.machine, plan.folder)
        for path in map(Path.resolve, (*plan.files, *modules, *machines)):
            if path.parent == project.folder.resolve() and FILE_NAME.fullmatch(path.name):
                raise InputError(f"this would replace {path}, which it reads. Name another folder.")


def _measure(project: Project, baselines: Sequence[Record], blocks: Sequence[HotBlock]) -> Trial:
    write_folder(project.folder, project.files(), "suggest")
    gains = estimate([each.candidate for each in project.proposals], blocks, project.costs)
    places = [place for found in gains.values() for place in found]
    mnemonics = [each.mnemonic for each in project.proposals]
    outcomes = []
    for number, (plan, baseline) in enumerate(zip(project.plans, baselines, strict=True)):
        run = ready(resolve(project.point(plan)))
        record = run.record()
        if record.stdout != baseline.stdout:
            raise RunError(
                f"{baseline.workload} prints something else with {', '.join(mnemonics)}. If it "
                "prints times, counters or addresses, take those out of its output."
            )
        saved = sum(gain for place, gain in places if place.hot.workload == number)
        where = _places(run.job.executable, mnemonics, baseline)
        estimated = 1 / (1 - min(saved, 0.99))
        outcomes.append(Outcome(record, estimated, baseline.cycles / record.cycles, where))
    return Trial(project.proposals, outcomes)


def _places(executable: Path, mnemonics: Sequence[str], baseline: Record) -> dict[str, int]:
    program = read_program(executable)
    counts = Counter(
        program.function_at(address)
        for name, address in read_labels(executable, REPLACED)
        if name.partition(".")[2] in mnemonics
    )
    cycles = {each.name: each.cycles for each in baseline.functions or ()}
    return dict(sorted(counts.items(), key=lambda pair: (-cycles.get(pair[0], 0), pair[0])))
