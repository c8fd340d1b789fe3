"""How well the builtin engine agrees with gem5, or with another engine, on points that both ran."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from gfsim.analysis.display_names import display_name
from gfsim.analysis.figures import Chart
from gfsim.analysis.labels import value_label
from gfsim.analysis.report import Section
from gfsim.analysis.results import Results
from gfsim.analysis.tables import Table
from gfsim.support.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHOWN = ["label", "workload", "curve", "preset", "isa", "machine"]
_NO_LINE: dict[str, Any] = {"linestyle": "none"}


@dataclass(frozen=True)
class Reference:
    """The engine that the builtin one is held against."""

    engine: str
    name: str

    @property
    def difference(self) -> str:
        theirs = f"{self.name}'s"
        return f"Difference: the builtin engine's figure less {theirs}, as a share of {theirs}."


GEM5 = Reference("gem5", "gem5")


def sections(results: Results, reference: Reference = GEM5) -> list[Section]:
    cycles = paired(results, reference)
    speedups = speedups_of(cycles, reference)
    machines = results.values("machine")
    equal = int(
        (cycles["instructions_builtin"] == cycles[f"instructions_{reference.engine}"]).sum()
    )
    introduction = (
        f"Each of {len(cycles)} points ran as the same ELF on both engines, and both outputs were "
        f"checked against the reference. The instruction counts are equal at {equal} of them. "
        "The timing model was developed against the working points, and not the held-out ones."
    )
    summary = partial(_summary, cycles, speedups, reference)
    by_set = summary("agreement", f"Agreement with {reference.name}", "label")
    by_machine = summary("agreement-by-machine", "By machine", "machine")
    charts = [
        Chart(
            f"{name}-agreement",
            f"{title} on the builtin engine and in {reference.name}",
            f"{reference.difference} Hollow marks are held-out points. The band is ±5%.",
            data,
            partial(_draw, data, machines, title, reference),
            "ieee-double",
            repr(machines),
        )
        for name, title, data in (("cycle", "Cycles", cycles), ("speedup", "Speedup", speedups))
        if not data.empty
    ]
    return [
        Section("Agreement", [introduction, by_set, *charts, by_machine]),
        Section("Every point", [_listing(cycles, reference)]),
    ]


def paired(results: Results, reference: Reference) -> pd.DataFrame:
    """A row for each point that both engines ran, with each one's cycles under its name."""
    axes = [axis for axis in results.axes if axis != "engine"]
    builtin, other = (
        results.where(engine=engine)
        .frame[[*axes, "cycles", "instructions"]]
        .rename(columns={"cycles": engine, "instructions": f"instructions_{engine}"})
        for engine in ("builtin", reference.engine)
    )
    pairs = builtin.merge(other, on=axes)
    if pairs.empty:
        raise InputError(f"no point has run on both the builtin engine and {reference.name}.")
    return _with_difference(pairs, reference)


def speedups_of(cycles: pd.DataFrame, reference: Reference) -> pd.DataFrame:
    """Each ISA's speedup over `base`, as each engine has it."""
    engines = ("builtin", reference.engine)
    measured = (*engines, *(f"instructions_{engine}" for engine in engines), "difference")
    alike = [str(name) for name in cycles if name not in (*measured, "isa")]
    is_base = cycles["isa"] == "base"
    both = cycles[~is_base].merge(cycles[is_base], on=alike, suffixes=("", "_base"))
    speedups = {engine: both[f"{engine}_base"] / both[engine] for engine in engines}
    return _with_difference(both[[*alike, "isa"]].assign(**speedups), reference)


def _with_difference(pairs: pd.DataFrame, reference: Reference) -> pd.DataFrame:
    return pairs.assign(difference=100 * (pairs["builtin"] / pairs[reference.engine] - 1))


def _summary(
    cycles: pd.DataFrame,
    speedups: pd.DataFrame,
    reference: Reference,
    name: str,
    title: str,
    axis: str,
) -> Table:
    def figures(pairs: pd.DataFrame) -> Iterator[str]:
        sizes = pairs["difference"].abs()
        yield str(len(pairs))
        yield from (f"{size:.2f}%" if len(pairs) else "–" for size in (sizes.mean(), sizes.max()))

    rows = [
        [
            value,
            *figures(cycles[cycles[axis] == value]),
            *figures(speedups[speedups[axis] == value]),
        ]
        for value in cycles[axis].unique()
    ]
    rows.append(["all", *figures(cycles), *figures(speedups)])
    header = ["", "Points", "Cycles: mean", "worst", "Speedups", "Speedup: mean", "worst"]
    caption = f"{reference.difference} Means are of absolute values. Speedups are over base."
    return Table(name, title, header, rows, 1, caption, print=True)


def _listing(cycles: pd.DataFrame, reference: Reference) -> Table:
    rows = [
        [
            *(value_label(axis, row[axis]) for axis in _SHOWN),
            *(f"{row[engine]:,.0f}" for engine in ("builtin", reference.engine)),
            f"{row['difference']:+z.2f}%",
        ]
        for row in cycles.to_dict("records")
    ]
    header = ["Set", "Workload", "Curve", "Preset", "ISA", "Machine", "builtin", reference.engine]
    return Table(
        "points", "Cycles", [*header, "Difference"], rows, len(_SHOWN), reference.difference
    )


def _draw(
    pairs: pd.DataFrame, machines: list[str], title: str, reference: Reference, figure: "Figure"
) -> None:
    from matplotlib.lines import Line2D

    from gfsim.analysis.drawing import layout
    from gfsim.analysis.drawing.style import looks_by_position

    against, difference = figure.subplots(1, 2, width_ratios=(2, 3))
    looks = dict(zip(machines, looks_by_position(len(machines)), strict=True))
    for (machine, label), points in pairs.groupby(["machine", "label"]):
        look = looks[str(machine)]
        style = look.line() | _NO_LINE
        if label == "held-out":
            style |= {"markerfacecolor": "none", "markeredgecolor": look.colour}
            style |= {"markeredgewidth": 0.8}
        against.plot(points[reference.engine], points["builtin"], **style)
        difference.plot(points[reference.engine], points["difference"], **style)

    span = (pairs[reference.engine].min() / 1.4, pairs[reference.engine].max() * 1.4)
    against.plot(span, span, color="0.5", linewidth=0.5, zorder=1)
    against.set(yscale="log", ylim=span, ylabel=f"{title}, builtin")
    layout.number_axis(against.yaxis, log=True)
    reach = max(6.0, 1.15 * pairs["difference"].abs().max())
    difference.axhspan(-5, 5, color="0.95", zorder=0)
    difference.axhline(0, color="0.5", linewidth=0.5, zorder=1)
    difference.set(ylim=(-reach, reach), ylabel=f"Builtin less {reference.name} (%)")
    layout.number_axis(difference.yaxis)
    for axes in (against, difference):
        axes.set(xscale="log", xlim=span, xlabel=f"{title}, {reference.name}")
        layout.number_axis(axes.xaxis, log=True)

    marks = {display_name("machine", name): look.line() for name, look in looks.items()}
    marks["held-out"] = {"marker": "o", "markerfacecolor": "none", "markeredgewidth": 0.8}
    layout.add_legend(
        figure, [(Line2D([], [], **{**mark, **_NO_LINE}), name) for name, mark in marks.items()]
    )
