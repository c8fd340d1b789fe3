"""`gfsim compare`."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from gfsim.cli import arguments
from gfsim.cli.output import print_table
from gfsim.cli.point_options import takes_point
from gfsim.model.point import Point
from gfsim.model.record import Count, Record
from gfsim.support.errors import InputError
from gfsim.tools.explain.compare import Change, changes, describe, read_record, varied

OtherArgument = Annotated[
    str | None, typer.Argument(help="The second workload or record.  [default: the first]")
]
VersusOption = Annotated[
    list[str] | None,
    typer.Option(
        "--vs",
        metavar="KEY=VALUE",
        help="How the second point differs: isa=mulgf, mul=comb, machine.gf.latency=5, ...",
    ),
]


@takes_point
def command(
    point: Point,
    other: OtherArgument = None,
    *,
    engine: arguments.EngineOption = Point.engine,
    versus: VersusOption = None,
) -> None:
    """Show, function by function, where two points or two records (.json) differ."""
    if not other and not versus:
        raise InputError(
            "compare needs a second point: say how it differs, as in --vs isa=mulgf, "
            "or give two workloads or two records."
        )
    point = replace(point, engine=engine)
    differences = arguments.parse_settings(versus, "--vs")
    second = varied(replace(point, workload=other or point.workload), differences)
    if _is_record(second) and second != Point(second.workload):
        raise InputError(f"{second.workload} is a finished record, so no option can change it.")
    before, after = _record(point), _record(second)

    names = [describe(before), describe(after)]
    rows = [(key, *(each.get(key, "") for each in names)) for key in names[0] | names[1]]
    print_table("Points", ("", "first", "second"), rows, text_columns=3)
    totals = [Change("cycles", before.cycles, after.cycles)]
    if before.instructions is not None and after.instructions is not None:
        totals.append(Change("instructions", before.instructions, after.instructions))
    _print_changes("Totals", totals)
    if "native" in (before.engine, after.engine):
        print("Native cycles are ticks of the host's time-stamp counter.")
    for title, one, two in (
        ("Self cycles by function", _self_cycles(before), _self_cycles(after)),
        ("Cycles by cause", before.stalls, after.stalls),
        ("Instructions by class", before.mix, after.mix),
    ):
        if one and two:
            _print_changes(title, changes(one, two))


def _is_record(point: Point) -> bool:
    return point.workload.lower().endswith(".json")


def _record(point: Point) -> Record:
    from gfsim.runs import runner

    return read_record(Path(point.workload)) if _is_record(point) else runner.run(point)


def _self_cycles(record: Record) -> Mapping[str, Count]:
    return {function.name: function.cycles for function in record.functions or ()}


def _print_changes(title: str, found: list[Change]) -> None:
    rows = (
        (
            each.name,
            *(f"{count:,.2f}".removesuffix(".00") for count in (each.before, each.after)),
            f"{each.after - each.before:+,.2f}".removesuffix(".00"),
            f"{each.before / each.after:.2f}" if each.before and each.after else "",
        )
        for each in found
    )
    print_table(title, ("", "first", "second", "change", "first / second"), rows)
