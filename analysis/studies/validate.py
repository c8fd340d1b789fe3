"""How well the builtin engine agrees with gem5, on points that both have run."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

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
_DIFFERENCE = "Difference: the builtin engine's figure less gem5's, as a share of gem5's."


def sections(results: Results) -> list[Section]:
    cycles = paired(results)
    speedups = speedups_of(cycles)
    machines = results.values("machine")
    equal = int((cycles["instructions_builtin"] == cycles["instructions_gem5"]).sum())
    introduction = (
        f"Each of {len(cycles)} points ran as the same ELF on both engines, and both outputs were "
        f"checked against the reference. The instruction counts are equal at {equal} of them. "
        "The timing model was developed against the working points, and not the held-out ones."
    )
    by_set = _summary("agreement", "Agreement with gem5", "label", cycles, speedups)
    by_machine = _summary("agreement-by-machine", "By machine", "machine", cycles, speedups)
    charts = [
        Chart(
            f"{name}-agreement",
            f"{title} on the builtin engine and in gem5",
            f"{_DIFFERENCE} Hollow marks are held-out points. The band is ±5%.",
            data,
            partial(_draw, data, machines, title),
            "ieee-double",
        )
        for name, title, data in (("cycle", "Cycles", cycles), ("speedup", "Speedup", speedups))
        if not data.empty
    ]
    return [
        Section("Agreement", [introduction, by_set, *charts, by_machine]),
        Section("Every point", [_listing(cycles)]),
    ]


def paired(results: Results) -> pd.DataFrame:
    """A row for each point that both engines ran, with the `builtin` and `gem5` cycles."""
    axes = [axis for axis in results.axes if axis != "engine"]
    builtin, gem5 = (
        results.where(engine=engine)
        .frame[[*axes, "cycles", "instructions"]]
        .rename(columns={"cycles": engine, "instructions": f"instructions_{engine}"})
        for engine in ("builtin", "gem5")
    )
    pairs = builtin.merge(gem5, on=axes)
    if pairs.empty:
        raise InputError("no point has run on both the builtin engine and gem5.")
    return _with_difference(pairs)


def speedups_of(cycles: pd.DataFrame) -> pd.DataFrame:
    """Each ISA's speedup over `base`, as each engine has it."""
    measured = ("builtin", "gem5", "instructions_builtin", "instructions_gem5", "difference")
    alike = [str(name) for name in cycles if name not in (*measured, "isa")]
    is_base = cycles["isa"] == "base"
    both = cycles[~is_base].merge(cycles[is_base], on=alike, suffixes=("", "_base"))
    speedups = {engine: both[f"{engine}_base"] / both[engine] for engine in ("builtin", "gem5")}
    return _with_difference(both[[*alike, "isa"]].assign(**speedups))


def _with_difference(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs.assign(difference=100 * (pairs["builtin"] / pairs["gem5"] - 1))


def _summary(
    name: str, title: str, axis: str, cycles: pd.DataFrame, speedups: pd.DataFrame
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
    caption = f"{_DIFFERENCE} Means are of absolute values. Speedups are over base."
    return Table(name, title, header, rows, 1, caption, print=True)


def _listing(cycles: pd.DataFrame) -> Table:
    rows = [
        [
            *(value_label(axis, row[axis]) for axis in _SHOWN),
            *(f"{row[engine]:,.0f}" for engine in ("builtin", "gem5")),
            f"{row['difference']:+z.2f}%",
        ]
        for row in cycles.to_dict("records")
    ]
    header = ["Set", "Workload", "Curve", "Preset", "ISA", "Machine", "builtin", "gem5"]
    return Table("points", "Cycles", [*header, "Difference"], rows, len(_SHOWN), _DIFFERENCE)


def _draw(pairs: pd.DataFrame, machines: list[str], title: str, figure: "Figure") -> None:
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
        against.plot(points["gem5"], points["builtin"], **style)
        difference.plot(points["gem5"], points["difference"], **style)

    span = (pairs["gem5"].min() / 1.4, pairs["gem5"].max() * 1.4)
    against.plot(span, span, color="0.5", linewidth=0.5, zorder=1)
    against.set(yscale="log", ylim=span, ylabel=f"{title}, builtin")
    layout.number_axis(against.yaxis, log=True)
    reach = max(6.0, 1.15 * pairs["difference"].abs().max())
    difference.axhspan(-5, 5, color="0.95", zorder=0)
    difference.axhline(0, color="0.5", linewidth=0.5, zorder=1)
    difference.set(ylim=(-reach, reach), ylabel="builtin less gem5 (%)")
    layout.number_axis(difference.yaxis)
    for axes in (against, difference):
        axes.set(xscale="log", xlim=span, xlabel=f"{title}, gem5")
        layout.number_axis(axes.xaxis, log=True)

    marks = {name: look.line() for name, look in looks.items()}
    marks["held-out"] = {"marker": "o", "markerfacecolor": "none", "markeredgewidth": 0.8}
    layout.add_legend(
        figure, [(Line2D([], [], **{**mark, **_NO_LINE}), name) for name, mark in marks.items()]
    )
