"""Runs a program on the host, and measures it in ticks of the time-stamp counter."""

import os
import platform
import re
import signal
import subprocess
from pathlib import Path

from gfsim.engines.base import Engine, Job
from gfsim.engines.given_files import WORKING_FOLDER, offer_files
from gfsim.engines.native.platform import HOST
from gfsim.model.record import Measurement
from gfsim.model.target import host_target
from gfsim.support.errors import InputError, RunError
from gfsim.support.process import run_process
from gfsim.support.warden import require_room, scratch_folder

# The host counts no instructions, so their limit becomes a time limit at this cautious rate.
_INSTRUCTIONS_A_SECOND = 100_000_000
_LEAST_SECONDS = 10
# poll(2) cannot wait much longer.
_MOST_SECONDS = 2_000_000


def multiplier_notes() -> list[str]:
    if "pclmulqdq" in host_target().features:
        return []
    return ["This host has no PCLMULQDQ, so the kernels do without a carry-less multiplier."]


class NativeEngine(Engine):
    summary = "the host; cycles are TSC ticks"
    platform = HOST
    simulated = False
    sources = (Path(__file__).parent,)

    def version(self) -> str:
        if platform.machine() != "x86_64":
            raise InputError(
                f"the native engine needs an x86-64 host, and this is {platform.machine()}. "
                "Use --engine builtin."
            )
        model = re.search(r"^model name\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
        return model[1] if model else platform.machine()

    def diagnose(self) -> str:
        return ". ".join([self.version(), *multiplier_notes()])

    def execute(self, job: Job) -> Measurement:
        allowed = job.max_instructions // _INSTRUCTIONS_A_SECOND
        seconds = min(max(_LEAST_SECONDS, allowed), _MOST_SECONDS)
        with scratch_folder() as scratch:
            ticks = scratch / ".ticks"
            offer_files(job.files, scratch)
            require_room(scratch, job.room)
            try:
                done = run_process(
                    [job.executable.absolute(), *job.arguments],
                    stdin=job.stdin,
                    cwd=scratch / WORKING_FOLDER,
                    env=os.environ | {"GFSIM_TICKS_FILE": str(ticks)},
                    timeout=seconds,
                )
            except subprocess.TimeoutExpired as error:
                raise RunError(
                    f"the program did not end in {seconds:g} seconds. If it needs longer, "
                    "raise --max-instructions."
                ) from error
            require_room(scratch)
            if done.returncode < 0:
                raise RunError(f"the program was killed: {signal.strsignal(-done.returncode)}.")
            if not done.returncode and not ticks.exists():
                raise RunError("the program reported no time. It must end through main or exit.")
            complaint = done.stderr.decode(errors="replace").strip()
            cycles, *rate = map(int, ticks.read_text().split()) if ticks.exists() else [0]
            return Measurement(
                cycles=cycles,
                counters={"ticks_per_second": rate[0]} if rate else None,
                stdout=done.stdout.decode(errors="replace"),
                exit_code=done.returncode,
                notes=multiplier_notes() + ([f"Standard error: {complaint}"] if complaint else []),
            )


ENGINE = NativeEngine()
