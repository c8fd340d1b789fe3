"""A metric against a parameter."""

import math
from collections.abc import Sequence
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from gfsim.analysis.display_names import axis_title
from gfsim.analysis.drawing import layout
from gfsim.analysis.view import Key, View
from gfsim.model.report_spec import FigureSpec
from gfsim.support.files import parse_size


def draw(figure: Figure, view: View, spec: FigureSpec) -> None:
    metric = view.metrics[0]
    looks, groups = layout.series_looks(view), view.groups("panels")
    panels, columns = layout.panel_grid(figure, len(groups), 125)
    width = layout.figure_width(figure) / columns - layout.Y_AXIS
    drawn: set[Key] = set()
    heights = []
    for index, (axes, (key, cells)) in enumerate(zip(panels, groups.items(), strict=True)):
        keys = list(view.groups("x", cells))
        if numbers := _numbers(keys):
            place = dict(zip(keys, numbers, strict=True))
            below = _label_numbers(axes, view.roles["x"][0], numbers, width)
        else:
            place = {key: position for position, key in enumerate(keys)}
            axes.set_xlim(-0.5, len(keys) - 0.5)
            below = layout.label_categories(axes, view, keys, [""] * len(keys), width / len(keys))
        lines = view.groups("series", cells)
        for name in layout.worth_drawing(view, cells):
            line = lines[name]
            drawn.add(name)
            points = sorted(line.to_dict("records"), key=lambda cell: place[view.key("x", cell)])
            x = [place[view.key("x", point)] for point in points]
            style = (looks[name] if name else layout.lone_look(view, line)).line()
            axes.plot(x, [point[metric] for point in points], **style)
            if f"{metric}.min" in line:
                least, most = ([p[f"{metric}.{end}"] for p in points] for end in ("min", "max"))
                axes.fill_between(x, least, most, color=style["color"], alpha=0.25, linewidth=0)
        log = spec.log and cells[metric].min() > 0
        if log:
            axes.set_yscale("log")
        else:
            axes.set_ylim(_limits(*axes.dataLim.intervaly))
        layout.label_y(axes, view, metric, log, titled=index % columns == 0)
        heights.append(below + layout.title_panel(axes, view, key, cells, width))
    layout.grow(figure, math.ceil(len(panels) / columns) * (layout.PLOT_HEIGHT + max(heights)))

    marked = view.marked_role() != "panels"
    entries = [
        (Line2D([], [], **looks[key].line()), view.label("series", key) + marked * view.mark(cells))
        for key, cells in view.groups("series").items()
        if key in drawn
    ]
    layout.add_legend(figure, entries)
    layout.add_footnote(figure, view, spread="Bands")


def _limits(low: float, high: float) -> tuple[float, float]:
    """From zero, unless the lines would then leave the lower half empty."""
    if low > 0.45 * high > 0:
        # At least a tenth of the value is shown, so that a trifle does not look like a cliff.
        reach = 0.65 * max(high - low, 0.08 * high)
        return (low + high) / 2 - reach, (low + high) / 2 + reach
    low = min(low, 0)
    return 1.05 * low, max(high, 0) + 0.08 * ((high - low) or 1)


def _numbers(keys: Sequence[Key]) -> list[int]:
    """The keys as whole numbers, or nothing if some are not."""
    try:
        return [int(str(parse_size(value))) for (value,) in keys]
    except ValueError:
        return []


def _label_numbers(axes: Axes, axis: str, numbers: list[int], width: float) -> float:
    numbers = sorted(set(numbers))
    steps = [high - low for low, high in pairwise(numbers)]
    log = len(steps) > 1 and numbers[0] > 0 and steps[-1] >= 8 * steps[0]
    if log:
        axes.set_xscale("log")
        axes.minorticks_off()
    scaled = [math.log(number) if log else number for number in numbers]
    scale = 0.9 * width / ((scaled[-1] - scaled[0]) or 1)
    ticks: dict[int, str] = {}
    free_from = -math.inf
    for number, position in zip(numbers, scaled, strict=True):
        label = f"{number >> 10}Ki" if number and number % 1024 == 0 else str(number)
        half = layout.text_width(label) / 2 + 1.5
        if position * scale - half >= free_from:
            ticks[number], free_from = label, position * scale + half
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.set_xlabel(layout.wrap(axis_title(axis), width))
    return layout.LINE + layout.text_height(axes.get_xlabel()) + 8
