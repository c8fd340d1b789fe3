"""`gfsim leak`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gfsim.cli.output import print_table
from gfsim.cli.point_options import takes_point
from gfsim.model.point import Point
from gfsim.support.errors import Inapplicable, InputError, RunError
from gfsim.support.files import read_bytes

if TYPE_CHECKING:
    from gfsim.engines.builtin.results import TraceEvent
    from gfsim.model.workload import Trial
    from gfsim.runs.plan import Plan
    from gfsim.tools.explain.leak import Outcome


@takes_point
def command(
    point: Point,
    *,
    secrets: Annotated[
        list[Path] | None,
        typer.Option(
            "--secret", help="For your own program: a file for its standard input. Give several."
        ),
    ] = None,
) -> None:
    """Check that a point's branches, addresses and latencies do not depend on its secrets."""
    from gfsim.tools.explain.leak import compare_secrets
    from gfsim.tools.explain.observe import Observer

    observer = Observer(point)
    outcomes = list(compare_secrets(observer, _trials(observer.plan, secrets or [])))
    rows = (
        (
            each.secret,
            f"differs in {each.difference.function}" if each.difference else "same",
            f"{each.run.measurement.instructions:,}",
            f"{each.run.measurement.cycles:,}",
        )
        for each in outcomes
    )
    print_table(observer.title, ("secret", "trace", "instructions", "cycles"), rows, text_columns=2)
    leaks = [each for each in outcomes if each.difference]
    if leaks:
        print(f"\n{_explain(outcomes[0], leaks[0])}", flush=True)
        raise RunError(f"{observer.plan.workload.name} is not constant-time.")
    isa = observer.plan.isa
    varies = isa and any(each.assigns_latency for each in isa.instructions)
    compared = "branches, addresses and latencies" if varies else "branches and addresses"
    print(f"\nNo leak: {len(outcomes)} secrets gave the same {compared}.")
    for note in isa.notes if isa else ():
        print(note)
    if dividers := {line.function for line in outcomes[0].run.lines if line.mix_class == "div"}:
        print(
            f"It divides in {', '.join(sorted(dividers))}. Make sure that the operands are public: "
            "on most real cores they decide a division's time."
        )


def _trials(plan: "Plan", secrets: list[Path]) -> "dict[str, Trial]":
    inputs = (plan.options, plan.context, plan.point.seed)
    if plan.workload.uses_kernels:
        if secrets:
            raise InputError(
                f"--secret is for your own programs: {plan.workload.name} has its own."
            )
        return plan.workload.secret_trials(*inputs)
    if not secrets:
        raise Inapplicable(
            f"gfsim cannot choose the secrets of {plan.workload.name}. Have it read them from "
            "standard input, and give two files or more with --secret FILE."
        )
    trial = plan.workload.trial(*inputs)
    return {str(path): replace(trial, stdin=read_bytes(path), expected=None) for path in secrets}


def _explain(first: "Outcome", other: "Outcome") -> str:
    found = other.difference
    assert found
    kinds = {each.kind for each in found.events if each}
    if kinds <= {"next"} or kinds in ({"load"}, {"store"}):
        what, verb = ("branch", "goes on at ") if "next" in kinds else ("address", "accesses ")
        one, two = (f"{each.value if each else 0:#x}" for each in found.events)
    else:
        what, verb = "latency" if kinds == {"latency"} else "access", ""
        one, two = (_deed(each, what) for each in found.events)
    return (
        f"Secret-dependent {what} in {found.function}, at pc {found.pc:#x}: {found.instruction}\n"
        f"It {verb}{one} with {first.secret}, and {two} with {other.secret}."
    )


def _deed(event: "TraceEvent | None", what: str) -> str:
    if event and event.kind in ("load", "store"):
        return f"{'loads from' if event.kind == 'load' else 'stores to'} {event.value:#x}"
    if not event or what != "latency":
        return "makes no further access"
    return f"has a latency of {event.value}" if event.value else "has its unit's latency"
