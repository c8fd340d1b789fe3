"""The thesis's figures, under its own numbers."""

from dataclasses import replace
from typing import Any

from gfsim.analysis.figures import Chart, make_chart
from gfsim.analysis.results import Results
from gfsim.analysis.studies.thesis.runs import (
    BENCHMARKS,
    SHIPPED,
    SMALL_CACHES,
    SOFTWARE,
)
from gfsim.model.report_spec import FigureSpec

_WIDE: dict[str, Any] = {"x": ["workload", "curve"], "width": "ieee-double"}
_MEMORY_STALLS = ["stalls.icache", "stalls.dcache"]


def _figure(points: Results, number: str, title: str, suffix: str = "", **choices: Any) -> Chart:
    name = f"figure-{number.replace('.', '-')}{suffix}"
    return make_chart(points, FigureSpec(name=name, title=f"Figure {number}: {title}", **choices))


def chapter_5(results: Results) -> list[Chart]:
    software = results.where(SOFTWARE, label=SHIPPED)
    projective = results.where(label=SHIPPED, curve="B-233", coords="jacobian", machine="xscale")
    return [
        _figure(software.where(curve="B-163"), "5.1", "instruction mix", kind="mix"),
        *(
            _figure(
                projective.where(workload=workload),
                f"5.{number}",
                f"function profile of {workload}",
                kind="profile",
                x=["isa", "sqr"],
            )
            for number, workload in enumerate(BENCHMARKS, 2)
        ),
    ]


def chapter_6(results: Results) -> list[Chart]:
    shipped = results.where(label=SHIPPED)
    projective = shipped.where(coords="jacobian", machine="xscale")
    frame = shipped.where({"workload": BENCHMARKS}).frame
    both_or_none = replace(shipped, frame=frame[frame["isa"].eq("base") | frame["sqr"].eq("clmul")])
    small = both_or_none.where(SMALL_CACHES)
    variants: dict[str, Any] = {"log": True, **_WIDE}
    return [
        _figure(
            projective,
            "6.1",
            "instructions",
            metric="instructions",
            series=["isa", "sqr"],
            **variants,
        ),
        _figure(projective, "6.2", "cycles", series=["isa", "sqr"], **variants),
        _figure(
            _processor_and_memory(small),
            "6.3",
            "CPI with caches of 1 KiB",
            kind="cpi",
            x=["workload", "isa"],
            mean=["curve"],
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
            **variants,
        ),
        _figure(
            shipped.where(workload="field-mul"),
            "6.6",
            "field products with their reduction",
            x=["mul"],
            log=True,
        ),
    ]


def _processor_and_memory(points: Results) -> Results:
    frame = points.frame
    memory = frame[_MEMORY_STALLS].sum(axis=1)
    frame = frame.drop(columns=[name for name in frame if str(name).startswith("stalls.")])
    parts = {"stalls.processor": frame["cycles"] - memory, "stalls.memory": memory}
    return replace(points, frame=frame.assign(**parts))
