"""From a run of a core to the same account that the builtin engine gives.

Spike runs the program first. It refuses a guest that goes wrong, and names each instruction. The
core must then give Spike's output, and execute each instruction as often. The cycles are its own.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from gfsim.build.elf import Program, read_program
from gfsim.engines.base import Job
from gfsim.engines.builtin import driver as spike
from gfsim.engines.builtin.results import Line, Simulation
from gfsim.engines.profile import CallCounts, Kind, with_profile
from gfsim.engines.rtl.check import check_modules
from gfsim.engines.rtl.cores import core_for
from gfsim.engines.rtl.guest import Role, replacements
from gfsim.engines.rtl.harness import Outcome, run_core
from gfsim.model.record import Measurement
from gfsim.support.errors import Inapplicable, RunError
from gfsim.support.warden import scratch_folder

_SHOWN_OUTPUT = 60
_COUNTER = "The program reads a counter, whose values on the RTL are not those on Spike."


@dataclass(frozen=True)
class Run:
    measurement: Measurement
    # The builtin engine's account of the same job, with its listing.
    rehearsal: Simulation
    outcome: Outcome

    def cycles_by_line(self) -> list[tuple[Line, int]]:
        """Each instruction as the builtin engine saw it, with its cycles on the core."""
        cycles = {row.pc: row.cycles for row in self.outcome.rows}
        return [(line, cycles[line.pc]) for line in self.rehearsal.lines]


def simulate(job: Job, *, trace: bool = False) -> Run:
    assert job.isa is not None
    assert job.machine is not None
    core_for(job.isa, job.machine)
    _refuse_unfit(job)
    plain = replace(job, artifacts=None, inlined=False)
    rehearsal = spike.simulate(plain, listing=True)
    check_modules(job.isa, job.machine)
    total = _whole_count(plain, rehearsal.program)
    outcome = run_core(job, total, trace=trace)
    measurement = account(rehearsal, total, outcome, job.dwarf)
    return Run(measurement, rehearsal, outcome)


def _refuse_unfit(job: Job) -> None:
    if job.region:
        raise Inapplicable(
            f"the rtl engine cannot honour region={job.region}. Use --engine builtin, or put "
            "gfsim_region_begin() and gfsim_region_end() around the calls."
        )
    if read_program(job.executable).is_bare:
        raise Inapplicable(
            "the rtl engine cannot run a bare program, which was built for a board. "
            "Use --engine builtin, or build it from source."
        )


def _whole_count(job: Job, program: Program) -> int:
    """The instructions from start to exit, as Spike counts them with no-ops for markers."""
    image = bytearray(job.executable.read_bytes())
    markers = [each for each in replacements(program, job.executable) if each.role != Role.COUNTER]
    for marker in markers:
        image[marker.offset : marker.offset + 4] = marker.word.to_bytes(4, "little")
    with scratch_folder() as folder:
        (unmarked := folder / "program").write_bytes(image)
        whole = replace(job, executable=unmarked, max_instructions=2 * job.max_instructions)
        return int(spike.simulate(whole).measurement.instructions or 0)


def account(
    rehearsal: Simulation, total: int, outcome: Outcome, dwarf: Path | None = None
) -> Measurement:
    expected = rehearsal.measurement
    notes = list(expected.notes)
    difference = _behaviour_difference(expected, total, outcome)
    if difference and outcome.read_counter:
        notes.append(f"{_COUNTER} So it is no error that {difference}.")
        difference = None
    if difference := difference or _region_difference(rehearsal, outcome):
        hint = f" {_COUNTER} Keep what depends on them out of the measured region."
        raise RunError(
            f"the RTL and Spike disagree: {difference}.{hint if outcome.read_counter else ''}"
        )
    measurement = Measurement(
        cycles=sum(row.cycles for row in outcome.rows),
        sizes=expected.sizes,
        start=expected.start,
        stdout=outcome.stdout,
        exit_code=outcome.exit_code,
        notes=notes,
    )
    kinds = {line.pc: Kind(line.mnemonic, line.mix_class) for line in rehearsal.lines}
    rows = (row._replace(kind=kinds[row.pc]) for row in outcome.rows)
    calls = {each.name: int(each.calls or 0) for each in expected.functions or ()}
    return with_profile(measurement, rehearsal.program, rows, CallCounts(calls), dwarf)


def _behaviour_difference(expected: Measurement, total: int, outcome: Outcome) -> str | None:
    if outcome.stdout != expected.stdout:
        pairs = enumerate(zip(outcome.stdout, expected.stdout, strict=False))
        shorter = min(len(outcome.stdout), len(expected.stdout))
        start = next((place for place, (one, other) in pairs if one != other), shorter)
        ours, theirs = (text[start:][:_SHOWN_OUTPUT] for text in (outcome.stdout, expected.stdout))
        return f"after {start} characters the RTL printed {ours!r}, and Spike {theirs!r}"
    if outcome.exit_code != expected.exit_code:
        return f"the RTL exited with {outcome.exit_code}, and Spike with {expected.exit_code}"
    if outcome.instructions != total:
        return f"the RTL ran {outcome.instructions} instructions in all, and Spike {total}"
    return None


def _region_difference(rehearsal: Simulation, outcome: Outcome) -> str | None:
    ours = {row.pc: row.executions for row in outcome.rows}
    theirs = {line.pc: line.instructions for line in rehearsal.lines}
    for pc in sorted(ours | theirs):
        if ours.get(pc, 0) != theirs.get(pc, 0):
            return (
                f"the instruction at {pc:#x} in {rehearsal.program.function_at(pc)} ran "
                f"{ours.get(pc, 0)} times on the RTL, and {theirs.get(pc, 0)} on Spike"
            )
    return None
