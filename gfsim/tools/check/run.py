"""Running cases in batches, on one program for each curve."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gfsim.crypto.curves.named import named_curve
from gfsim.crypto.parameters import X25519, Curve
from gfsim.crypto.protocols.layers import HASHES
from gfsim.model.point import Point
from gfsim.runs.plan import Plan
from gfsim.support.errors import Inapplicable, InputError, choose
from gfsim.support.paths import resource
from gfsim.support.workers import workers
from gfsim.tools.check.batch import BATCH, Outcome, answers_to
from gfsim.tools.check.cases import (
    ACCEPTED,
    REFUSED,
    Case,
    Operation,
    Request,
    SignatureCase,
    X25519Case,
)
from gfsim.tools.check.hqc import run_hqc_cases
from gfsim.tools.check.response_files import KemCase
from gfsim.tools.library import build_with_library, idle_settings, library_plan

Placed = tuple[str, Case]


def run_cases(
    cases: Sequence[tuple[str, Case | KemCase]],
    point: Point,
    note: Callable[[str], None] = lambda text: None,
) -> Iterator[Outcome]:
    """`point` gives everything but the curve or the level."""
    yield from run_hqc_cases(
        [(at, each) for at, each in cases if isinstance(each, KemCase)], point, note
    )
    yield from _run_curve_cases(
        [(at, each) for at, each in cases if isinstance(each, Case)], point, note
    )


def _run_curve_cases(
    cases: Sequence[Placed], point: Point, note: Callable[[str], None]
) -> Iterator[Outcome]:
    by_curve = defaultdict(list)
    for place, case in cases:
        try:
            if isinstance(case, SignatureCase):
                choose("hash", case.hash, HASHES)
            curve = named_curve(case.curve)
            if (curve == X25519) != isinstance(case, X25519Case):
                raise InputError("a case for x25519, and no other, has the fields k, u and out.")
            by_curve[curve.name].append((place, case))
        except InputError as error:
            yield Outcome(place, "skipped", str(error))

    plans, refusals = {}, {}
    for name in by_curve:
        try:
            plans[name] = library_plan(replace(point, curve=name))
        except Inapplicable as error:
            refusals[name] = error
    # A prime curve ignores a binary one's setting, and must not pass where all of those refuse it.
    kinds = {type(plan.context.parameters) for plan in plans.values()}
    if refusals and not any(type(named_curve(name)) in kinds for name in refusals):
        raise next(iter(refusals.values()))
    for name, refusal in refusals.items():
        yield from (Outcome(place, "skipped", f"{name}: {refusal}") for place, _ in by_curve[name])
    for text in idle_settings(list(plans.values()), "check"):
        note(text)

    with workers() as pool:
        programs = {name: pool.submit(_build, plan) for name, plan in plans.items()}
        batches = [
            pool.submit(_run_batch, plans[name], program.result(), by_curve[name][at : at + BATCH])
            for name, program in programs.items()
            for at in range(0, len(by_curve[name]), BATCH)
        ]
        for batch in batches:
            yield from batch.result()


def _build(plan: Plan[Curve]) -> Path:
    source = "known_answers_x25519.c" if plan.context.parameters == X25519 else "known_answers.c"
    return build_with_library(plan, resource("workloads", source))


def _run_batch(plan: Plan[Curve], program: Path, batch: Sequence[Placed]) -> list[Outcome]:
    curve = plan.context.parameters
    requests = [*(case.request() for _, case in batch), Request(Operation.END)]
    stdin = b"".join(request.encode(curve) for request in requests)
    answers = answers_to(plan, program, stdin, [place for place, _ in batch])
    outcomes = []
    for (place, case), (answer,) in zip(batch, answers, strict=True):
        expected = case.expected(curve)
        fault = case.disagreement(curve)
        if answer != expected and not fault:
            fault = f"expected {_in_words(expected)}, got {_in_words(answer)}"
        outcomes.append(Outcome(place, "failed" if fault else "passed", fault))
    return outcomes


def _in_words(answer: str) -> str:
    return {ACCEPTED: "acceptance", REFUSED: "a refusal"}.get(answer, answer[1:])
