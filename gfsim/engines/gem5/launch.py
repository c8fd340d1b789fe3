"""One run of gem5."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gfsim.engines.base import Job
from gfsim.engines.gem5.assembly import INPUT, OUTPUT, PROGRAM, TICKS_PER_CYCLE, Guest, assemble
from gfsim.engines.gem5.binary import Gem5
from gfsim.engines.gem5.parts import Part, as_json, differences, lacking
from gfsim.engines.gem5.statistics import Counts
from gfsim.engines.given_files import WORKING_FOLDER, offer_files
from gfsim.support.errors import InputError, RunError
from gfsim.support.paths import resource
from gfsim.support.process import Command, run_process
from gfsim.support.warden import require_room, scratch_folder

TIMEOUT_VARIABLE = "GFSIM_GEM5_TIMEOUT"
_DEFAULT_TIMEOUT = 4 * 3600
_KEPT = ("stats.txt", "config.ini", "config.json", "system.json", "gem5.log")
_FOR_THE_SCRIPT = ("model", "placements", "standard", "ports", "defers_second", "predicts")
_SHOWN_DIFFERENCES = 5
_NORMAL_END = "exiting with last active thread context"


@dataclass(frozen=True)
class Outcome:
    # The cycles of each measured region, and the instructions that gem5 says it retired there.
    regions: list[tuple[int, int]]
    # Address, count and cycles. None from a stock gem5.
    profile: list[tuple[int, int, int]] | None
    counts: Counts
    stdout: str
    exit_code: int


def simulate(gem5: Gem5, spec: Mapping[str, Any], job: Job, flags: Sequence[str] = ()) -> Outcome:
    """Run the job on the system that `spec` describes. `flags` are gem5's own."""
    with scratch_folder() as folder:
        _lay_out(job, folder)
        require_room(folder, job.room)
        # Spike enforces the limit itself. gem5 also counts the markers, so it gets some room.
        limit = min(2 * job.max_instructions, 1 << 62)
        guest = Guest(tuple(job.arguments), str(folder / WORKING_FOLDER), limit)
        system = assemble(spec, gem5.identity.offer, guest)
        gem5.require_none(lacking(system, gem5.identity.offer))
        script = {name: spec[name] for name in _FOR_THE_SCRIPT}
        script |= {"ticks_per_cycle": TICKS_PER_CYCLE, "system": as_json(system)}
        (folder / "system.json").write_text(json.dumps(script, indent=1))
        try:
            _run(gem5, folder, flags)
        finally:
            if job.artifacts:
                _keep(folder, job.artifacts)
        result = json.loads((folder / "result.json").read_text())
        if result["cause"] != _NORMAL_END:
            raise RunError(f"gem5 stopped before the program had ended: {result['cause']}.")
        _check_configuration(gem5, system, folder / "config.json")
        return Outcome(
            regions=[tuple(region) for region in result["regions"]],
            profile=result["profile"] and [tuple(row) for row in result["profile"]],
            counts=Counts((folder / "stats.txt").read_text(), result["omitted_at_zero"]),
            stdout=(folder / OUTPUT).read_bytes().decode(errors="replace"),
            exit_code=result["exit_code"],
        )


def _check_configuration(gem5: Gem5, system: Part, config: Path) -> None:
    try:
        recorded = json.loads(config.read_bytes())["system"]
    except (OSError, ValueError, KeyError) as error:
        raise RunError(f"gem5 left no whole {config.name}, so the run is unchecked.") from error
    if found := list(differences(system, recorded, gem5.identity.offer, "system")):
        more = len(found) - _SHOWN_DIFFERENCES
        raise RunError(
            f"gem5 did not simulate the machine that gfsim described. In its {config.name}, "
            + "; ".join(found[:_SHOWN_DIFFERENCES])
            + (f"; and {more} more values differ." if more > 0 else ".")
        )


def _lay_out(job: Job, folder: Path) -> None:
    shutil.copyfile(job.executable, folder / PROGRAM)
    (folder / INPUT).write_bytes(job.stdin)
    offer_files(job.files, folder)


def _keep(folder: Path, artifacts: Path) -> None:
    """gem5's own output, and the files that the guest wrote."""
    artifacts.mkdir(parents=True, exist_ok=True)
    for file in (*(folder / WORKING_FOLDER).iterdir(), *map(folder.joinpath, _KEPT)):
        if file.is_file() and not file.is_symlink():
            shutil.copyfile(file, artifacts / file.name)


def _run(gem5: Gem5, folder: Path, flags: Sequence[str]) -> None:
    script = resource("configs", "gem5", "system.py")
    options = ["--quiet", "--outdir=.", "--listener-mode=off", "--dot-config=", *flags]
    log, seconds = folder / "gem5.log", _timeout()
    with log.open("wb") as output:
        try:
            command: Command = [gem5.path, *options, script, "system.json"]
            status = run_process(command, cwd=folder, timeout=seconds, log=output).returncode
        except subprocess.TimeoutExpired as error:
            raise RunError(
                f"gem5 did not finish in {seconds:g} seconds. "
                f"Take a smaller workload, or allow more in ${TIMEOUT_VARIABLE}."
            ) from error
    require_room(folder)
    if status or not (folder / "result.json").exists():
        ending = f"signal {-status}" if status < 0 else f"status {status}"
        raise RunError(f"gem5 failed with {ending}: {_cause(log.read_text(errors='replace'))}")


def _cause(log: str) -> str:
    """gem5 states the cause in one line, among many warnings and before a backtrace."""
    if stated := re.search(r"(?:panic|fatal): .*|.*Assertion .*|^\w*Error: .*", log, re.MULTILINE):
        return stated[0]
    lines = [line for line in log.splitlines() if line.strip() and "warn: " not in line]
    return "\n".join(lines[-10:]) or "it gave no message."


def _timeout() -> int:
    seconds = os.environ.get(TIMEOUT_VARIABLE, "").strip() or str(_DEFAULT_TIMEOUT)
    if not re.fullmatch(r"0*[1-9][0-9]{0,6}", seconds):
        raise InputError(f"${TIMEOUT_VARIABLE} is {seconds!r}. Give whole seconds, 1 to 9999999.")
    return int(seconds)
