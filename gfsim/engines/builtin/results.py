"""What a run of the driver came to. timing/json.cc is the other side."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from gfsim.build.elf import Program
from gfsim.engines.base import Job
from gfsim.engines.builtin.instructions import REGION_BEGIN, unused
from gfsim.engines.builtin.job import INLINED, function_names
from gfsim.engines.profile import CallCounts, Kind, Row, with_profile
from gfsim.model.machine import Machine
from gfsim.model.record import CacheStatistics, Measurement, PredictorStatistics, Sizes
from gfsim.support.errors import RunError

SHOWN_CHARACTERS = 2000
# Start-up code always leaves a few lines behind. A start is warm where they save more than this
# share of the cycles.
_WARM_SHARE = 0.01

Result = Mapping[str, Any]


@dataclass(frozen=True)
class Line:
    """An instruction that ran in the measured region."""

    pc: int
    length: int
    function: str
    mnemonic: str
    mix_class: str
    text: str
    instructions: int
    cycles: int
    stalls: Mapping[str, int]
    fetch_misses: int
    data_misses: int
    mispredictions: int


@dataclass(frozen=True)
class CallEdge:
    """The calls from one instruction to one function, with their inclusive cost."""

    pc: int
    callee: str
    calls: int
    cycles: int
    instructions: int


@dataclass(frozen=True)
class TraceEvent:
    pc: int
    kind: Literal["next", "load", "store", "latency"]
    # The next instruction's address, the one accessed, or the latency, where 0 is the unit's.
    value: int


@dataclass(frozen=True)
class Simulation:
    program: Program
    measurement: Measurement
    # These two with `listing`.
    lines: list[Line]
    call_edges: list[CallEdge]
    # With `trace`: a digest of each stretch of the measured region, and the events of that one.
    trace_digests: list[int]
    trace_events: list[TraceEvent]
    # With `timeline`: each execution's pc, and its cycles by cause.
    timeline: list[tuple[int, Mapping[str, int]]]
    # Whether it read mcycle or minstret, which Linux would not allow.
    read_machine_counters: bool


def read_results(
    job: Job, program: Program, result: Result, stdout: str, stderr: str
) -> Simulation:
    """A guest's fault is a RunError."""
    assert job.isa is not None
    assert job.machine is not None
    notes = [
        f"The guest could not open {os.fsdecode(bytes(path))!r}. It can read the files "
        "given with --set files=PATH, and create files under plain names."
        for path in result["not_opened"]
    ]
    if stderr:
        notes.append(f"The guest wrote to standard error: {stderr[-SHOWN_CHARACTERS:].rstrip()}")
    if trap := result["doubtful_trap"]:
        notes.append(f"The guest's own handler took a trap at {_account(trap, program)}.")
    if fault := result["fault"]:
        printed = [f"It printed: {stdout[-SHOWN_CHARACTERS:].rstrip()}"] if stdout else []
        raise RunError(
            "\n".join([f"the guest was stopped at {_account(fault, program)}.", *printed, *notes])
        )
    if job.region and not result["met_a_marker"] and not result["exit_code"]:
        raise RunError(f"region={job.region}: the program never called that function. {INLINED}")
    names = function_names(program)
    kinds = [Kind(mnemonic, mix_class) for mnemonic, mix_class in result["kinds"]]
    columns = (result[key] for key in ("pcs", "counts", "cycles"))
    rows = list(map(Row, *columns, (kinds[number] for number in result["kind_numbers"])))
    notes += unused(job.isa, job.machine, {kind.mnemonic for kind in kinds})
    notes += _unbounded(job, program, result)
    counts = CallCounts(
        *(dict(zip(names, result[key], strict=True)) for key in ("calls", "inclusive_cycles"))
    )
    totals = _totals(result, program, job.machine, stdout, notes)
    return Simulation(
        program,
        with_profile(totals, program, rows, counts, job.dwarf),
        [_line(program, *pair) for pair in zip(rows, result.get("listing", ()), strict=False)],
        [CallEdge(pc, names[callee], *rest) for pc, callee, *rest in result.get("call_edges", ())],
        result.get("trace_digests", []),
        [TraceEvent(*row) for row in result.get("trace_events", ())],
        [(pc, dict(tally["stalls"])) for pc, tally in result["timeline"]],
        result["read_machine_counters"],
    )


def _account(fault: Result, program: Program) -> str:
    return f"pc {fault['pc']:#x} in {program.function_at(fault['pc'])}: {fault['cause']}"


def _unbounded(job: Job, program: Program, result: Result) -> Iterator[str]:
    """Such a count would otherwise pass as that of the marked code."""
    if result["met_a_marker"]:
        if result["is_measuring"]:
            yield "The last measured region never ended, so it runs to the program's exit."
        return
    image = job.executable.read_bytes()
    for segment in program.segments:
        shift = segment.offset - segment.address
        spans = (span for span in program.code if span.start in segment.span)
        if any(REGION_BEGIN in image[span.start + shift : span.stop + shift] for span in spans):
            yield "The program reached none of its markers, so it was measured whole."
            return


def _line(program: Program, row: Row, details: dict[str, Any]) -> Line:
    mnemonic, mix_class = row.kind
    # Spike spells every underscore of a mnemonic as a dot.
    text = details["text"].replace(mnemonic.replace("_", "."), mnemonic, 1)
    details = details | {"text": text, "stalls": dict(details["stalls"])}
    function = program.function_at(row.pc)
    return Line(row.pc, function=function, mnemonic=mnemonic, mix_class=mix_class, **details)


def _totals(
    result: Result, program: Program, machine: Machine, stdout: str, notes: list[str]
) -> Measurement:
    total = result["total"]
    fetches = CacheStatistics(accesses=total["instructions"], misses=total["fetch_misses"])
    accesses = CacheStatistics(accesses=result["data_accesses"], misses=total["data_misses"])
    outer = CacheStatistics(
        accesses=fetches.misses + accesses.misses, misses=result["lines_from_memory"]
    )
    return Measurement(
        cycles=total["cycles"],
        stalls=dict(total["stalls"]),
        icache=fetches if machine.icache else None,
        dcache=accesses if machine.dcache else None,
        outer_caches={"l2": outer} if machine.l2 else None,
        predictor=PredictorStatistics(
            branches=result["transfers"], mispredictions=total["mispredictions"]
        ),
        sizes=Sizes(
            code=program.code_bytes,
            static_data=program.static_data_bytes,
            peak_stack=result["peak_stack"],
        ),
        start="warm" if result["cycles_saved"] > _WARM_SHARE * total["cycles"] else "cold",
        stdout=stdout,
        exit_code=result["exit_code"],
        notes=notes,
    )
