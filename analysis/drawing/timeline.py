"""Instructions cycle by cycle, a row each."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from gfsim.analysis.drawing import layout
from gfsim.analysis.drawing.style import SMALL_FONT_SIZE, looks_by_name

_ROW = 1.2 * SMALL_FONT_SIZE
_AXIS = 26


def draw(figure: Figure, spans: pd.DataFrame) -> None:
    """`spans` has the `row`, `instruction`, `cause`, `start` and `cycles` of each."""
    causes = list(dict.fromkeys(["issue", *spans["cause"]]))
    looks = dict(zip(causes, looks_by_name(causes), strict=True))
    labels = spans.groupby("row")["instruction"].first()
    figure.set_figheight((len(labels) * _ROW + _AXIS) / 72)
    axes = figure.subplots()
    for cause, look in looks.items():
        own = spans[spans["cause"] == cause]
        axes.barh(own["row"], own["cycles"], 0.8, own["start"], **look.patch())
    axes.set_yticks(labels.index, labels, fontsize=SMALL_FONT_SIZE)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.set_xlim(0, (spans["start"] + spans["cycles"]).max())
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], nbins=6))
    axes.set_xlabel("Cycle")
    axes.grid()
    layout.add_legend(figure, [(Patch(**look.patch()), cause) for cause, look in looks.items()])
