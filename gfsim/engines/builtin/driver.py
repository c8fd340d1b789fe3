"""One run of the driver in timing/."""

import json
import shutil
import signal
from typing import NamedTuple

from gfsim.build.elf import read_program
from gfsim.engines.base import Job
from gfsim.engines.builtin import spike
from gfsim.engines.builtin.compiling import driver
from gfsim.engines.builtin.job import Settings, as_bytes, job_settings
from gfsim.engines.builtin.results import SHOWN_CHARACTERS, Result, Simulation, read_results
from gfsim.support.errors import RunError
from gfsim.support.process import run_process
from gfsim.support.warden import scratch_folder

# A trace stretch that no run reaches: the digests alone.
DIGESTS_ONLY = 1 << 62

# Bounds the driver's memory, and changes no result.
_REMEMBERED_CASES = 1 << 16


class Stretch(NamedTuple):
    """`length` instructions from the one at `pc`, after `passes` measured executions of that."""

    pc: int
    passes: int
    length: int


def simulate(
    job: Job,
    *,
    listing: bool = False,
    trace: int | None = None,
    timeline: Stretch | None = None,
    operands: dict[str, object] | None = None,
    remembered_cases: int = _REMEMBERED_CASES,
    shortcuts: bool = True,
) -> Simulation:
    assert job.isa is not None
    assert job.machine is not None
    job.isa.require_fit(job.machine)
    program = read_program(job.executable, job.machine.xlen)
    wishes = {
        "remembered_cases": remembered_cases,
        "shortcuts": shortcuts,
        "listing": listing,
        "trace": trace,
        "timeline": timeline,
        "operands": operands,
    }
    result, stdout, stderr = _run(job, job_settings(job, program) | wishes)
    # The model is faster where it knows that all code fits the cache, and few programs run data.
    if program.is_bare and result["jumped_into_data"]:
        result, stdout, stderr = _run(job, job_settings(job, program, runs_data=True) | wishes)
    return read_results(job, program, result, stdout, stderr)


def _run(job: Job, settings: Settings) -> tuple[Result, str, str]:
    installation = spike.find_spike()
    with scratch_folder() as folder:
        (folder / "stdin").write_bytes(job.stdin)
        (folder / "scratch").mkdir()
        settings |= {key: as_bytes(folder / key) for key in ("stdin", "scratch", "result")}
        done = run_process(
            [driver(installation)],
            stdin=json.dumps(settings).encode(),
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
        return f"the builtin engine failed: {stderr[-SHOWN_CHARACTERS:].strip()}"
    files = ", ".join(str(extension.file) for extension in job.isa.extensions) if job.isa else ""
    in_semantics = files and -status in (signal.SIGFPE, signal.SIGSEGV, signal.SIGILL)
    hint = f" Look for a division by zero or a wild index in {files}." if in_semantics else ""
    return f"the builtin engine was ended by a signal: {signal.strsignal(-status)}.{hint}"
