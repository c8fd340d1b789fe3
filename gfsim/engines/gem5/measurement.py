"""From a run of gem5 to the same account that the builtin engine gives.

Spike runs the program first, which adds about a hundredth to the time. It refuses a guest that goes
wrong, names each instruction and its function, and is a second opinion on the output. Every cycle,
miss and instruction count is gem5's own.
"""

from dataclasses import replace

from gfsim.build.elf import read_program
from gfsim.engines.base import Job
from gfsim.engines.builtin import driver as spike
from gfsim.engines.builtin.instructions import REGION_BEGIN, REGION_END
from gfsim.engines.builtin.results import Simulation
from gfsim.engines.gem5.binary import Gem5
from gfsim.engines.gem5.launch import Outcome, simulate
from gfsim.engines.gem5.statistics import cache_misses, predictor_statistics
from gfsim.engines.gem5.system import describe
from gfsim.engines.profile import CallCounts, Kind, Row, with_profile
from gfsim.model.record import CacheStatistics, Measurement
from gfsim.support.errors import Inapplicable, RunError

_MARKERS = (REGION_BEGIN, REGION_END)
_STOCK = (
    "A stock gem5 has no profiler, so there is no mix or function profile. "
    "`gfsim gem5 patch` adds it."
)
_SHOWN_OUTPUT = 200


def measure(gem5: Gem5, job: Job) -> Measurement:
    assert job.isa is not None
    assert job.machine is not None
    gem5.require(job.isa)
    system = describe(job.machine, job.isa, gem5.patched)
    if job.region:
        _refuse(
            f"honour region={job.region}",
            "put gfsim_region_begin() and gfsim_region_end() around the calls",
        )
    if read_program(job.executable).is_bare:
        _refuse(
            "run a bare program, which was built for a board",
            "build it from source or with riscv64-linux-gnu-gcc -static",
        )
    rehearsal = spike.simulate(replace(job, artifacts=None, inlined=False), listing=True)
    if rehearsal.read_machine_counters:
        _refuse(
            "read mcycle or minstret, since it runs programs in user mode", "read cycle and instret"
        )
    outcome = simulate(gem5, system.spec, job)
    return account(job, rehearsal, outcome, system.notes)


def _refuse(what: str, remedy: str) -> None:
    raise Inapplicable(f"the gem5 engine cannot {what}. Use --engine builtin, or {remedy}.")


def account(job: Job, rehearsal: Simulation, outcome: Outcome, notes: list[str]) -> Measurement:
    assert job.machine is not None
    expected = rehearsal.measurement
    notes = [*notes, *expected.notes]
    if (outcome.stdout, outcome.exit_code) != (expected.stdout, expected.exit_code % 256):
        # No error, since a program may print a counter. A reference, if there is one, has its say.
        notes.append(
            f"The program behaved differently on Spike: it exited with {expected.exit_code}, "
            f"and its output ended in {expected.stdout[-_SHOWN_OUTPUT:]!r}."
        )

    def cache(name: str) -> CacheStatistics | None:
        # As on the builtin engine, an access is an instruction's, though gem5 fetches whole lines.
        accesses: CacheStatistics | None = getattr(expected, name)
        return accesses and accesses.model_copy(
            update={"misses": cache_misses(outcome.counts, name)}
        )

    def second_level() -> CacheStatistics:
        asked = sum(each.misses for each in (cache("icache"), cache("dcache")) if each)
        return CacheStatistics(accesses=asked, misses=cache_misses(outcome.counts, "l2"))

    measurement = Measurement(
        cycles=sum(cycles for cycles, _ in outcome.regions),
        instructions=sum(retired for _, retired in outcome.regions),
        icache=cache("icache"),
        dcache=cache("dcache"),
        outer_caches={"l2": second_level()} if job.machine.l2 else None,
        predictor=predictor_statistics(outcome.counts) if job.machine.predictor else None,
        sizes=expected.sizes,
        start=expected.start,
        stdout=outcome.stdout,
        exit_code=outcome.exit_code,
        notes=notes,
    )
    if outcome.profile is None:
        measurement.notes.append(_STOCK)
    else:
        measurement = _with_profile(measurement, outcome.profile, rehearsal, job)
    # gem5 answers SIGABRT by ending the program with status 0.
    if not outcome.exit_code and any(each.name == "abort" for each in measurement.functions or ()):
        raise RunError(
            "the program called abort on gem5, though not on Spike. "
            "One of gem5's system calls may have given it another answer."
        )
    if measurement.instructions != expected.instructions:
        measurement.notes.append(
            f"gem5 counted {measurement.instructions} instructions, "
            f"and Spike {expected.instructions}."
        )
    return measurement


def _with_profile(
    measurement: Measurement,
    profile: list[tuple[int, int, int]],
    rehearsal: Simulation,
    job: Job,
) -> Measurement:
    image = job.executable.read_bytes()
    kinds = {line.pc: Kind(line.mnemonic, line.mix_class) for line in rehearsal.lines}
    rows = (
        Row(pc, count, cycles, kinds[pc])
        if pc in kinds
        else Row(pc, 0 if _is_marker(pc, rehearsal, image) else count, cycles)
        for pc, count, cycles in profile
    )
    calls = {each.name: int(each.calls or 0) for each in rehearsal.measurement.functions or ()}
    return with_profile(measurement, rehearsal.program, rows, CallCounts(calls), job.dwarf)


def _is_marker(pc: int, rehearsal: Simulation, image: bytes) -> bool:
    return any(
        image[(start := segment.offset + pc - segment.address) : start + 4] in _MARKERS
        for segment in rehearsal.program.segments
        if pc in segment.span
    )
