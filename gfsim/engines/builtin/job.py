"""A job as the driver reads it. timing/settings.h is the other side."""

import os
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from gfsim.build.elf import NO_FUNCTION, Program
from gfsim.engines.base import Job
from gfsim.engines.builtin.instructions import isa_settings
from gfsim.engines.builtin.layout import PAGE, lay_out
from gfsim.model.function_names import find_function
from gfsim.model.machine import Machine
from gfsim.support.errors import InputError

# Every guest's argv[0]. Its real path would let the folder change the cycle count.
PROGRAM_NAME = "program"
INLINED = "If the compiler inlined it, give it __attribute__((noinline))."

Settings = dict[str, object]


def job_settings(job: Job, program: Program, runs_data: bool = False) -> Settings:
    assert job.isa is not None
    assert job.machine is not None
    return {
        "machine": machine_settings(job.machine),
        "isa": isa_settings(job.isa, job.machine),
        "program": _program_settings(program, job) | _memory_settings(program, runs_data),
        "arguments": [as_bytes(argument) for argument in (PROGRAM_NAME, *job.arguments)],
        "command_line": as_bytes(" ".join(_semihosted_arguments(program, job))),
        "files": [as_bytes(path.absolute()) for path in job.files],
        "max_instructions": min(job.max_instructions, 1 << 62),
    }


def as_bytes(text: str | Path) -> list[int]:
    """JSON's strings hold Unicode alone, and a path or an argument can be any bytes."""
    return list(os.fsencode(text))


def function_names(program: Program) -> list[str]:
    """The driver knows a function by its place in this list."""
    return list(dict.fromkeys(name for _, name in program.functions))


def _semihosted_arguments(program: Program, job: Job) -> tuple[str, ...]:
    """picolibc's start-up supplies its own argv[0]."""
    is_picolibc = "__data_source" in program.landmarks
    return job.arguments if is_picolibc else (PROGRAM_NAME, *job.arguments)


def machine_settings(machine: Machine) -> Settings:
    fields = machine.model_dump(exclude={"name", "description"})
    units = [
        unit | {"name": name, "blocks": machine.blocked_by(name)}
        for name, unit in fields["units"].items()
    ]
    return fields | {"units": units}


def _program_settings(program: Program, job: Job) -> Settings:
    numbers = {name: number for number, name in enumerate(function_names(program))}
    endings = numbers if program.is_bare else {}
    return {
        "path": as_bytes(job.executable),
        "entry": program.entry,
        "is_bare": program.is_bare,
        "is_newlib": "_impure_ptr" in program.landmarks,
        "tohost": program.landmarks.get("tohost", 0),
        "fromhost": program.landmarks.get("fromhost", 0),
        "auxiliary": _auxiliary_vector(program),
        "function_count": len(numbers),
        "function_starts": [start for start, _ in program.functions],
        "function_numbers": [numbers[name] for _, name in program.functions],
        "region": numbers[_region(job, numbers)] if job.region else None,
        "main": endings.get("main"),
        "exit": endings.get("_exit"),
    }


def _memory_settings(program: Program, runs_data: bool) -> Settings:
    layout = lay_out(program, runs_data)
    return {
        "address_space": layout.mappings.stop,
        "contents": [
            {"address": address, "offset": segment.offset, "size": segment.file_size}
            for segment in program.segments
            # Start-up code that copies its data from flash does so over the same bytes.
            for address in dict.fromkeys((segment.address, segment.load_address))
        ],
        "mapped": [_ends(span) for span in layout.mapped],
        "executable": [_ends(span) for span in layout.executable],
        "read_only": [_ends(span) for span in layout.read_only],
        "heap": _ends(layout.heap),
        "mappings": _ends(layout.mappings),
        "process_stack": _ends(layout.process_stack),
        "stack": _ends(layout.own_stack) if layout.own_stack else None,
    }


def _auxiliary_vector(program: Program) -> list[int]:
    """Keys and values in turn. Only Linux's C libraries read it, so no other stack moves for it."""
    if program.headers is None:
        return []
    address, size, count = program.headers
    at_phdr, at_phent, at_phnum, at_pagesz, at_entry, at_clktck = 3, 4, 5, 6, 9, 17
    return [
        *(at_phdr, address, at_phent, size, at_phnum, count),
        *(at_pagesz, PAGE, at_entry, program.entry, at_clktck, 100),
    ]


def _region(job: Job, functions: Collection[str]) -> str:
    names = [name for name in functions if name != NO_FUNCTION]
    if found := find_function(job.region, names):
        return found
    if not names:
        raise InputError(f"region={job.region}: the program has no symbols. Do not strip it.")
    nearest = get_close_matches(job.region, names)
    hint = f" Did you mean {' or '.join(nearest)}?" if nearest else ""
    raise InputError(f"region={job.region}: the program has no such function.{hint} {INLINED}")


def _ends(span: range) -> tuple[int, int]:
    return span.start, span.stop
