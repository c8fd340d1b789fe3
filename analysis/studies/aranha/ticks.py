"""A point's time on this host."""

import math

from gfsim.analysis.results import Results


def ticks(results: Results, **point: str) -> float:
    """The least over the seeds. Not a number where the point is missing or the host was busy."""
    if not set(point) <= set(results.axes):
        return math.nan
    records = results.where(point).records()
    quiet = (each for each in records if not any("idle host" in note for note in each.notes))
    return min((each.cycles for each in quiet), default=math.nan)
