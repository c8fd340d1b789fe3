"""One run of the driver in timing/: writing its job, and reading its results."""

import json
import os
import shutil
import signal
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from gfsim.build.elf import Program, read_program
from gfsim.engines.base import Job
from gfsim.engines.builtin import spike
from gfsim.model.isa import Isa
from gfsim.model.isa.definition import FIELDS
from gfsim.model.machine import BASE_UNITS, Machine
from gfsim.model.record import (
    CacheStatistics,
    FunctionProfile,
    Measurement,
    PredictorStatistics,
    Sizes,
)
from gfsim.support.errors import RunError
from gfsim.support.process import run_process
from gfsim.support.warden import scratch_folder

# Every guest's argv[0]. Its real path would let the folder change the cycle count.
PROGRAM_NAME = "program"
# The markers of workloads/runtime/gfsim_guest.h.
REGION_BEGIN, REGION_END = ((0x7B | code << 25).to_bytes(4, "little") for code in (0x5A, 0x5B))
# A trace stretch that no run reaches: the digests alone.
DIGESTS_ONLY = 1 << 62

# Bounds the driver's memory, and changes no result.
_REMEMBERED_CASES = 1 << 16
_SHOWN_CHARACTERS = 2000
# Start-up code always leaves a few lines behind. A start is warm where they save more than this
# share of the cycles.
_WARM_SHARE = 0.01

Setting = tuple[str, object]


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
    is_access: bool
    # The address accessed, or else that of the next instruction.
    address: int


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


def simulate(
    job: Job,
    *,
    listing: bool = False,
    trace: int | None = None,
    remembered_cases: int = _REMEMBERED_CASES,
) -> Simulation:
    assert job.isa is not None
    assert job.machine is not None
    job.machine.require_units(job.isa.units)
    program = read_program(job.executable, job.machine.xlen)
    names = list(dict.fromkeys(name for _, name in program.functions))
    settings: list[Setting] = [
        *_machine_settings(job.machine),
        *_isa_settings(job.isa, job.machine.xlen),
        *_program_settings(program, names),
        ("program", job.executable),
        *(("argument", argument) for argument in (PROGRAM_NAME, *job.arguments)),
        *(("file", path.absolute()) for path in job.files),
        ("max_instructions", min(job.max_instructions, 1 << 62)),
        ("remembered_cases", remembered_cases),
        *([("listing", 1)] if listing else []),
        *([] if trace is None else [("trace", trace)]),
    ]
    result, stdout, stderr = _run_driver(job, settings)
    notes = [
        f"The guest could not open {os.fsdecode(path.encode('latin-1'))!r}. It can read the files "
        "given with --set files=PATH, and create files under plain names."
        for path in result["not_opened"]
    ]
    if stderr:
        notes.append(f"The guest wrote to standard error: {stderr[-_SHOWN_CHARACTERS:].rstrip()}")
    if fault := result.get("fault"):
        place = f"pc {fault['pc']:#x} in {program.function_at(fault['pc'])}"
        printed = [f"It printed: {stdout[-_SHOWN_CHARACTERS:].rstrip()}"] if stdout else []
        raise RunError(
            "\n".join([f"the guest was stopped at {place}: {fault['cause']}.", *printed, *notes])
        )
    notes += _unused(job.isa, job.machine, result)
    notes += _unbounded(job, program, result)
    traced = result.get("trace", {})
    return Simulation(
        program,
        _measurement(result, program, names, job.machine, stdout, notes),
        [_line(row, names) for row in result.get("listing", ())],
        [CallEdge(pc, names[callee], *rest) for pc, callee, *rest in result.get("call_edges", ())],
        traced.get("digests", []),
        [TraceEvent(*row) for row in traced.get("events", ())],
    )


def _unused(isa: Isa, machine: Machine, result: Mapping[str, Any]) -> Iterator[str]:
    """A misspelt unit or GFSIM_HAS_ macro would otherwise pass as a change with no effect."""
    for unit in machine.units:
        if unit not in (*BASE_UNITS, "gf", *isa.units.values()):
            yield f"No instruction of this ISA runs on the machine's unit {unit!r}."
    for name in isa.ratified:
        if name not in result["extensions"]:
            yield f"No instruction of {name} ran in the measured region."
    for extension in isa.extensions:
        mnemonics = [each.mnemonic for each in extension.instructions]
        ran = [mnemonic for mnemonic in mnemonics if mnemonic in result["mnemonics"]]
        # An ISA that is named after an instruction would credit that one with the result.
        name = next((part for part in isa.name.split("+") if part in mnemonics), extension.name)
        if not ran:
            yield f"No instruction of {name} ran in the measured region."
        elif name in mnemonics and name not in ran:
            yield f"No {name} ran in the measured region, only {', '.join(ran)}."


def _unbounded(job: Job, program: Program, result: Mapping[str, Any]) -> Iterator[str]:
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


def _run_driver(job: Job, settings: list[Setting]) -> tuple[dict[str, Any], str, str]:
    installation = spike.find_spike()
    with scratch_folder() as folder:
        (folder / "stdin").write_bytes(job.stdin)
        (folder / "scratch").mkdir()
        places = [(key, folder / key) for key in ("stdin", "scratch", "result")]
        done = run_process(
            [spike.driver(installation)],
            stdin=os.fsencode("".join(f"{key}\0{value}\0" for key, value in settings + places)),
            env=spike.driver_environment(installation),
        )
        stdout, stderr = (text.decode(errors="replace") for text in (done.stdout, done.stderr))
        if done.returncode:
            raise RunError(_describe_crash(job, done.returncode, stderr))
        if job.artifacts and any((folder / "scratch").iterdir()):
            shutil.copytree(folder / "scratch", job.artifacts, dirs_exist_ok=True)
        return json.loads((folder / "result").read_bytes()), stdout, stderr


def _describe_crash(job: Job, status: int, stderr: str) -> str:
    if status > 0:
        return f"the builtin engine failed: {stderr[-_SHOWN_CHARACTERS:].strip()}"
    files = ", ".join(str(extension.file) for extension in job.isa.extensions) if job.isa else ""
    in_semantics = files and -status in (signal.SIGFPE, signal.SIGSEGV, signal.SIGILL)
    hint = f" Look for a division by zero or a wild index in {files}." if in_semantics else ""
    return f"the builtin engine was ended by a signal: {signal.strsignal(-status)}.{hint}"


def _machine_settings(machine: Machine) -> Iterator[Setting]:
    def leaves(key: str, value: object) -> Iterator[Setting]:
        if isinstance(value, dict):
            for name, inner in value.items():
                yield from leaves(f"{key}.{name}".removeprefix("."), inner)
        elif isinstance(value, int):
            yield key, int(value)

    yield from leaves("", machine.model_dump())
    yield from (("unit", name) for name in machine.units)


def _isa_settings(isa: Isa, xlen: int) -> Iterator[Setting]:
    # Compressed instructions and misaligned accesses are always allowed, as under Linux.
    yield "spike_isa", "_".join((f"rv{xlen}imc", "zicclsm", *isa.ratified))
    yield from (("ratified", name) for name in isa.ratified)
    for extension in isa.extensions:
        yield "extension", extension.name
        yield "extension_library", spike.extension_library(spike.find_spike(), extension)
    for instruction in isa.instructions:
        key = f"custom.{instruction.mnemonic}"
        yield "custom", instruction.mnemonic
        yield f"{key}.match", instruction.match
        yield f"{key}.mask", instruction.mask
        yield f"{key}.unit", instruction.unit
        yield f"{key}.reads", _row(*(FIELDS[name] for name in instruction.reads))
        yield f"{key}.writes", _row(*(FIELDS[name] for name in instruction.writes))


def _program_settings(program: Program, names: list[str]) -> Iterator[Setting]:
    yield "entry", program.entry
    for segment in program.segments:
        yield "segment", _row(segment.address, segment.size, segment.offset, segment.file_size)
        if not segment.writable:
            yield "constants", _row(segment.span.start, segment.span.stop)
    yield from (("code", _row(span.start, span.stop)) for span in program.code)
    if program.stack:
        yield "stack", _row(program.stack.start, program.stack.stop)
    numbers = {name: number for number, name in enumerate(names)}
    yield "function_count", len(names)
    yield from (("function", _row(start, numbers[name])) for start, name in program.functions)


def _row(*numbers: int) -> str:
    return " ".join(map(str, numbers))


def _line(row: dict[str, Any], names: list[str]) -> Line:
    # Spike spells every underscore of a mnemonic as a dot.
    text = row["text"].replace(row["mnemonic"].replace("_", "."), row["mnemonic"], 1)
    return Line(**row | {"function": names[row["function"]], "text": text})


def _measurement(
    result: dict[str, Any],
    program: Program,
    names: list[str],
    machine: Machine,
    stdout: str,
    notes: list[str],
) -> Measurement:
    functions = [
        FunctionProfile(
            name=names[number],
            cycles=cycles,
            instructions=instructions,
            calls=calls,
            inclusive_cycles=inclusive,
        )
        for number, cycles, instructions, calls, inclusive in result["functions"]
    ]
    fetches = CacheStatistics(accesses=result["instructions"], misses=result["fetch_misses"])
    accesses = CacheStatistics(accesses=result["data_accesses"], misses=result["data_misses"])
    return Measurement(
        **{key: result[key] for key in ("cycles", "instructions", "mix", "mnemonics", "stalls")},
        icache=fetches if machine.icache else None,
        dcache=accesses if machine.dcache else None,
        predictor=PredictorStatistics(
            branches=result["transfers"], mispredictions=result["mispredictions"]
        ),
        functions=sorted(functions, key=lambda function: (-function.cycles, function.name)),
        sizes=Sizes(
            code=program.code_bytes,
            static_data=program.static_data_bytes,
            peak_stack=result["peak_stack"],
        ),
        start="warm" if result["cycles_saved"] > _WARM_SHARE * result["cycles"] else "cold",
        stdout=stdout,
        exit_code=result["exit_code"],
        notes=notes,
    )
