"""Stacked bars, lying down for the sake of their labels: the mix, the profile, the CPI stack."""

import math

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from gfsim.analysis.display_names import part_name
from gfsim.analysis.drawing import layout
from gfsim.analysis.drawing.style import SMALL_FONT_SIZE, looks_by_name
from gfsim.analysis.figures import STACKS
from gfsim.analysis.functions import shortened
from gfsim.analysis.labels import short_number, title_of
from gfsim.analysis.view import View
from gfsim.model.report_spec import FigureSpec

_SMALL = {"fontsize": SMALL_FONT_SIZE, "va": "center_baseline"}


def draw(figure: Figure, view: View, spec: FigureSpec) -> None:
    prefix, total = STACKS[spec.kind]
    parts = [str(name) for name in view.data if str(name).startswith(prefix)]
    names = [part.removeprefix(prefix) for part in parts]
    looks = looks_by_name(names)
    shares = spec.kind != "cpi"
    limit = 100 if shares else view.data[total].max()
    title = f"Share of {total} (%); total at right" if shares else title_of(total)

    groups = view.groups("panels")
    panels, columns = layout.panel_grid(figure, len(groups), 230)
    width = layout.figure_width(figure) / columns
    heights = []
    for axes, (key, cells) in zip(panels, groups.items(), strict=True):
        bars = view.groups("x", cells)
        marked = view.marked_role() != "panels"
        labels = [
            layout.wrap_list(view.label("x", key) + marked * view.mark(bar), 0.45 * width)
            for key, bar in bars.items()
        ]
        room = width - max(map(layout.text_width, labels)) - 36
        # A gap sets each group of bars apart.
        keys = list(bars)
        gaps = [i > 0 and key[:-1] != keys[i - 1][:-1] for i, key in enumerate(keys)]
        y = np.arange(len(bars)) + 0.4 * np.cumsum(gaps)
        values = np.array([bar[parts].to_numpy()[0] for bar in bars.values()])
        starts = values.cumsum(axis=1) - values
        for look, lengths, lefts in zip(looks, values.T, starts.T, strict=True):
            axes.barh(y, lengths, 0.8, lefts, **look.patch())
            for middle, length, left in zip(y, lengths, lefts, strict=True):
                if shares and length / limit * room > 11:
                    box = {"facecolor": look.colour, "linewidth": 0, "pad": 0.3}
                    style = {"ha": "center", "color": look.ink, "bbox": box, **_SMALL}
                    axes.text(left + length / 2, middle, f"{length:.0f}", style)
        for middle, end, bar in zip(y, values.sum(axis=1), bars.values(), strict=True):
            text = short_number(bar[total].iloc[0], total)
            axes.text(end + 2 * limit / room, middle, text, dict(_SMALL))
        axes.set_yticks(y, labels)
        axes.tick_params(axis="y", length=0)
        axes.set(xlim=(0, limit), ylim=(y[-1] + 0.6, -0.6), xlabel=layout.wrap(title, room + 20))
        layout.number_axis(axes.xaxis)
        pitch = max(layout.LINE, *map(layout.text_height, labels)) + 1.5
        below = layout.LINE + layout.text_height(axes.get_xlabel()) + 8
        heights.append(
            pitch * (y[-1] + 1.2) + below + layout.title_panel(axes, view, key, cells, room)
        )
    layout.grow(figure, math.ceil(len(panels) / columns) * max(heights))
    patches = [Patch(**look.patch()) for look in looks]
    shown = shortened(names) if spec.kind == "profile" else list(map(part_name, names))
    layout.add_legend(figure, list(zip(patches, shown, strict=True)))
    layout.add_footnote(figure, view)
