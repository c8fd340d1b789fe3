"""Panels, legends and labels, sized from their text so that nothing overlaps. Lengths are in
points."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from gfsim.analysis.display_names import axis_title, display_name, display_names
from gfsim.analysis.drawing.style import (
    FONT_SIZE,
    FONTS,
    SMALL_FONT_SIZE,
    Look,
    looks_by_isa,
    looks_by_position,
)
from gfsim.analysis.labels import needs_heading, short_number
from gfsim.analysis.view import Key, View
from gfsim.model.report_spec import RELATIVE_METRICS

LINE = 1.25 * FONT_SIZE
# The room that a y axis takes with its numbers and its title.
Y_AXIS = 42
PLOT_HEIGHT = 105


@lru_cache(maxsize=4096)
def text_width(text: str, size: float = FONT_SIZE) -> float:
    font = FontProperties(family=FONTS, size=size)
    lines = text.split("\n")
    return max(text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines)


def text_height(text: str) -> float:
    return LINE * len(text.splitlines())


def wrap(text: str, width: float, size: float = FONT_SIZE) -> str:
    """Break `text` into lines of at most `width`, between words where that is enough."""
    lines = [""]
    for word in text.split():
        if lines[-1] and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for piece in [word] if text_width(word, size) <= width else word:
            if lines[-1] and text_width(lines[-1] + piece, size) > width:
                lines.append("")
            lines[-1] += piece
    return "\n".join(lines[1:])


def wrap_list(text: str, width: float) -> str:
    """As `wrap`, but after a comma where that is enough."""
    lines: list[str] = []
    for item in re.split("(?<=,) ", text):
        if lines and text_width(f"{lines[-1]} {item}") <= width:
            lines[-1] += f" {item}"
        else:
            lines.append(item)
    return "\n".join(wrap(line, width) for line in lines)


def figure_width(figure: Figure) -> float:
    return figure.get_figwidth() * 72


def grow(figure: Figure, height: float) -> None:
    figure.set_figheight(figure.get_figheight() + height / 72)


def panel_grid(figure: Figure, count: int, least_width: float) -> tuple[list[Axes], int]:
    """`count` panels, as many abreast as fit, and that number. Their height is still to come."""
    rows = math.ceil(count / max(1, int(figure_width(figure) // least_width)))
    columns = math.ceil(count / rows)
    figure.set_figheight(8 / 72)
    # A short last row is spread over the whole width, on a grid that both counts divide.
    last = count - (rows - 1) * columns
    grid = figure.add_gridspec(rows, math.lcm(columns, last))
    panels = []
    for row, abreast in enumerate([*[columns] * (rows - 1), last]):
        span = grid.ncols // abreast
        panels += [figure.add_subplot(grid[row, i * span : (i + 1) * span]) for i in range(abreast)]
    return panels, columns


def marked_label(view: View, role: str, key: Key, cells: pd.DataFrame, headed: bool = False) -> str:
    return view.label(role, key, headed) + (view.mark(cells) if view.marked_role() == role else "")


def title_panel(axes: Axes, view: View, key: Key, cells: pd.DataFrame, width: float) -> float:
    """Returns the title's height."""
    title = wrap(marked_label(view, "panels", key, cells), width)
    axes.set_title(title)
    return text_height(title) + 4


def series_looks(view: View) -> dict[Key, Look]:
    keys, axes = list(view.groups("series")), view.roles["series"]
    if "isa" in axes:
        looks = looks_by_isa(key[axes.index("isa")] for key in keys)
    else:
        looks = looks_by_position(len(keys))
    return dict(zip(keys, looks, strict=True))


def lone_look(view: View, cells: pd.DataFrame) -> Look:
    """In a figure without series, cells that are all of one ISA take its colour."""
    isas = set(cells.get("isa", view.isas))
    return (looks_by_isa(isas) if len(isas) == 1 else looks_by_position(1))[0]


def worth_drawing(view: View, cells: pd.DataFrame) -> Sequence[Key]:
    """The series of a panel, less the baseline itself, for which the dashed line stands."""
    series, metric = view.groups("series", cells), view.metrics[0]
    if metric not in RELATIVE_METRICS:
        return list(series)
    unchanged = 0 if metric == "saving" else 1
    others = [key for key, bars in series.items() if (bars[metric] != unchanged).any()]
    return others if len(others) == len(series) - 1 > 0 else list(series)


def add_legend(figure: Figure, entries: Sequence[tuple[Artist, str]]) -> None:
    """Above the panels, read row by row."""
    if not any(label for _, label in entries):
        return
    room, handle = figure_width(figure) - 6, 3.4 * FONT_SIZE
    labels = [wrap(label, room - handle) for _, label in entries]
    columns = next(
        count
        for count in range(len(labels), 0, -1)
        if count == 1
        or sum(max(map(text_width, labels[i::count])) + handle for i in range(count)) <= room
    )
    columns = math.ceil(len(labels) / math.ceil(len(labels) / columns))
    by_column = sorted(range(len(labels)), key=lambda index: index % columns)
    legend = figure.legend(
        [entries[index][0] for index in by_column],
        # A leading underscore would hide the entry.
        [" "] * len(labels),
        loc="outside upper center",
        ncols=columns,
    )
    for text, index in zip(legend.get_texts(), by_column, strict=True):
        text.set_text(labels[index])
    grow(figure, max(sum(map(text_height, labels[i::columns])) for i in range(columns)) + 6)


def add_footnote(figure: Figure, view: View, spread: str = "") -> None:
    """What must travel with the picture, even into a paper that drops the caption.

    `spread` names what shows the range over seeds.
    """
    parts = [f"{view.footnote}."] if view.footnote else []
    if spread and f"{view.metrics[0]}.min" in view.data:
        parts.append(f"{spread} span the seeds.")
    if note := " ".join([*parts, *view.warnings]):
        note = wrap(note, figure_width(figure) - 12, SMALL_FONT_SIZE)
        figure.supxlabel(note, fontsize=SMALL_FONT_SIZE, color="0.25")
        grow(figure, text_height(note) + 4)


def number_axis(axis: Axis, log: bool = False, bins: int = 5) -> None:
    if log:
        low, high = axis.get_view_interval()
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,), numticks=9))
        axis.set_minor_formatter(NullFormatter())
    else:
        axis.set_major_locator(MaxNLocator(bins, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(
        FuncFormatter(lambda x, _: short_number(x, digits=6) if abs(x) >= 1e3 else f"{x:zg}")
    )
    axis.grid(True)


def label_y(axes: Axes, view: View, metric: str, log: bool, titled: bool) -> None:
    number_axis(axes.yaxis, log)
    if titled:
        axes.set_ylabel(wrap(view.title(metric), PLOT_HEIGHT))
    if metric in ("speedup", "ratio"):
        axes.axhline(1, color="0.2", linewidth=0.5, linestyle=(0, (4, 2)), zorder=0.9)


def label_categories(
    axes: Axes, view: View, keys: Sequence[Key], marks: Sequence[str], slot: float
) -> float:
    """Label x = 0, 1, ... with `keys`, each with `slot` of room, and return the labels' height.

    With several axes the last is labelled in full, and the others once a group where that fits.
    """
    names = view.roles["x"]
    groups = [(key, len(list(run))) for key, run in groupby(keys, lambda key: key[:-1])]
    outer = [
        display_names(dict(zip(names, key, strict=False))) if any(key) else "" for key, _ in groups
    ]
    nested = len(names) > 1 and all(
        text_width(word) <= count * slot - 3
        for label, (_, count) in zip(outer, groups, strict=True)
        for word in label.split()
    )
    if nested:
        labels = [display_name(names[-1], key[-1]) if key[-1] else "" for key in keys]
    else:
        labels = [view.label("x", key, headed=True) if any(key) else "default" for key in keys]
        labels = [label if names else "" for label in labels]
    height = set_category_ticks(axes, [a + b for a, b in zip(labels, marks, strict=True)], slot)

    if nested:
        start, tallest = -0.5, 0.0
        for label, (_, count) in zip(outer, groups, strict=True):
            label = wrap(label, count * slot - 3)
            place: dict[str, Any] = {
                "xycoords": ("data", "axes fraction"),
                "textcoords": "offset points",
            }
            middle = (start + count / 2, 0)
            axes.annotate(label, middle, (0, -height - 3), ha="center", va="top", **place)
            if start > 0:
                axes.axvline(start, color="0.75", linewidth=0.4)
            start, tallest = start + count, max(tallest, text_height(label))
        height += tallest + 3
    if (nested or len(names) == 1) and needs_heading(names[-1]):
        axes.set_xlabel(axis_title(names[-1]), labelpad=2 + (tallest + 3 if nested else 0))
        height += LINE + 2
    return height


def set_category_ticks(axes: Axes, labels: Sequence[str], slot: float) -> float:
    """Level where the words fit, and upright where they do not. Returns their height."""
    level = all(text_width(word) <= slot - 2 for label in labels for word in _words(label))
    if level:
        labels = [wrap(" ".join(_words(label)), slot - 2).replace("- ", "-") for label in labels]
    level = level and all(text_height(label) <= 4 * LINE for label in labels)
    if not level:
        lines = max(1, int(slot // LINE))
        labels = [" ".join(label.replace("-\n", "-").split()) for label in labels]
        labels = [wrap(label, max(70, 1.5 * text_width(label) / lines)) for label in labels]
    axes.set_xticks(range(len(labels)), labels, rotation=0 if level else 90)
    axes.tick_params(axis="x", length=0)
    return max(map(text_height if level else text_width, labels)) + 2


def _words(label: str) -> list[str]:
    """A long name may break after a hyphen; "B-233" may not."""
    words = [word.replace("-", "- ") if len(word) > 8 else word for word in label.split()]
    return " ".join(words).split()
