"""A metric over two parameters."""

import math

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LogNorm, Normalize, to_hex
from matplotlib.figure import Figure

from gfsim.analysis.display_names import axis_title
from gfsim.analysis.drawing import layout
from gfsim.analysis.drawing.style import SMALL_FONT_SIZE, Look
from gfsim.analysis.labels import CONSTANT_TIME_MARK, short_number
from gfsim.analysis.view import View
from gfsim.model.report_spec import FigureSpec

_COLOUR_BAR = 52


def draw(figure: Figure, view: View, spec: FigureSpec) -> None:
    metric = view.metrics[0]
    low, high = view.data[metric].min(), view.data[metric].max()
    log = spec.log and low > 0
    # Lightness rises steadily in this map, so it survives greyscale and colour blindness.
    norm = (LogNorm if log else Normalize)(low, high)
    shades = ScalarMappable(norm, colormaps["cividis"])
    groups = view.groups("panels")
    panels, columns = layout.panel_grid(figure, len(groups), 170)
    width = (layout.figure_width(figure) - _COLOUR_BAR) / columns
    heights = []
    for axes, (key, cells) in zip(panels, groups.items(), strict=True):
        across, down = list(view.groups("x", cells)), list(view.groups("series", cells))
        labels = [layout.wrap(view.label("series", row, headed=True), 0.4 * width) for row in down]
        if len(view.roles["series"]) == 1:
            axes.set_ylabel(layout.wrap(axis_title(view.roles["series"][0]), 80))
        room = width - max(map(layout.text_width, labels)) - 24
        slot = room / len(across)
        grid = np.full((len(down), len(across)), np.nan)
        numbers = [short_number(value, metric) + CONSTANT_TIME_MARK for value in cells[metric]]
        numbered = max(layout.text_width(text, SMALL_FONT_SIZE) for text in numbers) <= slot
        for cell in cells.to_dict("records"):
            x, y = across.index(view.key("x", cell)), down.index(view.key("series", cell))
            grid[y, x] = cell[metric]
            mark = CONSTANT_TIME_MARK if view.mixed and cell["constant_time"] else ""
            text = (short_number(cell[metric], metric) if numbered else "") + mark
            ink = Look(to_hex(tuple(shades.to_rgba(grid[y, x])))).ink
            axes.text(x, y, text, ha="center", va="center", color=ink, fontsize=SMALL_FONT_SIZE)
        edges = [np.arange(count + 1) - 0.5 for count in (len(across), len(down))]
        axes.pcolormesh(*edges, grid, cmap=shades.cmap, norm=norm, ec="white", lw=0.4)
        axes.set_yticks(range(len(down)), labels)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        axes.invert_yaxis()
        below = layout.label_categories(axes, view, across, [""] * len(across), slot)
        pitch = max(layout.LINE, *map(layout.text_height, labels)) + 4
        title = layout.title_panel(axes, view, key, cells, room)
        heights.append(max(pitch * len(down), 80) + below + title)
    layout.grow(figure, math.ceil(len(panels) / columns) * max(heights))
    bar = figure.colorbar(shades, ax=panels, pad=0.02, fraction=0.05)
    bar.set_label(layout.wrap(view.title(metric), 80))
    layout.number_axis(bar.ax.yaxis, log)
    bar.ax.grid(False)
    layout.add_footnote(figure, view)
