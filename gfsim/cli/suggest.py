"""`gfsim suggest`."""

import json
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gfsim.cli import arguments
from gfsim.cli.output import console, print_table
from gfsim.cli.point_options import takes_point
from gfsim.model.point import Point

if TYPE_CHECKING:
    from gfsim.tools.suggest.measure import Suggestions, Trial

# An instruction's word has room for no more registers.
_MOST_INPUTS, _MOST_OUTPUTS = 4, 2
_SHOWN_FUNCTIONS = 3


@takes_point
def command(
    point: Point,
    others: Annotated[
        list[str] | None,
        typer.Argument(help="More workloads, to find what serves them all."),
    ] = None,
    *,
    output: Annotated[Path, typer.Option("--output", "-o", help="The project's folder.")],
    inputs: Annotated[
        int | None,
        typer.Option(min=1, max=_MOST_INPUTS, help="Registers read.  [default: the read ports]"),
    ] = None,
    outputs: Annotated[
        int | None,
        typer.Option(min=1, max=_MOST_OUTPUTS, help="Registers written.  [default: the ports]"),
    ] = None,
    instructions: Annotated[int, typer.Option(min=1, max=16, help="The most to suggest.")] = 4,
    operations: Annotated[int, typer.Option(min=2, max=32, help="The most to fuse in one.")] = 16,
    depth: Annotated[int, typer.Option(min=1, max=1000, help="The gates of one cycle.")] = 15,
    engine: arguments.EngineOption = Point.engine,
    as_json: arguments.JsonOption = False,
) -> None:
    """Find the instructions worth adding, put them into the program, and measure them."""
    from gfsim.tools.suggest.choice import WORTHWHILE
    from gfsim.tools.suggest.measure import plans_of, suggest
    from gfsim.tools.suggest.search import Limits

    workloads = dict.fromkeys([point.workload, *(others or ())])
    plans = plans_of([replace(point, workload=each, engine=engine) for each in workloads])
    assert plans[0].machine is not None
    core = plans[0].machine.core
    inputs = inputs or min(core.read_ports, _MOST_INPUTS)
    outputs = outputs or min(core.write_ports, _MOST_OUTPUTS)
    limits = Limits(inputs, outputs, instructions, operations, depth)
    found = suggest(plans, limits, output, console(stderr=True).print)
    if as_json:
        print(json.dumps({"limits": vars(limits), **_as_json(found)}, indent=2))
        return
    _print_trials(found)
    if found.chosen:
        _print_project(found)
    else:
        print(
            f"\nNothing is worth adding: no instruction with --inputs {inputs} and --outputs "
            f"{outputs} was found to save {WORTHWHILE:.1%} of the cycles. "
            "No project was written."
        )


def _print_trials(found: "Suggestions") -> None:
    kept = found.chosen.proposals if found.chosen else ()
    for each in (trial.proposals[0] for trial in found.alone):
        verdict = "" if each in kept else ", left out"
        print(f"\n{each.mnemonic}: {each.formula}")
        operations = len(each.candidate.pattern.computations)
        print(
            f"  {operations} operations, {each.depth} gates deep, latency {each.latency}{verdict}"
        )
    for number, baseline in enumerate(found.baselines):
        rows = [["none", "", "", f"{baseline.cycles:,.0f}", "", ""]]
        trials = [(each.proposals[0].mnemonic, each) for each in found.alone]
        for name, trial in trials + ([("the set", found.chosen)] if found.chosen else []):
            outcome = trial.outcomes[number]
            counts = (f"{n:,.0f}" for n in (sum(outcome.places.values()), outcome.record.cycles))
            speedups = (f"{each:.3f}" for each in (outcome.estimated, outcome.measured))
            rows.append([name, _functions(outcome.places), *counts, *speedups])
        axes = (baseline.workload, baseline.curve, baseline.isa, baseline.machine, baseline.engine)
        header = ("added", "where", "places", "cycles", "estimated", "measured")
        print_table(f"Speedups of {', '.join(filter(None, axes))}", header, rows, text_columns=2)
        if found.alone and baseline.checked:
            print("Every output equals the reference.")
        elif found.alone and baseline.stdout:
            print("Every output equals that of the unchanged program.")
        elif found.alone:
            print("The program prints nothing, so only its exit status was checked.")


def _functions(places: Mapping[str, int]) -> str:
    shown = ", ".join(list(places)[:_SHOWN_FUNCTIONS])
    rest = len(places) - _SHOWN_FUNCTIONS
    return f"{shown} and {rest} more" if rest > 0 else shown


def _print_project(found: "Suggestions") -> None:
    project = found.project
    print(f"\nWrote {', '.join(project.files())} to {project.folder}. To run the set:")
    for plan in project.plans:
        print(f"  gfsim run {shlex.join(_words(project.point(plan)))}")


def _words(point: Point) -> Iterator[str]:
    yield point.workload
    for name in ("isa", "machine", "curve", "preset", "engine", "seed", "max_instructions"):
        if (value := getattr(point, name)) != getattr(Point, name):
            yield from (f"--{name.replace('_', '-')}", str(value))
    for key, value in point.settings.items():
        yield from ("--set", f"{key}={value}")


def _as_json(found: "Suggestions") -> dict[str, object]:
    def results(trial: "Trial") -> list[dict[str, object]]:
        return [
            {"workload": each.record.workload, "cycles": each.record.cycles}
            | {key: getattr(each, key) for key in ("estimated", "measured", "places")}
            for each in trial.outcomes
        ]

    described = ("mnemonic", "formula", "depth", "latency")
    return {
        "baselines": [each.model_dump(include={"workload", "cycles"}) for each in found.baselines],
        "candidates": [
            {key: getattr(each.proposals[0], key) for key in described} | {"results": results(each)}
            for each in found.alone
        ],
        "set": found.chosen
        and {
            "mnemonics": [each.mnemonic for each in found.chosen.proposals],
            "results": results(found.chosen),
        },
    }
