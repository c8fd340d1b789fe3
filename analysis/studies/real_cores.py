"""The builtin engine against real cores' RTL, and what each instruction buys on those cores."""

import math
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from gfsim.analysis.display_names import display_name
from gfsim.analysis.figures import Chart
from gfsim.analysis.labels import number, value_label
from gfsim.analysis.report import Section
from gfsim.analysis.results import Results
from gfsim.analysis.studies import validate
from gfsim.analysis.tables import Table
from gfsim.model.record import Record
from gfsim.support.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

RTL = validate.Reference("rtl", "the RTL")
_ISAS = ("base", "zbc", "mulgf", "mlagf")
_PANELS = {
    "speedup": "Speedup in cycles",
    "added_area": "Area added (%)",
    "energy_saved": "Energy saved (%)",
}


def sections(results: Results) -> list[Section]:
    compared = results.where({"label": ["working", "held-out"]})
    agreement, listing = validate.sections(compared, RTL)
    records = list(results.where(label="instructions").records())
    if not records:
        raise InputError('no point has the label "instructions".')
    gains = gains_of(records)
    first = records[0]
    caption = (
        f"{first.workload} on {first.curve}, {first.preset}, against the same core without the "
        "instruction. Cycles are the RTL's where it ran, and otherwise the builtin engine's. Area "
        "and energy are the estimates in the machine files, which leave out wires and memory. "
        "Only Ibex has them, and only Ibex has MULGF and MLAGF."
    )
    title = "What each instruction buys on a real core"
    added = gains[gains["isa"] != "base"]
    chart = Chart("instructions", title, caption, added, partial(_draw, added), "ieee-double")
    return [agreement, Section("Instructions", [_table(gains, title, caption), chart]), listing]


def gains_of(records: Iterable[Record]) -> pd.DataFrame:
    """A row for each core and ISA. Each ISA has its own machine file, which names the core."""
    rows = {}
    for record in sorted(records, key=lambda each: each.engine == "rtl"):
        core = (record.provenance.machine or {}).get("rtl") or record.machine
        rows[core, record.isa] = {
            "core": core,
            **record.model_dump(include={"isa", "engine", "cycles", "area", "energy"}),
        }
    cores = sorted({core for core, _ in rows}, key=lambda core: (not core.startswith("ibex"), core))
    frame = pd.DataFrame(rows[core, isa] for core in cores for isa in _ISAS if (core, isa) in rows)
    measured = ["cycles", "area", "energy"]
    frame[measured] = frame[measured].astype(float)
    base = frame[frame["isa"] == "base"].set_index("core").reindex(frame["core"])
    share = frame[measured] / base[measured].to_numpy()
    return frame.assign(
        speedup=1 / share["cycles"],
        added_area=100 * (share["area"] - 1),
        energy_saved=100 * (1 - share["energy"]),
    )


def _table(gains: pd.DataFrame, title: str, caption: str) -> Table:
    def percent(value: float) -> str:
        return "–" if math.isnan(value) else f"{value:.1f}%"

    rows = [
        [
            *(value_label(axis, row[axis]) for axis in ("core", "isa", "engine")),
            f"{row['cycles']:,.0f}",
            number(row["speedup"], "speedup"),
            *(percent(row[key]) for key in ("added_area", "energy_saved")),
        ]
        for row in gains.to_dict("records")
    ]
    header = ["Core", "ISA", "Engine", "Cycles", "Speedup", "Area added", "Energy saved"]
    return Table("instructions", title, header, rows, 3, caption, print=True)


def _draw(gains: pd.DataFrame, figure: "Figure") -> None:
    from gfsim.analysis.drawing import layout
    from gfsim.analysis.drawing.style import looks_by_isa

    looks = dict(zip(_ISAS, looks_by_isa(_ISAS), strict=True))
    panels = {key: gains.dropna(subset=key) for key in _PANELS if gains[key].notna().any()}
    widths = [points["core"].nunique() for points in panels.values()]
    grid = figure.subplots(1, len(panels), width_ratios=widths, squeeze=False)
    bars = {}
    for axes, (key, points) in zip(grid[0], panels.items(), strict=True):
        cores = list(points["core"].unique())
        for place, core in enumerate(cores):
            own = points[points["core"] == core]
            for index, (isa, value) in enumerate(zip(own["isa"], own[key], strict=True)):
                centre = place + 0.28 * (index - (len(own) - 1) / 2)
                bar = axes.bar(centre, value, 0.28, **looks[isa].patch())
                axes.bar_label(bar, fmt="%.1f", fontsize="small")
                bars[value_label("isa", isa)] = bar
        axes.set_xticks(range(len(cores)), [display_name("machine", core) for core in cores])
        axes.set(ylabel=_PANELS[key], ymargin=0.12)
    layout.add_legend(figure, [(bar, name) for name, bar in bars.items()])
