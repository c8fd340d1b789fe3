"""Branović's figures, under their own numbers. A point's label names its software."""

from dataclasses import replace
from typing import Any

from gfsim.analysis.figures import Chart, make_chart
from gfsim.analysis.results import Results
from gfsim.analysis.studies.thesis.runs import BENCHMARKS, SMALL_CACHES, SOFTWARE
from gfsim.model.report_spec import FigureSpec

_WIDE: dict[str, Any] = {"x": ["workload", "curve"], "panels": ["label"], "width": "ieee-double"}
_MEMORY_STALLS = ["stalls.icache", "stalls.dcache"]


def _figure(points: Results, number: str, title: str, suffix: str = "", **choices: Any) -> Chart:
    name = f"figure-{number.replace('.', '-')}{suffix}"
    return make_chart(points, FigureSpec(name=name, title=f"Figure {number}: {title}", **choices))


def chapter_5(points: Results) -> list[Chart]:
    software = points.where(SOFTWARE)
    return [
        _figure(
            software.where(curve="B-163"),
            "5.1",
            "instruction mix",
            kind="mix",
            x=["label", "workload"],
        ),
        *(
            _figure(
                software.where(workload=workload, curve="B-233"),
                f"5.{number}",
                f"function profile of {workload}",
                kind="profile",
                x=["label"],
            )
            for number, workload in enumerate(BENCHMARKS, 2)
        ),
    ]


def chapter_6(points: Results) -> list[Chart]:
    benchmarks = points.where({"coords": ["jacobian", "affine"]})
    projective = benchmarks.where(coords="jacobian", machine="xscale")
    frame = benchmarks.frame
    both_or_none = replace(points, frame=frame[frame["isa"].eq("base") | frame["sqr"].eq("clmul")])
    small = both_or_none.where(SMALL_CACHES)
    return [
        *(
            _figure(projective, number, metric, metric=metric, series=["isa", "sqr"], **_WIDE)
            for number, metric in (("6.1", "instructions"), ("6.2", "cycles"))
        ),
        _figure(
            _processor_and_memory(small),
            "6.3",
            "CPI with caches of 1 KiB",
            kind="cpi",
            x=["workload", "isa"],
            mean=["curve"],
            panels=["label"],
        ),
        *(
            _figure(
                small,
                "6.4",
                "miss rate with caches of 1 KiB",
                f"-{cache}",
                metric=f"{cache}.miss_rate",
                **_WIDE,
            )
            for cache in ("icache", "dcache")
        ),
        _figure(
            both_or_none.where(machine="xscale"),
            "6.5",
            "affine against projective coordinates",
            series=["coords", "isa"],
            **_WIDE,
        ),
        _figure(
            points.where(workload="field-mul"),
            "6.6",
            "field products with their reduction",
            x=["mul"],
            panels=["label"],
            width="ieee-double",
        ),
    ]


def _processor_and_memory(points: Results) -> Results:
    frame = points.frame
    memory = frame[_MEMORY_STALLS].sum(axis=1)
    frame = frame.drop(columns=[name for name in frame if str(name).startswith("stalls.")])
    parts = {"stalls.processor": frame["cycles"] - memory, "stalls.memory": memory}
    return replace(points, frame=frame.assign(**parts))
