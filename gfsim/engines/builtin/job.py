"""A job as the driver reads it. timing/settings.h is the other side."""

import os
from pathlib import Path

from gfsim.build.elf import Program
from gfsim.engines.base import Job
from gfsim.engines.builtin.instructions import isa_settings
from gfsim.model.machine import Machine

# Every guest's argv[0]. Its real path would let the folder change the cycle count.
PROGRAM_NAME = "program"

Settings = dict[str, object]


def job_settings(job: Job, program: Program) -> Settings:
    assert job.isa is not None
    assert job.machine is not None
    return {
        "machine": machine_settings(job.machine),
        "isa": isa_settings(job.isa, job.machine),
        "program": _program_settings(program, job.executable),
        "arguments": [as_bytes(argument) for argument in (PROGRAM_NAME, *job.arguments)],
        "files": [as_bytes(path.absolute()) for path in job.files],
        "max_instructions": min(job.max_instructions, 1 << 62),
    }


def as_bytes(text: str | Path) -> list[int]:
    """JSON's strings hold Unicode alone, and a path or an argument can be any bytes."""
    return list(os.fsencode(text))


def function_names(program: Program) -> list[str]:
    """The driver knows a function by its place in this list."""
    return list(dict.fromkeys(name for _, name in program.functions))


def machine_settings(machine: Machine) -> Settings:
    fields = machine.model_dump(exclude={"name", "description"})
    return fields | {"units": [unit | {"name": name} for name, unit in fields["units"].items()]}


def _program_settings(program: Program, path: Path) -> Settings:
    numbers = {name: number for number, name in enumerate(function_names(program))}
    return {
        "path": as_bytes(path),
        "entry": program.entry,
        "segments": [vars(segment) for segment in program.segments],
        "constants": [_ends(each.span) for each in program.segments if not each.writable],
        "code": [_ends(span) for span in program.code],
        "stack": _ends(program.stack) if program.stack else None,
        "function_count": len(numbers),
        "function_starts": [start for start, _ in program.functions],
        "function_numbers": [numbers[name] for _, name in program.functions],
    }


def _ends(span: range) -> tuple[int, int]:
    return span.start, span.stop
