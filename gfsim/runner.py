"""Building, running and checking one point."""

import shutil
from pathlib import Path
from typing import Any

from gfsim.build import build, cached_file
from gfsim.engines.base import Job
from gfsim.errors import RunError
from gfsim.fingerprint import Fingerprint, fingerprint
from gfsim.paths import cache_folder
from gfsim.plan import Plan, resolve
from gfsim.point import Point
from gfsim.record import Measurement, Record
from gfsim.workloads.base import Trial

_COUNTED = ("cycles", "instructions", "mix", "mnemonics", "stalls", "icache", "dcache", "predictor")
_SHOWN_OUTPUT = 400


def run(point: Point) -> Record:
    plan = resolve(point)
    return run_plan(plan, fingerprint(plan))


def run_plan(plan: Plan, identified: Fingerprint) -> Record:
    """The plan's record. Simulations are deterministic, so theirs come from the cache."""
    if not plan.engine.simulated:
        return _describe(plan, _measure(plan, identified))
    path = cached_file(
        record_path(identified.result),
        lambda output: output.write_text(_measure(plan, identified).model_dump_json(), "utf-8"),
    )
    return _describe(plan, Record.model_validate_json(path.read_bytes()))


def record_path(key: str) -> Path:
    return cache_folder("records") / f"{key}.json"


def artifact_folder(key: str) -> Path:
    """Where an engine's own output lies, beside the cached record."""
    return record_path(key).with_suffix("")


def prepare(plan: Plan, identified: Fingerprint | None = None) -> Path:
    """The plan's executable."""
    if plan.workload.executable:
        return plan.workload.executable
    known = identified or fingerprint(plan)

    def make(output: Path) -> None:
        shutil.copy(build(plan.units, plan.toolchain), output)
        known.require_unchanged()

    return cached_file(cache_folder("programs") / f"{known.program}.elf", make)


def job_for(plan: Plan, executable: Path, trial: Trial, artifacts: Path | None = None) -> Job:
    return Job(
        executable,
        plan.isa,
        plan.machine,
        trial.stdin,
        trial.arguments,
        trial.files,
        plan.point.max_instructions,
        artifacts,
    )


def check_output(plan: Plan, trial: Trial, measurement: Measurement) -> None:
    name, output = plan.workload.name, measurement.stdout
    if measurement.exit_code:
        printed = f" It printed:\n{output[-_SHOWN_OUTPUT:]}" if output else ""
        ending = f"{name} exited with status {measurement.exit_code}.{printed.rstrip()}"
        raise RunError("\n".join([ending, *measurement.notes]))
    if trial.expected is not None and output.split() != trial.expected.split():
        raise RunError(
            f"{name} gave a wrong result.\n"
            f"  reference: {trial.expected.strip()[:_SHOWN_OUTPUT]}\n"
            f"  output:    {output.strip()[:_SHOWN_OUTPUT]}"
        )


def _measure(plan: Plan, identified: Fingerprint) -> Record:
    trial = plan.workload.trial(plan.options, plan.context, plan.point.seed)
    job = job_for(plan, prepare(plan, identified), trial, artifact_folder(identified.result))
    identified.require_unchanged()
    measurement = plan.engine.execute(job)
    check_output(plan, trial, measurement)
    figures = measurement.model_dump()
    if trial.start == "warm":
        figures["start"] = "warm"
    if trial.repetitions > 1:
        figures |= {key: _mean(figures[key], trial.repetitions) for key in (*_COUNTED, "functions")}
    return Record(
        **figures,
        **plan.identity,
        key=identified.result,
        options={},
        constant_time=plan.constant_time,
        repetitions=trial.repetitions,
        checked=trial.expected is not None,
        provenance=identified.provenance,
    )


def _describe(plan: Plan, record: Record) -> Record:
    """Several points can share a result, such as two presets that choose the same options."""
    settings = plan.identity["settings"]
    options = {name: settings.get(name, value) for name, value in plan.options.items()}
    notes = [*record.notes, *plan.notes]
    return record.model_copy(update={**plan.identity, "options": options, "notes": notes})


def _mean(total: Any, calls: int) -> Any:
    match total:
        case dict():
            return {key: _mean(value, calls) for key, value in total.items()}
        case list():
            return [_mean(value, calls) for value in total]
        case int() | float():
            return total / calls if total % calls else int(total // calls)
    return total
