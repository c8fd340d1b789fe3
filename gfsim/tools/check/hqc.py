"""Running the cases of .rsp files, on one program for each level of HQC."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from gfsim.build.compiling import build
from gfsim.crypto.codes.hqc import HQC_KEYGEN
from gfsim.crypto.parameters import HQC_LEVELS
from gfsim.crypto.reference.hqc import known_answer_randomness
from gfsim.model.point import Point
from gfsim.runs.plan import Plan, resolve
from gfsim.support.errors import InputError, spelling
from gfsim.support.paths import resource
from gfsim.support.workers import workers
from gfsim.tools.check.batch import BATCH, Outcome, answers_to
from gfsim.tools.check.response_files import KemCase

Placed = tuple[str, KemCase]


def run_hqc_cases(
    cases: Sequence[Placed], point: Point, note: Callable[[str], None]
) -> Iterator[Outcome]:
    if cases and "level" in map(spelling, point.settings):
        raise InputError("each case's key says which level it has. Leave out --set level.")
    by_level = defaultdict(list)
    for place, case in cases:
        if case.level:
            by_level[str(case.level.level)].append((place, case))
        else:
            reason = (
                f"no public key of HQC, in its version of 2025-08-22, has {len(case.pk):,} bytes."
            )
            yield Outcome(place, "skipped", reason)

    point = replace(point, workload=HQC_KEYGEN.name)
    plans = [
        resolve(replace(point, settings={**point.settings, "level": each})) for each in by_level
    ]
    for text in plans[0].idle_settings("HQC", plans[0].layers).values() if plans else ():
        note(text)
    with workers() as pool:
        for plan, placed in zip(plans, by_level.values(), strict=True):
            batches = (placed[at : at + BATCH] for at in range(0, len(placed), BATCH))
            for outcomes in pool.map(partial(_run_batch, plan, _build(plan)), batches):
                yield from outcomes


def _build(plan: Plan[None]) -> Path:
    main = resource("workloads", "known_answers_hqc.c")
    units = HQC_KEYGEN.units_with(main, plan.options, plan.context)
    return build([*units, *plan.engine.platform.runtime(plan.toolchain)], plan.toolchain)


def _run_batch(plan: Plan[None], program: Path, batch: Sequence[Placed]) -> list[Outcome]:
    level = HQC_LEVELS[plan.options["level"]]
    requests = (
        b"".join([b"\1", *known_answer_randomness(level, case.seed), case.pk, case.sk, case.ct])
        for _, case in batch
    )
    places = [place for place, _ in batch]
    answers = answers_to(plan, program, b"".join(requests) + b"\0", places, lines=5)
    outcomes = []
    for (place, case), lines in zip(batch, answers, strict=True):
        expected = {
            "key generation gave another pk": case.pk,
            "key generation gave another sk": case.sk,
            "encapsulation gave another ct": case.ct,
            "encapsulation gave another ss": case.ss,
            "decapsulation gave another ss": case.ss,
        }
        pairs = zip(expected.items(), lines, strict=True)
        faults = [fault for (fault, value), line in pairs if line != value.hex()]
        outcomes.append(Outcome(place, "failed" if faults else "passed", "; ".join(faults)))
    return outcomes
