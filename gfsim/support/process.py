"""Running other programs."""

import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO

from gfsim.support import warden
from gfsim.support.errors import InputError, RunError
from gfsim.support.workers import waiting_for

_SHOWN_CHARACTERS = 4000

Command = Sequence[str | Path]


def find_program(name: str, remedy: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise InputError(f"cannot find the program {name!r}. {remedy}")
    return found


def run_process(
    command: Command,
    *,
    stdin: bytes = b"",
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float | None = None,
    log: IO[bytes] | None = None,
) -> subprocess.CompletedProcess[bytes]:
    """As subprocess.run, but the process ends when gfsim does. `log` takes all that it prints."""
    output = log or subprocess.PIPE
    with (
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            cwd=cwd,
            env=env,
            process_group=warden.process_group(),
        ) as process,
        waiting_for(process),
    ):
        printed = process.communicate(stdin, timeout)
    return subprocess.CompletedProcess(command, process.returncode, *printed)


def run_tool(
    command: Command,
    purpose: str,
    *,
    stdin: bytes = b"",
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float | None = None,
    with_stderr: bool = False,
) -> bytes:
    """Return the standard output of `command`. `purpose` ("compiling x.c") names a failure."""
    try:
        done = run_process(command, stdin=stdin, cwd=cwd, env=env, timeout=timeout)
    except subprocess.TimeoutExpired as error:
        raise RunError(f"{purpose} did not finish in {timeout:g} seconds.") from error
    except OSError as error:
        cause = f"{error.filename or command[0]}: {error.strerror}"
        raise RunError(f"{purpose} failed to start: {cause}.") from error
    if done.returncode:
        status = (
            f"signal {-done.returncode}" if done.returncode < 0 else f"status {done.returncode}"
        )
        details = done.stderr.decode(errors="replace").strip()[:_SHOWN_CHARACTERS]
        raise RunError(f"{purpose} failed with {status}:\n{details}")
    return done.stdout + done.stderr if with_stderr else done.stdout
