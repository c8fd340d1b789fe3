"""`gfsim plot`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from gfsim.cli.own_files import figure_stem
from gfsim.cli.report import FolderArgument
from gfsim.support.errors import InputError

_KINDS = "bars, mix, profile, cpi, line, heatmap or pareto."
_WIDTHS = "ieee-single, ieee-double, acm-single or acm-double."


def _axes(help_text: str, *flags: str) -> Any:
    return typer.Option(*flags, metavar="AXIS", help=f"{help_text} Repeat it, or use commas.")


def _pairs(help_text: str) -> Any:
    return typer.Option(metavar="AXIS=VALUE", help=help_text)


def command(
    folder: FolderArgument,
    kind: Annotated[str, typer.Option(help=_KINDS)] = "bars",
    metric: Annotated[
        str,
        typer.Option(
            "--metric",
            "--y",
            help="speedup, saving, ratio, functions.NAME or a column of results.csv.",
        ),
    ] = "cycles",
    x: Annotated[list[str] | None, _axes("The x axis; for pareto, a metric.", "--x")] = None,
    series: Annotated[list[str] | None, _axes("The bars of a group, lines or rows.")] = None,
    panels: Annotated[list[str] | None, _axes("A panel for each value.")] = None,
    mean: Annotated[list[str] | None, _axes("Take the geometric mean over it.")] = None,
    where: Annotated[list[str] | None, _pairs("Keep these points; repeat it for more.")] = None,
    baseline: Annotated[list[str] | None, _pairs("What a speedup is over.")] = None,
    of: Annotated[str, typer.Option(help="What speedup, saving and ratio compare.")] = "cycles",
    width: Annotated[str, typer.Option(help=_WIDTHS)] = "ieee-single",
    log: Annotated[bool, typer.Option("--log", help="A logarithmic scale.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="The files' stem.  [default: DIR/figures/plot-KIND]"),
    ] = None,
) -> None:
    """Draw one figure from a sweep's records, as PDF, SVG, PNG and CSV."""
    from dataclasses import replace

    from gfsim.analysis.figures import make_chart
    from gfsim.analysis.results import load_results
    from gfsim.model.report_spec import FigureSpec
    from gfsim.support.files import validate

    roles = {"x": x, "series": series, "panels": panels, "mean": mean}
    baselines = _values("--baseline", baseline)
    if any(len(values) > 1 for values in baselines.values()):
        raise InputError("--baseline takes one value for each axis.")
    results = load_results(folder)
    wanted = {
        axis: [
            part for value in values for part in _split(value, results.values(results.axis(axis)))
        ]
        for axis, values in _values("--where", where).items()
    }
    choices = {
        **{role: [a for each in axes or () for a in _split(each)] for role, axes in roles.items()},
        **{"kind": kind, "metric": metric, "of": of, "width": width, "log": log, "where": wanted},
        "baseline": {axis: value for axis, (value,) in baselines.items()},
    }
    spec = validate(FigureSpec, choices, "plot")
    output = output or folder / "figures" / f"plot-{spec.kind}"
    stem = figure_stem(output, f"plot-{spec.kind}")
    chart = replace(make_chart(results, spec), name=stem.name)
    print(f"{chart.title}. {chart.caption}", *chart.draw_files(stem.parent), sep="\n")


def _split(text: str, whole: list[str] | None = None) -> list[str]:
    """Commas separate, except within a value that the sweep really has."""
    return [text] if text in (whole or ()) else [part.strip() for part in text.split(",")]


def _values(flag: str, pairs: list[str] | None) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for pair in pairs or ():
        axis, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"{flag} takes AXIS=VALUE, such as isa=base, not {pair!r}.")
        values.setdefault(axis, []).append(value)
    return values
