"""One run of a core. isa-ext/cores/harness.cc is the other side."""

import json
import shutil
import signal
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gfsim.build.elf import read_program
from gfsim.engines.base import Job
from gfsim.engines.builtin.compiling import compiled_object
from gfsim.engines.builtin.job import as_bytes, job_settings
from gfsim.engines.builtin.results import SHOWN_CHARACTERS
from gfsim.engines.builtin.spike import Spike, compile_against, driver_environment, find_spike
from gfsim.engines.profile import Row
from gfsim.engines.rtl.cores import core_for
from gfsim.engines.rtl.design import OWN_FOLDER, Design
from gfsim.engines.rtl.guest import monitor, replacements
from gfsim.engines.rtl.verilator import bench_library
from gfsim.support.cache import cached_file
from gfsim.support.errors import RunError
from gfsim.support.paths import cache_folder, digest, resource
from gfsim.support.process import run_process
from gfsim.support.warden import scratch_folder


@dataclass(frozen=True)
class Outcome:
    stdout: str
    exit_code: int
    # Of the whole program, with its markers.
    instructions: int
    read_counter: bool
    # Of the measured region. An instruction has the cycles since the one before it retired.
    rows: list[Row]
    # If it was asked for: the address and cycles of each measured instruction in turn.
    trace: list[tuple[int, int]]


def run_core(
    job: Job, expected_instructions: int, *, trace: bool = False, bench: Design | None = None
) -> Outcome:
    """A trap, a hang, and running past `expected_instructions` are each a RunError."""
    assert job.isa is not None
    assert job.machine is not None
    core = core_for(job.isa, job.machine)
    program = read_program(job.executable, job.machine.xlen)
    settings = job_settings(job, program) | {
        "core": as_bytes(bench_library(bench or core.bench(job.isa, job.machine))),
        "refill": core.refill,
        "has_data_cache": job.machine.dcache is not None,
        "monitor": list(monitor(job.machine.xlen)),
        "replacements": [each._asdict() for each in replacements(program, job.executable)],
        "expected_instructions": expected_instructions,
        "trace": trace,
    }
    spike = find_spike()
    with scratch_folder() as folder:
        (folder / "stdin").write_bytes(job.stdin)
        (folder / "scratch").mkdir()
        settings |= {key: as_bytes(folder / key) for key in ("stdin", "scratch", "result")}
        done = run_process(
            [_harness(spike)],
            stdin=json.dumps(settings).encode(),
            cwd=folder,
            env=driver_environment(spike),
        )
        stdout, stderr = (text.decode(errors="replace") for text in (done.stdout, done.stderr))
        if done.returncode:
            # Verilator prints its own errors to standard output, and aborts.
            cause = (
                stderr if done.returncode > 0 else f"{stdout}{signal.strsignal(-done.returncode)}"
            )
            raise RunError(f"the rtl engine failed: {cause[-SHOWN_CHARACTERS:].strip()}")
        if job.artifacts and any((folder / "scratch").iterdir()):
            shutil.copytree(folder / "scratch", job.artifacts, dirs_exist_ok=True)
        result = json.loads((folder / "result").read_bytes())
    if fault := result["fault"]:
        place = f"pc {fault['pc']:#x} in {program.function_at(fault['pc'])}"
        raise RunError(
            f"on the RTL of {job.machine.rtl} the guest was stopped at {place}: {fault['cause']}."
        )
    return Outcome(
        stdout,
        result["exit_code"],
        result["instructions"],
        result["read_counter"],
        sorted(Row(*site) for site in result["sites"]),
        [(pc, cycles) for pc, cycles in result["trace"]],
    )


def _harness(spike: Spike) -> Path:
    """One serves every core. It shares the builtin engine's objects."""
    shared = sorted(set(resource("timing").rglob("*.cc")) - {resource("timing", "main.cc")})
    objects = list(map(partial(compiled_object, spike), [OWN_FOLDER / "harness.cc", *shared]))
    libraries = (f"-L{spike.library.parent}", "-lriscv", "-ldl", "-rdynamic")
    return cached_file(
        cache_folder("rtl") / f"harness-{digest(*(path.name for path in objects))}",
        lambda output: compile_against(
            spike, "the rtl engine", [*objects, *libraries, "-o", output]
        ),
    )
