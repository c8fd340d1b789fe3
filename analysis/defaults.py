"""The figures and tables of an experiment that asks for none, from the axes that vary."""

import math
from collections.abc import Sequence
from typing import Any

from gfsim.analysis.results import Results
from gfsim.analysis.view import default_baseline
from gfsim.model.report_spec import FigureSpec, TableSpec

_TASK_AXES = ("workload", "curve")


def default_tables(results: Results) -> list[TableSpec]:
    small = len(results.frame) <= 400
    counts = ["cycles", *(["instructions", "cpi"] if results.has("instructions") else [])]
    baseline = _baseline(results)
    tables = [TableSpec(name="cycles", metric=counts, print=len(results.frame) <= 40)]
    if baseline:
        tables.append(TableSpec(name="speedup", metric=["speedup"], print=small))
    return tables


def default_figures(results: Results) -> list[FigureSpec]:
    varying = results.varying()
    baseline = _baseline(results)
    parameters = [axis for axis in varying if _is_parameter(results, axis)]
    cycles = results.frame["cycles"]
    log = bool(cycles.max() > 30 * cycles.min())
    figures = [FigureSpec(name="cycles", log=log, **_fitted(results, 60, varying))]
    if baseline:
        fitted = _fitted(results, 60, varying, keep=list(baseline))
        figures.append(FigureSpec(name="speedup", metric="speedup", **fitted))

    metric = "speedup" if "isa" in baseline else "cycles"
    for axis in parameters:
        fitted = _fitted(results, 8, [other for other in varying if other != axis])
        fitted["width"] = "ieee-single"
        figures.append(FigureSpec(name=axis, kind="line", metric=metric, x=[axis], **fitted))
    if len(parameters) > 1:
        across, down = parameters[:2]
        rest = [axis for axis in varying if axis not in (across, down)]
        # The last ISA is the one most likely to feel a parameter.
        where = {axis: [results.values(axis)[-1 if axis == "isa" else 0]] for axis in rest}
        figures.append(
            FigureSpec(name="heatmap", kind="heatmap", x=[across], series=[down], where=where)
        )

    where = _fitted(results, 16, varying)["where"]
    if any(str(name).startswith("mix.") for name in results.frame):
        figures.append(FigureSpec(name="mix", kind="mix", where=where))
        figures.append(FigureSpec(name="profile", kind="profile", where=where))
    if any(str(name).startswith("stalls.") for name in results.frame):
        figures.append(FigureSpec(name="cpi", kind="cpi", where=where))
    return figures


def _baseline(results: Results) -> dict[str, str]:
    return default_baseline(results) if set(results.varying()) - set(_TASK_AXES) else {}


def _is_parameter(results: Results, axis: str) -> bool:
    values = [value for value in results.values(axis) if value]
    return axis != "label" and len(values) > 1 and all(value[0].isdigit() for value in values)


def _fitted(
    results: Results, most: int, axes: Sequence[str], keep: Sequence[str] = ()
) -> dict[str, Any]:
    """A filter and a width that leave at most `most` combinations of `axes`.

    The last axes are the first to be held at one value, which the caption then names.
    """

    def combinations(points: Results) -> int:
        return len(points.frame.drop_duplicates(list(axes))) if axes else 1

    where: dict[str, list[str]] = {}
    chosen = results
    for axis in sorted(axes, key=lambda axis: (axis in ("isa", *keep), -axes.index(axis))):
        if combinations(chosen) <= most:
            break
        values = chosen.values(axis)
        count = max(1, math.floor(len(values) * most / combinations(chosen)))
        where[axis] = values[:count]
        chosen = chosen.where({axis: where[axis]})
    return {"where": where, "width": "ieee-double" if combinations(chosen) > 16 else "ieee-single"}
